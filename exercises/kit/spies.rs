//! Ways to see what a learner's code does, or would do.

use std::any::TypeId;
use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

/// Notes that a check's own types take as they are called. Its clones are one log.
#[derive(Default, Clone)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    /// Adds a note.
    pub fn note(&self, note: impl Into<String>) {
        self.0.borrow_mut().push(note.into());
    }

    /// The notes since the last call.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives every type a `build`. A type's own method comes first, so this one is called only where
/// there is none, and a check can compile a call that should not.
pub trait Lacking: Sized {
    /// Builds nothing.
    fn build(self) -> NoSuchMethod {
        NoSuchMethod
    }
}

impl<T> Lacking for T {}

pub struct NoSuchMethod;

/// Whether a call of `build` would compile without [`Lacking`]. It is not made.
pub fn can_build<T: 'static>(_call: impl FnOnce() -> T) -> bool {
    TypeId::of::<T>() != TypeId::of::<NoSuchMethod>()
}
