//! Composite: a [`Group`] of commands is a command itself, so groups nest and nobody need know.

mod calls;
mod limits;

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::ControlFlow;

use serde::{Deserialize, Deserializer, Serialize};

use crate::command::Command;
use crate::observer::{Bus, Tracing};
use crate::support::Problem;
use crate::trace::Pattern;

// ANCHOR: component
/// A command that can stand in a group. The defaults are those of a leaf, which has no parts.
pub trait Component<S>: Command<S> {
    /// Does its part, and says whether the groups around it go on.
    ///
    /// # Errors
    /// If it cannot be done. Then none of those groups is done either.
    fn play(&self, state: &mut S, bus: &mut Bus) -> Result<ControlFlow<()>, Problem> {
        self.execute(state, bus).map(ControlFlow::Continue)
    }

    /// How many leaves it plays, at most.
    fn leaves(&self) -> usize {
        1
    }

    /// How many groups lie around its deepest leaf.
    fn depth(&self) -> usize {
        0
    }
}

/// Components of type `C` that are played in turn on a state `S`, a number of times.
#[derive(Serialize)]
#[serde(bound = "C: Serialize")]
pub struct Group<C: ?Sized, S> {
    times: usize,
    parts: Vec<Box<C>>,
    #[serde(skip)]
    state: PhantomData<fn(&mut S)>,
}
// ANCHOR_END: component

// ANCHOR: group
impl<C: Component<S> + ?Sized, S> Component<S> for Group<C, S> {
    fn play(&self, state: &mut S, bus: &mut Bus) -> Result<ControlFlow<()>, Problem> {
        for part in self.sequence() {
            let call = bus.enter(Pattern::Composite, || calls::play::<Self, _, _>(part));
            let flow = part.play(state, bus);
            bus.leave(call, || calls::played(&flow));
            if flow?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn leaves(&self) -> usize {
        self.times.saturating_mul(self.parts.iter().map(|part| part.leaves()).sum())
    }

    fn depth(&self) -> usize {
        1 + self.parts.iter().map(|part| part.depth()).max().unwrap_or(0)
    }
}

impl<C: Component<S> + ?Sized, S> Command<S> for Group<C, S> {
    fn execute(&self, state: &mut S, bus: &mut Bus) -> Result<(), Problem> {
        self.play(state, bus).map(drop)
    }
}
// ANCHOR_END: group

impl<C: Component<S> + ?Sized, S> Group<C, S> {
    /// The most [leaves](Component::leaves) that a group may play.
    pub const MOST_LEAVES: usize = limits::MOST_LEAVES;

    /// A group that plays its `parts` that many `times`.
    ///
    /// # Errors
    /// If it would play nothing or too much, or is more than 8 deep.
    pub fn new(times: usize, parts: Vec<Box<C>>) -> Result<Self, Problem> {
        let group = Self { times, parts, state: PhantomData };
        limits::check(group.leaves(), group.depth()).map(|()| group)
    }

    /// Its own parts, in the order and as often as they are played.
    pub fn sequence(&self) -> impl Iterator<Item = &C> {
        (0..self.times).flat_map(|_| self.parts.iter().map(Box::as_ref))
    }
}

/// As in `2(R1 2(F))`.
impl<C: Display + ?Sized, S> Display for Group<C, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.parts.iter().map(ToString::to_string).collect();
        write!(f, "{}({})", self.times, parts.join(" "))
    }
}

/// A group from a save is held to the same limits.
impl<'de, C: Component<S> + ?Sized, S> Deserialize<'de> for Group<C, S>
where
    Box<C>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved<Part> {
            times: usize,
            parts: Vec<Part>,
        }
        let Saved { times, parts } = Saved::deserialize(from)?;
        Self::new(times, parts).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests;
