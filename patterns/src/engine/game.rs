//! The game interface. A game answers lines and emits events, and has no loop and no file.

use std::any::Any;

use super::abilities::Abilities;
use super::bests::Bests;
use super::context::Context;
use super::controls::Help;
use super::file_line::FileLine;
use super::next::Next;
use super::outcome::Outcome;
use crate::support::geometry::{Position, Size};
use crate::support::scene::Scene;
use crate::support::{Problem, Problems};

/// A game in progress. All that it needs to go on must be in its saved fields.
///
/// Give the `impl` a tag of its own: `#[typetag::serde(name = "mygame.state")]`.
#[typetag::serde]
pub trait Game: Any {
    /// Takes a line that is not one of the session's own words, and says what comes next.
    ///
    /// # Errors
    /// What is wrong with the line. A line that is not understood must change nothing.
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems>;

    /// The game's picture, with a grid no larger than `room`.
    fn scene(&self, room: Size) -> Scene;

    /// What can be typed. It serves `help` and completion.
    fn help(&self) -> Help;

    /// Where the game stands, in a few words for menus and the list of saves.
    fn status(&self) -> String;

    /// The name of the [offer](super::GameKind::offer) that starts a game such as this one. It is
    /// part of the game's name, so it must not change during play.
    fn offer(&self) -> Option<&'static str> {
        None
    }

    /// The prompt. Lines before the last are shown as a menu above it.
    fn prompt(&self) -> String {
        ">".into()
    }

    /// Answers `state`.
    fn show(&self, cx: &mut Context<'_>) {
        cx.show(|room| self.scene(room));
    }

    /// Called when the player comes to this game's prompt.
    fn enter(&self, cx: &mut Context<'_>) {
        self.show(cx);
    }

    /// Called when the player quits at this game's prompt.
    fn quit(&self, _cx: &mut Context<'_>) {}

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        false
    }

    /// Answers `undo`.
    ///
    /// # Errors
    /// If there is nothing to undo.
    fn undo(&mut self, _cx: &mut Context<'_>) -> Result<(), Problem> {
        Err(Problem::new("this game has no undo"))
    }

    /// Answers `redo`.
    ///
    /// # Errors
    /// If there is nothing to redo.
    fn redo(&mut self, _cx: &mut Context<'_>) -> Result<(), Problem> {
        Err(Problem::new("this game has no redo"))
    }

    /// Runs one cycle of a game that is [stepped](super::GameKind::stepped).
    fn step(&mut self, _cx: &mut Context<'_>) {}

    /// Tells how a stepped game has gone, at its end or at the end of `--cycles`.
    /// Emit it at [`Summary`](crate::support::topic::Level::Summary) level, so that a quiet run shows it.
    fn summarise(&self, _cx: &mut Context<'_>) {}

    /// A stepped game's figures, for experiments.
    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    /// Takes one line of a file; see [`Next::Feed`] and [`reads`](super::GameKind::reads).
    ///
    /// # Errors
    /// What is wrong with the line. The session adds file and line, and goes on.
    fn feed(&mut self, line: &FileLine<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.play(line.text(), cx).map(drop)
    }

    /// The line that choosing the cell `at` of its grid stands for, on the page.
    fn line_for(&self, _at: Position) -> Option<String> {
        None
    }

    /// Its copy of the player's best scores, if it has use for them. The session keeps that up to
    /// date, and keeps what the game notes in it beside the saves. The copy is no part of the game:
    /// it is not saved, and decides only what is shown.
    fn bests(&mut self) -> Option<&mut Bests> {
        None
    }

    /// Returns the optional abilities that this game has. By default it has none.
    fn abilities(&self) -> Abilities<'_> {
        Abilities::default()
    }

    /// Checks a game that was just loaded or rewound, and rebuilds what is not saved. Saves get edited, so
    /// check all that `play` and `step` rely on.
    ///
    /// # Errors
    /// What is wrong, each problem placed [`at`](Problem::at) its field.
    fn resume(&mut self, _cx: &mut Context<'_>) -> Result<(), Problems> {
        Ok(())
    }
}
