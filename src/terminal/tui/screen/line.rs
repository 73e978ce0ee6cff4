//! The input line of the game screen: editing keys, pasting and history.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tiltyard_session::host::MAX_LINE_BYTES;
use tui_input::{Input, InputRequest};

/// Applies `key` to `line`. Returns whether it is an editing key.
pub fn edit(line: &mut Input, key: KeyEvent) -> bool {
    use InputRequest::{
        DeleteNextChar, DeleteNextWord, DeletePrevChar, DeletePrevWord, DeleteTillEnd, GoToEnd,
        GoToNextChar, GoToNextWord, GoToPrevChar, GoToPrevWord, GoToStart, InsertChar,
    };
    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;

    let request = match (key.code, key.modifiers) {
        (Char('u'), CONTROL) => {
            *line = Input::new(line.value().chars().skip(line.cursor()).collect()).with_cursor(0);
            return true;
        }
        (Left, CONTROL | ALT) | (Char('b'), ALT) => GoToPrevWord,
        (Right, CONTROL | ALT) | (Char('f'), ALT) => GoToNextWord,
        (Backspace, ALT) | (Char('w'), CONTROL) => DeletePrevWord,
        (Char('d'), ALT) => DeleteNextWord,
        (Left, _) | (Char('b'), CONTROL) => GoToPrevChar,
        (Right, _) | (Char('f'), CONTROL) => GoToNextChar,
        (Home, _) | (Char('a'), CONTROL) => GoToStart,
        (End, _) | (Char('e'), CONTROL) => GoToEnd,
        (Backspace, _) | (Char('h'), CONTROL) => DeletePrevChar,
        (Delete, _) | (Char('d'), CONTROL) => DeleteNextChar,
        (Char('k'), CONTROL) => DeleteTillEnd,
        (Char(_), CONTROL | ALT) => return false,
        (Char(c), _) if line.value().len() < MAX_LINE_BYTES => InsertChar(c),
        _ => return false,
    };
    line.handle(request);
    true
}

/// Inserts `pasted` at the cursor. Returns the complete lines, and leaves the rest in `line`.
pub fn paste(line: &mut Input, pasted: &str) -> Vec<String> {
    let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
    let (before, after) =
        (line.value().chars().take(line.cursor()), line.value().chars().skip(line.cursor()));
    let (text, after): (String, String) = (before.chain(pasted.chars()).collect(), after.collect());
    let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
    let rest = lines.pop().unwrap_or_default();
    *line = Input::new(format!("{rest}{after}")).with_cursor(rest.chars().count());
    lines
}

/// The lines that were entered earlier.
#[derive(Default)]
pub struct History {
    lines: Vec<String>,
    /// How many lines back the recalled line is, or 0 for a new line.
    back: usize,
}

impl History {
    pub fn add(&mut self, line: &str) {
        if !line.is_empty() && self.lines.last().is_none_or(|last| last != line) {
            self.lines.push(line.into());
        }
        self.back = 0;
    }

    /// Moves `by` lines back in the history, or forward if it is negative, and returns that line.
    pub fn recall(&mut self, by: isize) -> Input {
        self.back = self.back.saturating_add_signed(by).min(self.lines.len());
        let line = self.lines.get(self.lines.len() - self.back);
        line.cloned().map(Input::new).unwrap_or_default()
    }
}
