//! Paging at the prompt: a scene that is taller than the terminal is shown one page at a time.
//!
//! The pager holds the latest scene back. If more output follows, the scene is written in full. If
//! a prompt follows, only the part that fits is written.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use terminal_size::{Height, Width, terminal_size};

use crate::terminal::files::sink::Sink;

/// A line with its colour codes, and its width in columns.
pub struct StyledLine {
    pub bytes: Vec<u8>,
    pub width: usize,
    /// A page never ends with a heading.
    pub is_heading: bool,
}

/// A shared handle to the pager. The text observer fills it, and the prompt empties it.
#[derive(Clone, Default)]
pub struct Pager(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    is_on: bool,
    held: VecDeque<StyledLine>,
}

impl Pager {
    /// Turns paging on or off. It is on only while a person types at a terminal.
    pub fn set_enabled(&self, is_on: bool) {
        self.release();
        self.0.borrow_mut().is_on = is_on;
    }

    pub fn is_on(&self) -> bool {
        self.0.borrow().is_on
    }

    /// Returns the terminal's width, if paging is on.
    pub fn columns(&self) -> Option<usize> {
        let (Width(columns), _) = self.is_on().then(terminal_size)??;
        Some(columns.into())
    }

    pub fn hold(&self, lines: VecDeque<StyledLine>) {
        self.0.borrow_mut().held = lines;
    }

    /// Writes all held lines.
    pub fn release(&self) {
        let held = &mut self.0.borrow_mut().held;
        if !held.is_empty() {
            write(held.drain(..));
        }
    }

    /// Writes the lines that fit above a prompt of `prompt_lines` lines, and returns the rest. If
    /// there is a rest, the caller must shorten its prompt to one line.
    pub fn turn_page(&self, prompt_lines: usize) -> VecDeque<StyledLine> {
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

fn page_length(lines: &VecDeque<StyledLine>, columns: usize, rows: usize, prompt: usize) -> usize {
    let fitting = |height: usize| {
        let mut used = 0;
        let fits = |line: &&StyledLine| {
            used += line.width.div_ceil(columns.max(1)).max(1);
            used <= height
        };
        lines.iter().take_while(fits).count()
    };
    if fitting(rows.saturating_sub(prompt)) == lines.len() {
        return lines.len();
    }
    // Keep at least one line for the next page, which shows the full prompt.
    let max_lines = fitting(rows.saturating_sub(1)).min(lines.len() - 1);
    let page = lines.iter().take(max_lines).rposition(|line| !line.is_heading);
    page.map_or(max_lines.max(1), |last| last + 1)
}

/// Writes `lines`. Errors are ignored, because a closed terminal is detected as a hang-up.
fn write(lines: impl Iterator<Item = StyledLine>) {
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
            let line = |&width| StyledLine { bytes: Vec::new(), width, is_heading: width == 7 };
            page_length(&widths.iter().map(line).collect(), 80, rows, 3)
        };
        assert_eq!([21, 22, 50].map(|count| page(&vec![80; count], 24)), [21, 21, 23]);
        assert_eq!([page(&[81; 20], 24), page(&[0; 5], 1), page(&[], 1)], [11, 1, 0]);
        assert_eq!([page(&[1, 1, 7, 7, 1, 1], 5), page(&[7; 6], 5)], [2, 4]);
    }
}
