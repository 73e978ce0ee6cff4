//! The stepper's caption, call tree and values, as lines of coloured text.

use std::fmt::Display;

use ratatui::layout::Rect;
use textwrap::core::display_width;
use tiltyard_patterns::support::scene::Span;
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::trace::{CallStart, Step};
use tiltyard_session::xray::{Cursor, Row};

use crate::Tint;

pub type Text = Vec<Vec<Span>>;

pub fn caption(text: &str, width: u16) -> Text {
    let text = printable(text);
    let lines = textwrap::wrap(&text, usize::from(width).max(4));
    lines.iter().take(3).map(|line| vec![Span::new(line, Tint::Strong)]).collect()
}

/// Returns the rows of the call tree around the current one.
pub fn tree(cursor: &Cursor<'_>, area: Rect) -> Text {
    let rows: Vec<_> = cursor.rows().collect();
    let (current, height) = (rows.iter().position(|row| row.is_current), area.height.into());
    let top =
        current.unwrap_or(0).saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    let shown = &rows[top..rows.len().min(top + height)];
    let min_depth = shown.iter().map(|row| row.depth).min().unwrap_or(0);
    let line = |row: &Row<'_>| {
        let (marker, tint) = match row {
            Row { is_current: true, .. } => ("▶", Tint::Marked),
            Row { is_reached: true, .. } => (" ", Tint::Plain),
            _ => (" ", Tint::Faint),
        };
        let margin = format!("{marker} {}", "  ".repeat(row.depth - min_depth));
        let text = row_text(row, usize::from(area.width).saturating_sub(display_width(&margin)));
        vec![Span::new(margin, Tint::Strong), Span::new(text, tint)]
    };
    shown.iter().map(line).collect()
}

/// Returns the most detailed form of `row` that fits. The values pane shows what is left out.
fn row_text(row: &Row<'_>, width: usize) -> String {
    let Step::Call(_, call) = row.step else {
        // Hide a step that has not been reached, because it would reveal what happens next.
        return if row.is_reached { cut(row.step, width) } else { "…".into() };
    };
    let CallStart { to, method, args, state, .. } = &**call;
    let (result, remark) = row.reply.map_or(("", ""), |reply| (&reply.result, &reply.remark));
    let result = if result.is_empty() { String::new() } else { format!(" = {result}") };
    let remark = if remark.is_empty() { String::new() } else { format!(" ({remark})") };
    let (from, dots) = (call.caller(), if args.0.is_empty() { "" } else { "…" });
    let state = if state.0.is_empty() || row.reply.is_some() {
        String::new()
    } else {
        format!(" {{{state}}}")
    };
    let forms = [
        format!("{from} -> {to}.{method}({args}){state}{result}{remark}"),
        format!("{from} -> {to}.{method}({args}){result}"),
        format!("{from} -> {}.{method}({args}){result}", to.base()),
    ];
    let fitting = forms.into_iter().find(|form| display_width(&printable(form)) <= width);
    fitting.unwrap_or_else(|| {
        cut(format_args!("{from} -> {}.{method}({dots}){result}", to.base()), width)
    })
}

fn cut(text: impl Display, width: usize) -> String {
    let text = printable(&text.to_string()).into_owned();
    if display_width(&text) <= width {
        return text;
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|c| {
        used += display_width(c.encode_utf8(&mut [0; 4]));
        used < width
    });
    fitting.chain(['…']).collect()
}

/// Returns the values pane for `step`. `calling` is the source line that made the call.
pub fn values(step: &Step, calling: Option<String>, width: u16) -> Text {
    let mut named: Vec<(&str, String, Tint)> = Vec::new();
    let plain = |(name, value): &(&'static str, String)| (*name, value.clone(), Tint::Plain);
    match step {
        Step::Call(_, call) => {
            let CallStart { to, method, args, state, .. } = &**call;
            let text = format!("{} calls {method} on {to}", call.caller());
            named.push(("call", text, Tint::Plain));
            named.extend(calling.map(|line| {
                ("at", cut(line, usize::from(width).saturating_sub(10)), Tint::Side(0))
            }));
            named.extend(args.0.iter().chain(&state.0).map(plain));
        }
        Step::Return(_, call, reply) => {
            let verb = if reply.result.is_empty() { "has finished" } else { "returns" };
            let text = format!("{}.{} {verb} {}", call.to.base(), call.method, reply.result);
            named.push(("return", text, Tint::Plain));
            if !reply.remark.is_empty() {
                named.push(("", reply.remark.clone(), Tint::Good));
            }
            named.extend(reply.state.0.iter().map(plain));
        }
        _ => named.push(("", step.to_string(), Tint::Plain)),
    }
    let names = named.iter().map(|(name, ..)| name.len()).max().unwrap_or(0).max(6);
    let mut lines = Vec::new();
    for (name, value, tint) in named {
        let value = printable(&value);
        let parts = textwrap::wrap(&value, usize::from(width).saturating_sub(names + 2).max(4));
        for (name, part) in [name].into_iter().chain(std::iter::repeat("")).zip(parts) {
            let label = Span::new(format_args!("{name:>names$}  "), Tint::Strong);
            lines.push(vec![label, Span::new(part, tint)]);
        }
    }
    lines
}
