//! Acts: all that changes a game, as values that a timeline can keep and replay.

use std::borrow::Cow;

use tiltyard_patterns::engine::{InPlay, Reading, Stage};
use tiltyard_patterns::memento::Weight;
use tiltyard_patterns::{Context, Game, Next, Problem, Problems};

/// How many commands are undone or redone.
pub(super) type Times = u32;
pub(super) const MOST_TIMES: Times = 1_000_000;

#[derive(Clone)]
pub(super) enum Act<'a> {
    Step,
    Play(Cow<'a, str>),
    Feed(Cow<'a, Reading>, Cow<'a, str>),
    Undo(Times),
    Redo(Times),
}

impl Act<'_> {
    #[inline]
    pub fn on(&self, game: &mut InPlay, stage: &mut Stage) -> Result<Next, Problems> {
        match self {
            Self::Play(line) => return game.with(stage, |game, cx| game.play(line, cx)),
            Self::Step => game.step(stage),
            Self::Feed(reading, text) => {
                game.with(stage, |game, cx| game.feed(&reading.line(text), cx))?;
            }
            Self::Undo(times) => repeat(Game::undo, *times, game, stage)?,
            Self::Redo(times) => repeat(Game::redo, *times, game, stage)?,
        }
        Ok(Next::Ready)
    }

    pub fn into_owned(self) -> Act<'static> {
        match self {
            Self::Step => Act::Step,
            Self::Play(line) => Act::Play(line.into_owned().into()),
            Self::Feed(reading, text) => {
                Act::Feed(Cow::Owned(reading.into_owned()), text.into_owned().into())
            }
            Self::Undo(times) => Act::Undo(times),
            Self::Redo(times) => Act::Redo(times),
        }
    }
}

/// Does `once` that many `times`, or as often as it works. The game is shown only in the end.
fn repeat(
    once: fn(&mut dyn Game, &mut Context<'_>) -> Result<(), Problem>,
    times: Times,
    game: &mut InPlay,
    stage: &mut Stage,
) -> Result<(), Problem> {
    if times == 1 {
        return game.with(stage, once);
    }
    let show = std::mem::replace(&mut stage.show, |_, _| ());
    let first = game.with(stage, once);
    if first.is_ok() {
        _ = (1..times).try_for_each(|_| game.with(stage, once));
    }
    stage.show = show;
    first.map(|()| game.with(stage, |game, cx| game.show(cx)))
}

impl Weight for Act<'_> {
    fn bytes(&self) -> usize {
        let texts = match self {
            Self::Play(line) => line.len(),
            Self::Feed(reading, text) => reading.file.len() + text.len(),
            Self::Step | Self::Undo(_) | Self::Redo(_) => 0,
        };
        // Twice, for the room that a growing list and the allocator keep spare.
        2 * size_of::<Self>() + texts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_line_weighs_as_much_more_than_a_step_as_its_texts_are_long() {
        let reading = Reading { file: "w.txt".into(), line: 1, is_batch: true, messages_left: 0 };
        assert_eq!(Act::Feed(Cow::Owned(reading), "Status".into()).bytes(), Act::Step.bytes() + 11);
    }
}
