//! The source pane: the method that a step is in, with its current line marked.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use textwrap::core::display_width;
use tiltyard_patterns::support::scene::Span;
use tiltyard_patterns::trace::{Excerpt, Sources, Step};

use super::panes::Text;
use crate::Tint;

/// The width of a line's number, its marker and the space around them.
const GUTTER: usize = 7;

const MISSING: &str = "This plugin's source is not here, or has changed since it was built.";

/// The place of `step`, and the source around it. `scroll` is kept within the file.
pub(super) fn pane(
    step: &Step,
    sources: &Sources,
    scroll: &mut isize,
    room: Rect,
) -> (String, Text) {
    let Some(place) = sources.place(step) else { return Default::default() };
    let mut title = format!("{}:{}", place.short_file(), place.line);
    let Some(Excerpt { lines, function, block, is_default }) = sources.excerpt(&place) else {
        return (title, vec![vec![Span::new(MISSING, Tint::Plain)]]);
    };
    if let (Step::Call(_, request) | Step::Return(_, request, _), true) = (step, is_default) {
        title = format!("{title}, the default that {} leaves as it is", request.to.base());
    }
    let (first, last) = function.map_or((place.line, place.line), RangeInclusive::into_inner);
    let page = Page { lines, first, last, width: room.width.into() };
    // The block's first line says whose method this is, so it stays in sight.
    let height =
        usize::from(room.height).saturating_sub(block.map_or(0, |line| page.height(line, line)));
    let top = (first..place.line).find(|&top| page.height(top, place.line + 1) <= height);
    let mut top = top.unwrap_or(place.line);
    while page.text(top - 1).trim_start().starts_with("///") && page.height(top - 1, last) <= height
    {
        top -= 1;
    }
    let current = match step {
        Step::Return(..) if page.height(top, last) <= height => (last, "←"),
        Step::Return(..) => (place.line, "←"),
        _ => (place.line, "→"),
    };

    let end = u32::try_from(lines.len()).unwrap_or(u32::MAX).max(1);
    let scrolled =
        u32::try_from((top as usize).saturating_add_signed(*scroll)).unwrap_or(end).clamp(1, end);
    *scroll = (scrolled as usize).cast_signed() - (top as usize).cast_signed();
    let numbers = block.filter(|&line| line < scrolled).into_iter().chain(scrolled..=end);
    (
        title,
        numbers.flat_map(|number| page.draw(number, current)).take(room.height.into()).collect(),
    )
}

/// A file's lines, numbered from 1, with those of one function set off.
struct Page<'a> {
    lines: &'a [Vec<Span>],
    first: u32,
    last: u32,
    width: usize,
}

impl Page<'_> {
    fn spans(&self, number: u32) -> &[Span] {
        self.lines.get((number as usize).wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    fn text(&self, number: u32) -> String {
        self.spans(number).iter().map(|span| &*span.text).collect()
    }

    fn height(&self, from: u32, to: u32) -> usize {
        (from..=to).map(|number| self.draw(number, (0, "")).len()).sum()
    }

    /// One line, with half its indent to save room. What does not fit goes on below.
    fn draw(&self, number: u32, (current, arrow): (u32, &str)) -> Text {
        let text = self.text(number);
        // These only mark what the lessons list.
        if text.trim_start().starts_with("// ANCHOR") {
            return Vec::new();
        }
        let gutter = match number {
            _ if number == current => Span::new(format_args!("{number:>4} {arrow}"), Tint::Marked),
            _ if (self.first..=self.last).contains(&number) => {
                Span::new(format_args!("{number:>4} │"), Tint::Faint)
            }
            _ => Span::new(format_args!("{number:>4}  "), Tint::Faint),
        };
        let space = |width| Span::new(" ".repeat(width), Tint::Plain);
        let indent = ((text.len() - text.trim_start().len()) / 2).min(self.width / 3);
        let (mut rows, mut row, mut used) =
            (Vec::new(), vec![gutter, space(1 + indent)], GUTTER + indent);
        let words = self
            .spans(number)
            .iter()
            .flat_map(|span| span.text.split_inclusive(' ').map(|word| (word, span.tint)));
        for (word, tint) in words.skip_while(|(word, _)| *word == " ") {
            let hanging = GUTTER + indent + 4;
            if used + display_width(word.trim_end()) > self.width && used > hanging {
                rows.push(std::mem::replace(&mut row, vec![space(hanging)]));
                used = hanging;
            }
            row.push(Span::new(word, tint));
            used += display_width(word);
        }
        rows.push(row);
        rows
    }
}
