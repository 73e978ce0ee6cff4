//! The history of a game. Every change to a game is an `Action`. Play is deterministic, so the
//! recorded actions can be replayed to rewind a game, follow a link, find calls, or recover after a
//! panic.

pub mod link;
mod recording;
pub mod recovery;
mod replay;

use std::borrow::Cow;

use tiltyard_patterns::engine::{Environment, FileProgress, GameInstance};
use tiltyard_patterns::memento::ByteSize;
use tiltyard_patterns::{Context, Game, Next, Problem, Problems};

pub use self::recording::{Moment, PastEvent, Playthrough};
pub(crate) use self::recording::{Recording, Recordings};
pub(crate) use self::replay::{GameCopy, Replay};

/// The largest number that `undo` and `redo` accept.
pub(crate) const MAX_REPEATS: u32 = 1_000_000;

/// A change to a game, as a value that can be recorded and replayed. Every action except `Step` is
/// also called an input.
#[derive(Clone)]
pub(crate) enum Action<'a> {
    /// Runs one cycle.
    Step,
    /// Plays a typed line.
    Play(Cow<'a, str>),
    /// Plays a line of a file.
    Feed(Cow<'a, FileProgress>, Cow<'a, str>),
    Undo(u32),
    Redo(u32),
}

impl Action<'_> {
    #[inline]
    pub fn apply(&self, game: &mut GameInstance, env: &mut Environment) -> Result<Next, Problems> {
        match self {
            Self::Play(line) => return game.with_context(env, |game, cx| game.play(line, cx)),
            Self::Step => game.step(env),
            Self::Feed(reading, text) => {
                game.with_context(env, |game, cx| game.feed(&reading.line(text), cx))?;
            }
            Self::Undo(times) => repeat(Game::undo, *times, game, env)?,
            Self::Redo(times) => repeat(Game::redo, *times, game, env)?,
        }
        Ok(Next::Ready)
    }

    pub fn into_owned(self) -> Action<'static> {
        match self {
            Self::Step => Action::Step,
            Self::Play(line) => Action::Play(line.into_owned().into()),
            Self::Feed(reading, text) => {
                Action::Feed(Cow::Owned(reading.into_owned()), text.into_owned().into())
            }
            Self::Undo(times) => Action::Undo(times),
            Self::Redo(times) => Action::Redo(times),
        }
    }
}

/// Calls `operation` up to `times` times, stopping at the first error. The game is shown only once.
fn repeat(
    operation: fn(&mut dyn Game, &mut Context<'_>) -> Result<(), Problem>,
    times: u32,
    game: &mut GameInstance,
    env: &mut Environment,
) -> Result<(), Problem> {
    if times == 1 {
        return game.with_context(env, operation);
    }
    let show = std::mem::replace(&mut env.show, |_, _| ());
    let first = game.with_context(env, operation);
    if first.is_ok() {
        _ = (1..times).try_for_each(|_| game.with_context(env, operation));
    }
    env.show = show;
    first.map(|()| game.with_context(env, |game, cx| game.show(cx)))
}

impl ByteSize for Action<'_> {
    fn bytes(&self) -> usize {
        let texts = match self {
            Self::Play(line) => line.len(),
            Self::Feed(reading, text) => reading.file.len() + text.len(),
            Self::Step | Self::Undo(_) | Self::Redo(_) => 0,
        };
        // The factor of two allows for spare capacity in the list and in the allocator.
        2 * size_of::<Self>() + texts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_a_file_line_includes_its_texts() {
        let reading =
            FileProgress { file: "w.txt".into(), line: 1, is_batch: true, messages_left: 0 };
        assert_eq!(
            Action::Feed(Cow::Owned(reading), "Status".into()).bytes(),
            Action::Step.bytes() + 11
        );
    }
}
