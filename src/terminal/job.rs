//! Job control: giving the terminal back when stopped, and taking it again when continued.

#[cfg(unix)]
mod unix;

use std::sync::{Arc, Mutex, PoisonError};

#[cfg(unix)]
pub(super) use unix::{Job, suspend};

/// What would draw the line editor's line again.
#[derive(Clone)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only job control draws it again"))]
pub enum Redraw {
    /// The editor has the terminal in raw mode.
    Line(String),
    /// The terminal is too plain for the editor, which has only written its prompt.
    Prompt(String),
}

/// It holds something while the line editor waits.
#[derive(Default, Clone)]
pub struct Editing(Arc<Mutex<Option<Redraw>>>);

impl Editing {
    pub fn set(&self, line: Option<Redraw>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = line;
    }

    #[cfg(unix)]
    fn get(&self) -> Option<Redraw> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// There is no job control here.
#[cfg(not(unix))]
pub(super) fn suspend() -> bool {
    false
}
