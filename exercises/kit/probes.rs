//! Ways for a check to find out which calls a student's code makes, and which calls it allows.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

/// A list in which a check's own types record the calls that they receive.
///
/// All clones share the same list.
#[derive(Default, Clone)]
pub struct CallLog(Rc<RefCell<Vec<String>>>);

impl CallLog {
    /// Adds an entry.
    pub fn record(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    /// Removes and returns all entries.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

/// Adds a `build` method to every type.
///
/// Rust prefers a type's own method to a trait's, so this one is used only if the type has no
/// `build`. That lets a check contain a call that would otherwise not compile.
pub trait FallbackBuild: Sized {
    /// Returns a marker that [`can_build`] recognises.
    fn build(self) -> NoSuchMethod {
        NoSuchMethod
    }
}

impl<T> FallbackBuild for T {}

pub struct NoSuchMethod;

/// Returns whether the closure's call of `build` would compile without [`FallbackBuild`].
///
/// Only the closure's return type is used. The closure is never called.
pub fn can_build<T: 'static>(_call: impl FnOnce() -> T) -> bool {
    TypeId::of::<T>() != TypeId::of::<NoSuchMethod>()
}
