//! The stepper: keys move a cursor through recorded calls, and each step is drawn with its source.

mod panes;
mod source;

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::Span;
use tiltyard_patterns::support::text::printable;
use tiltyard_session::xray::{Calls, Cursor, Motion};

use self::panes::Text;
use self::source::Focus;
use super::{
    CloseReason, clear_canvas, does_nothing, heading, lowercase, next_event, open_canvas, style,
    to_u16,
};
use crate::terminal::console::Console;
use crate::terminal::signals::platform;

/// How far a key scrolls the source, in lines.
const SCROLL_LINES: isize = 5;

/// Lets the player step through `calls`, until they leave.
pub fn run(calls: &Calls, has_color: bool, console: &Console) -> Result<(), CloseReason> {
    let Some(cursor) = Cursor::new(&calls.log) else { return Ok(()) };
    let mut view = View { calls, cursor, focus: Focus::default(), remark: None, has_color };
    let mut canvas = open_canvas()?;
    clear_canvas(&mut canvas)?;
    loop {
        canvas.draw(|frame| draw(&mut view, frame))?;
        let key = match next_event(None, console)? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Some(Event::Resize(..)) => {
                clear_canvas(&mut canvas)?;
                continue;
            }
            _ => continue,
        };
        view.remark = None;
        let code = if key.code == KeyCode::Char('G') { key.code } else { lowercase(key.code) };
        match (code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) => return Err(CloseReason::Closed),
            (KeyCode::Char('l'), true) => clear_canvas(&mut canvas)?,
            (KeyCode::Char('z'), true) => _ = platform::suspend(),
            (KeyCode::Esc | KeyCode::Char('q'), false) => return Ok(()),
            (KeyCode::Char('['), false) => view.focus.scroll -= SCROLL_LINES,
            (KeyCode::Char(']'), false) => view.focus.scroll += SCROLL_LINES,
            (KeyCode::Char('c'), false) => {
                view.focus = Focus { is_on_caller: !view.focus.is_on_caller, scroll: 0 };
            }
            (code, _) => match motion(code) {
                Some(motion) => {
                    view.cursor.move_by(motion);
                    view.focus = Focus::default();
                }
                None => view.remark = Some(does_nothing(key)),
            },
        }
    }
}

/// Returns the motion for `key`. Page Up and Page Down are included for presentation remotes.
fn motion(key: KeyCode) -> Option<Motion> {
    Some(match key {
        KeyCode::Right | KeyCode::PageDown | KeyCode::Enter | KeyCode::Char(' ' | 'i' | 's') => {
            Motion::In
        }
        KeyCode::Down | KeyCode::Char('n') => Motion::Over,
        KeyCode::Char('o' | 'u') => Motion::Out,
        KeyCode::Left | KeyCode::PageUp | KeyCode::Backspace | KeyCode::Char('b') => Motion::Back,
        KeyCode::Up | KeyCode::Char('p') => Motion::BackOver,
        KeyCode::Home | KeyCode::Char('g') => Motion::First,
        KeyCode::End | KeyCode::Char('G') => Motion::Last,
        _ => return None,
    })
}

/// From this width on, the source is shown beside the calls.
const WIDE: u16 = 150;

/// The minimum height of the values pane, so that the panes rarely move.
const MIN_VALUE_LINES: usize = 3;

const KEYS: &str = "→ next, into a call  ← back  ↓ over it  o out  c caller  [ ] scroll  Esc leave";

struct View<'a> {
    calls: &'a Calls,
    cursor: Cursor<'a>,
    focus: Focus,
    /// A message that replaces the title until the next key.
    remark: Option<String>,
    has_color: bool,
}

