//! Command: actions as objects, and one [`History`] that executes, undoes, redoes and replays them.

mod undoable;
mod xray;

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::undoable::Undoable;
use self::xray::{Reason, traced_restore, traced_transaction};
use crate::observer::Bus;
use crate::support::Problem;
use crate::trace::Traceable;

/// An action on a state `S`. It holds no reference to the state, and has no undo code.
pub trait Command<S>: Display + Traceable {
    /// Performs the action.
    ///
    /// # Errors
    /// If the action fails. The history then rolls back any changes that it made.
    fn execute(&self, state: &mut S, bus: &mut Bus) -> Result<(), Problem>;
}

/// A state that records its own changes, so that any command can be undone.
pub trait Reversible {
    /// The data needed to return to the state at which `begin` was called.
    type Change: Clone + Serialize + DeserializeOwned;

    /// Starts recording changes.
    fn begin(&mut self);

    /// Stops recording, and returns the change. `None` means that there is nothing to undo.
    fn commit(&mut self) -> Option<Self::Change>;

    /// Reverts the most recent change.
    ///
    /// # Errors
    /// If the change does not match the state, which can happen in an edited save.
    fn restore(&mut self, change: Self::Change) -> Result<(), Problem>;
}

/// The undo stack and the redo stack, for commands of type `C` on a state `S`.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "C: Serialize", deserialize = "Box<C>: Deserialize<'de>"))]
pub struct History<C: ?Sized, S: Reversible> {
    done: Vec<Done<C, S::Change>>,
    undone: Vec<Box<C>>,
}

/// An executed command, with the data that undoes it.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "Box<C>: Deserialize<'de>, Change: Deserialize<'de>"))]
struct Done<C: ?Sized, Change> {
    command: Box<C>,
    before: Change,
}

impl<C: ?Sized, S: Reversible> Default for History<C, S> {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new() }
    }
}

impl<C: Command<S> + ?Sized, S: Reversible> History<C, S> {
    /// Executes `command`. If it changed the state, stores it for undo and clears the redo stack.
    ///
    /// # Errors
    /// If the command fails. The state is then unchanged.
    #[track_caller]
    pub fn execute(
        &mut self,
        command: Box<C>,
        state: &mut S,
        bus: &mut Bus,
    ) -> Result<(), Problem> {
        self.traced_with("execute", command, bus, |history, command, bus| {
            if let Some(before) = transact(&*command, state, bus)? {
                // ANCHOR: store
                history.done.push(Done { command, before });
                history.undone.clear();
                // ANCHOR_END: store
            }
            Ok(())
        })
    }

    /// Undoes the last command and returns it.
    ///
    /// # Errors
    /// If there is nothing to undo, or the stored change does not match the state.
    #[track_caller]
    pub fn undo(&mut self, state: &mut S, bus: &mut Bus) -> Result<&C, Problem> {
        self.traced("undo", bus, |history, bus| {
            let last = history.done.pop().ok_or_else(|| nothing_to("undo"))?;
            traced_restore::<S>(last.before, Reason::Undo, bus, |change| state.restore(change))?;
            history.undone.push(last.command);
            Ok(())
        })?;
        Ok(&self.undone[self.undone.len() - 1])
    }

    /// Executes the last undone command again.
    ///
    /// # Errors
    /// If there is nothing to redo, or the command fails. A failed command stays on the redo stack.
    #[track_caller]
    pub fn redo(&mut self, state: &mut S, bus: &mut Bus) -> Result<(), Problem> {
        self.traced("redo", bus, |history, bus| {
            let command = history.next_redo().ok_or_else(|| nothing_to("redo"))?;
            let change = transact(command, state, bus)?;
            if let (Some(command), Some(before)) = (history.undone.pop(), change) {
                history.done.push(Done { command, before });
            }
            Ok(())
        })
    }

    /// Executes `command` without storing it for undo, so that memory use does not grow.
    ///
    /// If it changes the state, both stacks are cleared, because they no longer match the state.
    ///
    /// # Errors
    /// If the command fails. The state is then unchanged.
    #[inline]
    #[track_caller]
    pub fn execute_for_good(
        &mut self,
        command: &C,
        state: &mut S,
        bus: &mut Bus,
    ) -> Result<(), Problem> {
        self.traced_with("execute_for_good", command, bus, |history, command, bus| {
            if transact(command, state, bus)?.is_some() {
                history.done.clear();
                history.undone.clear();
            }
            Ok(())
        })
    }

    /// Returns the commands that can be undone, oldest first.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &C> + ExactSizeIterator {
        self.done.iter().map(|done| &*done.command)
    }

    /// Returns the undone commands, starting with the one that `redo` would execute.
    pub fn undone_commands(&self) -> impl Iterator<Item = &C> {
        self.undone.iter().rev().map(|command| &**command)
    }

    /// Returns the command that `redo` would execute.
    pub fn next_redo(&self) -> Option<&C> {
        self.undone.last().map(|command| &**command)
    }
}

impl<C: Command<S> + ?Sized, S: Reversible + Clone> History<C, S> {
    /// Returns a copy of `state` with every command undone. Use it to validate a loaded history.
    ///
    /// # Errors
    /// If a change does not match the state. The error says which one.
    pub fn unwind(&self, state: &S) -> Result<S, Problem> {
        let mut copy = state.clone();
        for (index, done) in self.done.iter().enumerate().rev() {
            let path = format_args!("done[{index}].before");
            copy.restore(done.before.clone()).map_err(|problem| problem.at(path))?;
        }
        Ok(copy)
    }

    /// Undoes every command on a copy of `state`, and then executes them again without any output.
    /// Calls `after_each` with each command and the state after it.
    ///
    /// # Errors
    /// If a command cannot be undone or executed.
    pub fn replay(&self, state: &S, mut after_each: impl FnMut(&C, &S)) -> Result<(), Problem> {
        let (mut copy, mut silent_bus) = (self.unwind(state)?, Bus::new());
        for command in self.commands() {
            transact(command, &mut copy, &mut silent_bus)?;
            after_each(command, &copy);
        }
        Ok(())
    }
}

/// Executes `command` and returns its change. If it fails halfway, the change is rolled back.
#[inline]
fn transact<C, S>(command: &C, state: &mut S, bus: &mut Bus) -> Result<Option<S::Change>, Problem>
where
    C: Command<S> + ?Sized,
    S: Reversible,
{
    let (result, change) = traced_transaction(command, bus, |bus| {
        state.begin();
        // ANCHOR: execute
        let result = command.execute(state, bus);
        // ANCHOR_END: execute
        (result, state.commit())
    });
    if let Err(problem) = result {
        if let Some(change) = change {
            traced_restore::<S>(change, Reason::Rollback, bus, |change| state.restore(change))?;
        }
        return Err(problem);
    }
    Ok(change)
}

fn nothing_to(verb: &str) -> Problem {
    Problem::new(format!("there is nothing to {verb}"))
}

#[cfg(test)]
mod tests;
