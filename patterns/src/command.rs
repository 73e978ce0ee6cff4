//! Command: actions as objects, and one [`History`] that executes, undoes, redoes and replays them.

mod calls;

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::observer::{Bus, Tracing};
use crate::support::Problem;
use crate::trace::{Call, Pattern, Reply, Traceable};

// ANCHOR: command
/// An action on a state `S`. It holds no reference to the state, and has no undo code.
pub trait Command<S>: Display + Traceable {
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
        let call = bus.enter(Pattern::Command, || self.called("execute").arg("command", &command));
        let result = transact(&*command, state, bus).map(|change| {
            if let Some(before) = change {
                self.done.push(Done { command, before });
                self.undone.clear();
            }
        });
        bus.leave(call, || self.returned(&result));
        result
    }

    /// Takes back the latest command that stands, and gives it.
    ///
    /// # Errors
    /// If there is none, or its change does not fit the state.
    #[track_caller]
    pub fn undo(&mut self, state: &mut S, bus: &mut Bus) -> Result<&C, Problem> {
        let call = bus.enter(Pattern::Command, || self.called("undo"));
        let result = match self.done.pop() {
            Some(Done { command, before }) => {
                restore(state, before, calls::UNDO, bus).map(|()| self.undone.push(command))
            }
            None => Err(nothing_to("undo")),
        };
        bus.leave(call, || self.returned(&result));
        // The x-ray had to see both stacks before the command could be lent out.
        result.and_then(|()| self.next_redo().ok_or_else(|| nothing_to("undo")))
    }
    // ANCHOR_END: history

    /// Executes again the command that was undone last.
    ///
    /// # Errors
    /// If there is none, or the command's own.
    #[track_caller]
    pub fn redo(&mut self, state: &mut S, bus: &mut Bus) -> Result<(), Problem> {
        let call = bus.enter(Pattern::Command, || self.called("redo"));
        let next = self.next_redo().ok_or_else(|| nothing_to("redo"));
        let result = next.and_then(|command| transact(command, state, bus)).map(|change| {
            if let (Some(command), Some(before)) = (self.undone.pop(), change) {
                self.done.push(Done { command, before });
            }
        });
        bus.leave(call, || self.returned(&result));
        result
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
        let called = || self.called("execute_for_good").arg("command", command);
        let call = bus.enter(Pattern::Command, called);
        let result = transact(command, state, bus).map(|change| {
            if change.is_some() {
                self.done.clear();
                self.undone.clear();
            }
        });
        bus.leave(call, || self.returned(&result));
        result
    }

    /// The commands that stand, oldest first.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &C> + ExactSizeIterator {
        self.done.iter().map(|done| &*done.command)
    }

    /// The commands that were undone, starting with the one that `redo` would execute.
    pub fn undone_commands(&self) -> impl Iterator<Item = &C> {
        self.undone.iter().rev().map(|command| &**command)
    }

    /// The command that `redo` would execute.
    pub fn next_redo(&self) -> Option<&C> {
        self.undone.last().map(|command| &**command)
    }

    fn called(&self, method: &'static str) -> Call {
        calls::history::<Self>(
            method,
            calls::stack(self.commands()),
            calls::stack(self.undone.iter()),
        )
    }

    fn returned(&self, result: &Result<(), Problem>) -> Reply {
        let (done, undone) = (calls::stack(self.commands()), calls::stack(self.undone.iter()));
        calls::outcome(result).state("done", done).state("undone", undone)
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
fn transact<C, S>(command: &C, state: &mut S, bus: &mut Bus) -> Result<Option<S::Change>, Problem>
where
    C: Command<S> + ?Sized,
    S: Reversible,
{
    state.begin();
    let call = calls::begun::<S>(move || calls::execute(command.concrete_type(), command), bus);
    let result = command.execute(state, bus);
    let change = state.commit();
    calls::committed::<S>(call, &result, change.as_ref(), bus);
    match (result, change) {
        (Ok(()), change) => Ok(change),
        (Err(problem), None) => Err(problem),
        (Err(problem), Some(change)) => {
            restore(state, change, calls::ROLLBACK, bus).and(Err(problem))
        }
    }
}

fn restore<S: Reversible>(
    state: &mut S,
    change: S::Change,
    why: &str,
    bus: &mut Bus,
) -> Result<(), Problem> {
    let call = bus.enter(Pattern::Command, || calls::restore::<S>(&change));
    let result = state.restore(change);
    bus.leave(call, || calls::outcome(&result).remark(why));
    result
}

fn nothing_to(verb: &str) -> Problem {
    Problem::new(format!("there is nothing to {verb}"))
}

#[cfg(test)]
mod tests;