fn draw(view: &mut View<'_>, frame: &mut Frame<'_>) {
    let (area, has_color) = (frame.area(), view.has_color);
    let (step, steps) = view.cursor.progress();
    let more = match view.calls.log.omitted() {
        0 => String::new(),
        calls => format!("; {calls} later calls are left out"),
    };
    let is_last = step == steps;
    let end = if is_last { ", the last" } else { "" };
    let title = format!("{}: step {step} of {steps}{end}{more}", view.calls.title);
    let caption = |text| panes::caption(text, area.width);
    // Reserve the height of the tallest caption, so that the panes below do not move.
    let tallest =
        view.cursor.headings().chain(view.calls.conclusion).map(|text| caption(text).len()).max();
    let caption =
        caption(view.calls.conclusion.filter(|_| is_last).unwrap_or(view.cursor.heading()));
    let [top, above, body, bottom] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Length(to_u16(tallest.unwrap_or(0))),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area);
    let title = view.remark.clone().unwrap_or(title);
    frame.render_widget(Paragraph::new(title).style(Style::new().reversed()), top);
    frame.render_widget(paragraph(caption, has_color), above);
    frame.render_widget(Paragraph::new(KEYS).style(Style::new().bold()), bottom);

    let left_width = if body.width >= WIDE { body.width / 2 } else { body.width };
    let calling = source::calling_line(view.cursor.step(), &view.calls.sources);
    let values = panes::values(view.cursor.step(), calling, left_width);
    let [tree_area, source_area, values_area] = areas(body, values.len(), view.cursor.max_rows());
    let tree = panes::tree(&view.cursor, inside(tree_area));
    let (place, source) =
        source::pane(view.cursor.step(), &view.calls.sources, &mut view.focus, inside(source_area));
    for (title, text, area) in
        [("calls", tree, tree_area), (&place, source, source_area), ("values", values, values_area)]
    {
        frame.render_widget(paragraph(text, has_color).block(heading(&printable(title))), area);
    }
}

/// Returns the areas of the tree, the source and the values. The arguments are line counts.
fn areas(body: Rect, values: usize, rows: usize) -> [Rect; 3] {
    let values = Constraint::Length(to_u16(values.max(MIN_VALUE_LINES) + 1).min(body.height / 2));
    if body.width >= WIDE {
        let [left, source] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(1).areas(body);
        let [tree, values] = Layout::vertical([Constraint::Fill(1), values]).areas(left);
        return [tree, source, values];
    }
    let tree = Constraint::Length(to_u16(rows + 1).min(body.height / 3));
    Layout::vertical([tree, Constraint::Fill(1), values]).areas(body)
}

/// Returns the part of a pane below its heading.
fn inside(area: Rect) -> Rect {
    Rect { height: area.height.saturating_sub(1), ..area }
}

fn paragraph(text: Text, has_color: bool) -> Paragraph<'static> {
    let styled = |span: Span| {
        text::Span::styled(printable(&span.text).into_owned(), style(has_color, span.tint))
    };
    let lines = text.into_iter().map(|spans| spans.into_iter().map(styled).collect());
    Paragraph::new(lines.collect::<Vec<Line<'_>>>())
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use tiltyard_patterns::trace::{CallStack, Step, StepLog};

    use super::*;
    use crate::{Call, Pattern};
    use tiltyard_session::xray::sources;

    fn screen(view: &mut View<'_>, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(view, frame)).unwrap();
        terminal.backend().to_string()
    }

    fn calls(call: Call) -> Calls {
        let mut log = StepLog::default();
        log.push(Step::Heading("The line '\u{1b}[2J'".into()));
        log.extend(
            CallStack::default().steps_of(Pattern::State, call).into_iter().map(|(_, step)| step),
        );
        Calls {
            title: "calls".into(),
            log,
            conclusion: None,
            sources: sources(
                &crate::builtins::SOURCES,
                &tiltyard_patterns::plugin::Registry::default(),
                |_| Vec::new(),
            ),
        }
    }

    #[test]
    fn any_size_and_any_value_can_be_drawn() {
        let inner = Call::new("tiltyard_session::state_machine::modes::menu::Menu", "Mode::quit")
            .returns("語".repeat(99));
        let calls = calls(
            Call::new("tiltyard_session::state_machine::Session", "follow")
                .arg("a", "\u{7}")
                .made(inner),
        );
        let mut view = View {
            calls: &calls,
            cursor: Cursor::new(&calls.log).unwrap(),
            focus: Focus::default(),
            remark: None,
            has_color: true,
        };
        for scroll in [-9999, 0, 9999, 0] {
            for (width, height) in [(1, 0), (1, 1), (9, 30), (80, 5), (80, 24), (200, 50)] {
                view.focus = Focus { is_on_caller: scroll < 0, scroll };
                assert!(!screen(&mut view, width, height).contains(['\u{1b}', '\u{7}']));
            }
            view.cursor.move_by(Motion::In);
        }
        view.cursor.move_by(Motion::First);
        view.cursor.move_by(Motion::In);
        assert!(screen(&mut view, 80, 24).contains(", the default that Menu has not replaced"));
    }

    #[test]
    fn missing_source_is_reported() {
        let mut calls = calls(Call::new("gone::Shield", "strike"));
        calls.sources = std::rc::Rc::default();
        let mut view = View {
            calls: &calls,
            cursor: Cursor::new(&calls.log).unwrap(),
            focus: Focus::default(),
            remark: None,
            has_color: false,
        };
        assert!(screen(&mut view, 80, 24).contains("source was not found"));
    }
}
