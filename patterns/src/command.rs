//! Command: actions as objects, and one [`History`] that executes, undoes, redoes and replays them.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::observer::Bus;
use crate::support::Problem;
use crate::trace::Pattern;

// ANCHOR: command
/// An action on a state `S`. It holds no reference to the state, and has no undo code.
pub trait Command<S>: Display {
    /// Does the action.
    ///
    /// # Errors
    /// If it cannot be done. The history then takes back whatever it had changed.
    fn execute(&self, state: &mut S, bus: &mut Bus) -> Result<(), Problem>;
}

/// A state that records its own changes, and so can undo any command.
pub trait Reversible {
    /// What it takes to get back to where `begin` was called.
    type Change: Clone + Serialize + DeserializeOwned;

    /// Starts recording.
    fn begin(&mut self);

    /// Stops recording. `None` means that there is nothing to undo.
    fn commit(&mut self) -> Option<Self::Change>;

    /// Takes back the latest change.
    ///
    /// # Errors
    /// If the change does not fit the state, as may happen in an edited save.
    fn restore(&mut self, change: Self::Change) -> Result<(), Problem>;
}
// ANCHOR_END: command

/// The commands of type `C` that stand on a state `S`, and those that were undone.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "C: Serialize", deserialize = "Box<C>: Deserialize<'de>"))]
pub struct History<C: ?Sized, S: Reversible> {
    done: Vec<Done<C, S::Change>>,
    undone: Vec<Box<C>>,
}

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
    // ANCHOR: history
    /// Executes `command` and, if it changed anything, records it and forgets what was undone.
    ///
    /// # Errors
    /// The command's own. The state is then as it was.
    #[track_caller]
    pub fn execute(
        &mut self,
        command: Box<C>,
        state: &mut S,
        bus: &mut Bus,
    ) -> Result<(), Problem> {
        if let Some(before) = transact(&*command, state, bus)? {
            self.done.push(Done { command, before });
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back the latest command that stands, and gives it.
    ///
    /// # Errors
    /// If there is none.
    #[track_caller]
    pub fn undo(&mut self, state: &mut S, bus: &mut Bus) -> Result<&C, Problem> {
        let Done { command, before } =
            self.done.pop().ok_or_else(|| Problem::new("there is nothing to undo"))?;
        bus.xray(Pattern::Command, || format!("undo {command}: the state restores itself"));
        state.restore(before)?;
        Ok(self.undone.push_mut(command))
    }
    // ANCHOR_END: history

    /// Executes again the command that was undone last.
    ///
    /// # Errors
    /// If there is none, or the command's own.
    #[track_caller]
    pub fn redo(&mut self, state: &mut S, bus: &mut Bus) -> Result<(), Problem> {
        let command = self.undone.pop().ok_or_else(|| Problem::new("there is nothing to redo"))?;
        bus.xray(Pattern::Command, || format!("redo {command}"));
        match transact(&*command, state, bus) {
            Ok(change) => self.done.extend(change.map(|before| Done { command, before })),
            Err(problem) => {
                self.undone.push(command);
                return Err(problem);
            }
        }
        Ok(())
    }

    /// Executes `command` without recording it, so that memory does not grow. Older commands
    /// could no longer be undone rightly, so a change makes the history forget them.
    ///
    /// # Errors
    /// The command's own. The state is then as it was.
    #[track_caller]
    pub fn execute_for_good(
        &mut self,
        command: &C,
        state: &mut S,
        bus: &mut Bus,
    ) -> Result<(), Problem> {
        if transact(command, state, bus)?.is_some() {
            self.done.clear();
            self.undone.clear();
        }
        Ok(())
    }

    /// The commands that stand, oldest first.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &C> + ExactSizeIterator {
        self.done.iter().map(|done| &*done.command)
    }

    /// The command that `redo` would execute.
    pub fn next_redo(&self) -> Option<&C> {
        self.undone.last().map(|command| &**command)
    }
}

impl<C: Command<S> + ?Sized, S: Reversible + Clone> History<C, S> {
    /// Undoes everything on a copy of `state`, and gives the copy. This checks a loaded history.
    ///
    /// # Errors
    /// The first change that does not fit, with its place.
    pub fn unwind(&self, state: &S) -> Result<S, Problem> {
        let mut copy = state.clone();
        for (index, done) in self.done.iter().enumerate().rev() {
            let place = format_args!("done[{index}].before");
            copy.restore(done.before.clone()).map_err(|problem| problem.at(place))?;
        }
        Ok(copy)
    }

    /// Plays every command again on an unwound copy of `state`, unseen, and lets `watch` look
    /// after each.
    ///
    /// # Errors
    /// The first command that fails.
    pub fn replay(&self, state: &S, mut watch: impl FnMut(&C, &S)) -> Result<(), Problem> {
        let (mut copy, mut unseen) = (self.unwind(state)?, Bus::new());
        for command in self.commands() {
            transact(command, &mut copy, &mut unseen)?;
            watch(command, &copy);
        }
        Ok(())
    }
}

/// Executes a command whole or not at all, and gives what it changed.
#[track_caller]
fn transact<C, S>(command: &C, state: &mut S, bus: &mut Bus) -> Result<Option<S::Change>, Problem>
where
    C: Command<S> + ?Sized,
    S: Reversible,
{
    bus.xray(Pattern::Command, || format!("execute {command}"));
    state.begin();
    let result = command.execute(state, bus);
    match (result, state.commit()) {
        (Ok(()), change) => Ok(change),
        (Err(problem), None) => Err(problem),
        (Err(problem), Some(change)) => {
            bus.xray(Pattern::Command, || format!("{command} failed: the state restores itself"));
            state.restore(change).and(Err(problem))
        }
    }
}

#[cfg(test)]
mod tests;
