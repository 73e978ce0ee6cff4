//! Job control: giving the terminal back when stopped, and taking it again when continued.

#[cfg(unix)]
mod unix;

use std::sync::{Arc, Mutex, PoisonError};

#[cfg(unix)]
pub(super) use unix::{Job, suspend};

/// While the line editor waits, what would draw its line again.
#[derive(Default, Clone)]
pub struct Editing(Arc<Mutex<Option<String>>>);

impl Editing {
    pub fn set(&self, line: Option<String>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = line;
    }

    #[cfg(unix)]
    fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// There is no job control here.
#[cfg(not(unix))]
pub(super) fn suspend() -> bool {
    false
}
