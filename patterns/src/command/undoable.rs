//! [`Undoable`], which makes any small state reversible by copying it.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Reversible;
use crate::support::Problem;

/// Wraps a state, and makes it [`Reversible`] by storing a copy from before each command.
///
/// It dereferences to the state, and is saved like the state. The copies are saved too, so validate
/// the state when it is deserialized. For a large state, implement `Reversible` yourself, and
/// store only what has changed.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Undoable<S> {
    state: S,
    #[serde(skip, default = "Option::default")]
    at_begin: Option<S>,
}

impl<S> Undoable<S> {
    /// Wraps `state`.
    pub fn new(state: S) -> Self {
        Self { state, at_begin: None }
    }
}

impl<S: Clone + PartialEq + Serialize + DeserializeOwned> Reversible for Undoable<S> {
    type Change = S;

    fn begin(&mut self) {
        self.at_begin = Some(self.state.clone());
    }

    fn commit(&mut self) -> Option<S> {
        self.at_begin.take().filter(|before| *before != self.state)
    }

    fn restore(&mut self, before: S) -> Result<(), Problem> {
        self.state = before;
        Ok(())
    }
}

impl<S> Deref for Undoable<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.state
    }
}

impl<S> DerefMut for Undoable<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.state
    }
}
