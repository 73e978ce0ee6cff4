//! The stepper's source pane: the method that a step is in, with the current line marked.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use textwrap::core::display_width;
use tiltyard_patterns::support::scene::Span;
use tiltyard_patterns::trace::{Excerpt, Sources, Step};

use super::panes::Text;
use crate::Tint;

/// The width of a line's number, its marker and the space around them.
const GUTTER: usize = 7;

const MISSING: &str = "This plugin's source was not found, or has changed since it was built.";

/// Returns the source line that made the call in `step`, if it is known.
pub fn calling_line(step: &Step, sources: &Sources) -> Option<String> {
    let place = sources.call_site(step.call()?)?;
    let line = sources.excerpt(&place)?.lines.get(place.line as usize - 1)?;
    Some(line.iter().map(|span| &*span.text).collect::<String>().trim().into())
}

/// Which part of the source the pane shows.
#[derive(Default)]
pub struct Focus {
    /// Whether to show the calling function and not the called one.
    pub is_on_caller: bool,
    /// The scroll offset from the current line. Drawing clamps it to the file.
    pub scroll: isize,
}

/// Returns the title and the lines of the source pane for `step`.
pub fn pane(step: &Step, sources: &Sources, focus: &mut Focus, area: Rect) -> (String, Text) {
    let site = step.call().filter(|_| focus.is_on_caller).and_then(|call| sources.call_site(call));
    let (is_caller, scroll) = (site.is_some(), &mut focus.scroll);
    let Some(place) = site.or_else(|| sources.line_of(step)) else { return Default::default() };
    let mut title = place.to_string();
    let Some(Excerpt { lines, function, block, is_default }) = sources.excerpt(&place) else {
        return (title, vec![vec![Span::new(MISSING, Tint::Plain)]]);
    };
    if is_caller {
        title += ", the caller";
    } else if let Some(call) = step.call().filter(|_| is_default) {
        title = format!("{title}, the default that {} has not replaced", call.to.base());
    }
    let (first, last) = function.map_or((place.line, place.line), RangeInclusive::into_inner);
    let block_start = block.as_ref().map(|lines| *lines.start());
    let page = Page { lines, first, last, block_start, width: area.width.into() };
    // Keep the block's first line visible, because it shows whose method this is.
    let height = usize::from(area.height)
        .saturating_sub(block_start.map_or(0, |line| page.height(line, line)));
    let top = (first..place.line).find(|&top| page.height(top, place.line + 1) <= height);
    let mut top = top.unwrap_or(place.line);
    while page.text(top - 1).trim_start().starts_with("///") && page.height(top - 1, last) <= height
    {
        top -= 1;
    }
    // The trace does not say which line returned, so a return marks the method's first line.
    let is_return = !is_caller && matches!(step, Step::Return(..));
    let current = Some((place.line, if is_return { '◀' } else { '▶' }));

    let end = u32::try_from(lines.len()).unwrap_or(u32::MAX).max(1);
    let scrolled =
        u32::try_from((top as usize).saturating_add_signed(*scroll)).unwrap_or(end).clamp(1, end);
    *scroll = (scrolled as usize).cast_signed() - (top as usize).cast_signed();
    let is_inside = block.is_some_and(|lines| lines.contains(&scrolled));
    let numbers =
        block_start.filter(|&line| is_inside && line < scrolled).into_iter().chain(scrolled..=end);
    let rows = numbers.flat_map(|number| page.draw(number, current));
    (title, rows.take(area.height.into()).collect())
}

/// A file's lines, numbered from 1. The lines from `first` to `last` are the highlighted function.
struct Page<'a> {
    lines: &'a [Vec<Span>],
    first: u32,
    last: u32,
    /// The first line of the block that contains the function.
    block_start: Option<u32>,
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
        (from..=to).map(|number| self.draw(number, None).len()).sum()
    }

    /// Draws one line, with its indentation halved to save space. A long line wraps.
    /// `current` is the number of the marked line, and its marker.
    fn draw(&self, number: u32, current: Option<(u32, char)>) -> Text {
        let text = self.text(number);
        // Hide the markers for the lessons' listings.
        if text.trim_start().starts_with("// ANCHOR") {
            return Vec::new();
        }
        let gutter = match current {
            Some((line, marker)) if line == number => {
                Span::new(format_args!("{number:>4} {marker}"), Tint::Marked)
            }
            _ if (self.first..=self.last).contains(&number) => {
                Span::new(format_args!("{number:>4} │"), Tint::Faint)
            }
            _ => Span::new(format_args!("{number:>4}  "), Tint::Faint),
        };
        let space = |width| Span::new(" ".repeat(width), Tint::Plain);
        let indent = ((text.len() - text.trim_start().len()) / 2).min(self.width / 3);
        let (mut rows, mut row, mut used) =
            (Vec::new(), vec![gutter, space(1 + indent)], GUTTER + indent);
        let is_highlighted =
            (self.first..=self.last).contains(&number) || self.block_start == Some(number);
        let hanging = GUTTER + indent + 4;
        for mut word in words(self.spans(number)) {
            let length: usize = word.iter().map(|part| display_width(&part.text)).sum();
            if used + length > self.width && used > hanging {
                rows.push(std::mem::replace(&mut row, vec![space(hanging)]));
                used = hanging;
            }
            if !is_highlighted {
                for part in &mut word {
                    part.tint = Tint::Faint;
                }
            }
            row.extend(word);
            used += length;
        }
        rows.push(row);
        rows
    }
}

/// Removes a line's indentation, and splits it where it may wrap: after a space, and before a `.`.
fn words(line: &[Span]) -> Vec<Vec<Span>> {
    let parts = line
        .iter()
        .flat_map(|span| span.text.split_inclusive(' ').map(|part| Span::new(part, span.tint)));
    let parts: Vec<_> = parts.skip_while(|part| part.text == " ").collect();
    parts.chunk_by(|a, b| !a.text.ends_with(' ') && b.text != ".").map(<[_]>::to_vec).collect()
}
