//! Paging at the prompt: a picture that is too tall for the terminal is shown from its top.
//!
//! The latest picture is held back. If anything else follows, it is written whole; if a prompt
//! does, only as much as fits.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use terminal_size::{Height, Width, terminal_size};

use super::sink::Sink;

/// A line as it is written, and how many columns that takes.
pub(super) struct Painted {
    pub bytes: Vec<u8>,
    pub width: usize,
    /// A heading does not end a page.
    pub is_heading: bool,
}

/// Its clones are one pager: the displays fill it, and the prompt empties it.
#[derive(Clone, Default)]
pub(super) struct Pager(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    is_on: bool,
    held: VecDeque<Painted>,
}

impl Pager {
    /// It is on only while a person types at a terminal.
    pub fn switch(&self, is_on: bool) {
        self.release();
        self.0.borrow_mut().is_on = is_on;
    }

    pub fn is_on(&self) -> bool {
        self.0.borrow().is_on
    }

    /// The terminal's width, while it is on.
    pub fn columns(&self) -> Option<usize> {
        let (Width(columns), _) = self.is_on().then(terminal_size)??;
        Some(columns.into())
    }

    pub fn hold(&self, lines: VecDeque<Painted>) {
        self.0.borrow_mut().held = lines;
    }

    /// Writes all that is held.
    #[inline]
    pub fn release(&self) {
        let held = &mut self.0.borrow_mut().held;
        if !held.is_empty() {
            write(held.drain(..));
        }
    }

    /// Writes what fits above a prompt of that many lines, and gives the rest. While there is a
    /// rest, the prompt is to take one line.
    pub fn turn_page(&self, prompt_lines: usize) -> VecDeque<Painted> {
        let mut held = std::mem::take(&mut self.0.borrow_mut().held);
        let shown = match terminal_size() {
            Some((Width(columns), Height(rows))) => {
                page_length(&held, columns.into(), rows.into(), prompt_lines)
            }
            None => held.len(),
        };
        write(held.drain(..shown));
        held
    }
}

fn page_length(lines: &VecDeque<Painted>, columns: usize, rows: usize, prompt: usize) -> usize {
    let fitting = |room: usize| {
        let heights = lines.iter().map(|line| line.width.div_ceil(columns.max(1)).max(1));
        let ends = heights.scan(0, |end, height| {
            *end += height;
            Some(*end)
        });
        ends.take_while(|&end| end <= room).count()
    };
    if fitting(rows.saturating_sub(prompt)) == lines.len() {
        return lines.len();
    }
    // The last line is left over, since the whole prompt comes with it.
    let most = fitting(rows.saturating_sub(1)).min(lines.len() - 1);
    let page = lines.iter().take(most).rposition(|line| !line.is_heading);
    page.map_or(most.max(1), |last| last + 1)
}

/// A terminal that has closed is noticed as a hang-up.
fn write(lines: impl Iterator<Item = Painted>) {
    let bytes: Vec<_> = lines.flat_map(|line| line.bytes).collect();
    if !bytes.is_empty() {
        let mut out = Sink::Stdout.open();
        _ = out.write_all(&bytes).and_then(|()| out.flush());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_leaves_room_for_the_prompt_and_counts_lines_that_wrap() {
        let page = |widths: &[usize], rows| {
            let line = |&width| Painted { bytes: Vec::new(), width, is_heading: width == 7 };
            page_length(&widths.iter().map(line).collect(), 80, rows, 3)
        };
        assert_eq!([21, 22, 50].map(|count| page(&vec![80; count], 24)), [21, 21, 23]);
        assert_eq!([page(&[81; 20], 24), page(&[0; 5], 1), page(&[], 1)], [11, 1, 0]);
        assert_eq!([page(&[1, 1, 7, 7, 1, 1], 5), page(&[7; 6], 5)], [2, 4]);
    }
}
