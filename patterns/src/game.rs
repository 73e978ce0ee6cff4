//! The game interface. A game answers lines and emits events; the shell owns every loop and file.

mod controls;
mod kind;
mod outcome;
mod setting;

use std::any::Any;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::Serialize;

pub use controls::{Help, HelpSpec, Key, KeySpec, Press};
pub use kind::{GameKind, KindSpec, start};
pub use outcome::{Outcome, OutcomeSpec, Tally};
pub use setting::{Asked, Setting, SettingSpec, Setup, Takes, Values};

use crate::builder::{Problem, Problems};
use crate::factory::Catalogue;
use crate::geometry::Size;
use crate::observer::{Bus, Event, Level, Topic};
use crate::plugin::{Extension, Registry};
use crate::scene::Scene;
use crate::text;

/// A game in progress. All that it needs to go on must be in its saved fields.
///
/// Give the `impl` a tag of its own: `#[typetag::serde(name = "mygame.state")]`.
#[typetag::serde]
pub trait Game: Any {
    /// Takes a line that is not one of the shell's own words, and says what comes next.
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

    /// Runs one cycle of a game that is [`GameKind::stepped`].
    fn step(&mut self, _cx: &mut Context<'_>) {}

    /// Tells how a stepped game has gone, at its end or at the end of `--cycles`.
    /// Emit it at [`Level::Summary`], so that a quiet run shows it.
    fn summarise(&self, _cx: &mut Context<'_>) {}

    /// A stepped game's figures, for experiments.
    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    /// Takes one line of a file; see [`Next::Feed`] and [`GameKind::reads`].
    ///
    /// # Errors
    /// What is wrong with the line. The shell adds file and line, and goes on.
    fn feed(&mut self, line: &FileLine<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.play(line.text, cx).map(drop)
    }

    /// The keys that the full screen offers just now.
    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    /// A picture of what `line` would do. With one, a key waits to be confirmed.
    fn preview(&self, _line: &str, _room: Size) -> Option<Scene> {
        None
    }

    /// Checks a game that was just loaded, and rebuilds what is not saved. Saves get edited, so
    /// check all that `play` and `step` rely on.
    ///
    /// # Errors
    /// What is wrong, each problem placed [`at`](Problem::at) its field.
    fn resume(&mut self, _cx: &mut Context<'_>) -> Result<(), Problems> {
        Ok(())
    }
}

/// What a game wants the shell to do after a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Prompt for another line.
    Ready,
    /// Ask this question. The game then gets the same line again, with the answer at its end.
    Ask(String),
    /// Call [`Game::step`] this often.
    Run(Cycles),
    /// Call [`Game::feed`] with each line of this file.
    Feed(PathBuf),
    /// Leave the prompt: the game has ended.
    Over,
}

/// How long to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cycles {
    /// This many cycles, unless the game ends first.
    UpTo(u64),
    /// To the end.
    All,
}

impl FromStr for Cycles {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        if word.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let number = crate::number::number_in(word, 0..=u64::MAX);
        number.map(Self::UpTo).map_err(|problem| Problem::new(format!("{problem}, or 'all'")))
    }
}

/// What a game may use while it runs: the bus, and the content that it was started with.
pub struct Context<'a> {
    bus: &'a mut Bus,
    content: &'a Registry,
}

/// A context for driving a game by hand.
pub fn context<'a>(bus: &'a mut Bus, content: &'a Registry) -> Context<'a> {
    Context { bus, content }
}

impl<'a> Context<'a> {
    /// The bus.
    #[inline]
    pub fn bus(&mut self) -> &mut Bus {
        self.bus
    }

    /// The game's content of type `T`, whose [`Extension::GAME`] must name this game.
    #[inline]
    pub fn catalogue<T: Extension>(&self) -> Catalogue<'a, T> {
        const { assert!(T::GAME.is_some(), "a game sees only extensions whose GAME names it") };
        self.content.catalogue()
    }

    /// Short for [`Bus::emit`].
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        self.bus.emit(event);
    }

    /// Shows a picture. Each display that wants it calls `draw` with the room that it has.
    pub fn show(&mut self, draw: impl Fn(Size) -> Scene) {
        self.bus.emit(|| Picture { draw: &draw });
    }
}

/// The topic of the event that [`Context::show`] emits.
pub const PICTURE: Topic = Topic::new("shell::picture", Level::Info);

#[derive(Serialize)]
struct Picture<'a> {
    #[serde(skip)]
    draw: &'a dyn Fn(Size) -> Scene,
}

impl Event for Picture<'_> {
    const TOPIC: Topic = PICTURE;

    fn scene(&self, room: Size) -> Option<Scene> {
        Some((self.draw)(room))
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a picture")
    }
}

/// A line of a file, on its way to [`Game::feed`].
#[derive(Debug, Clone, Copy)]
pub struct FileLine<'a> {
    text: &'a str,
    reading: &'a Reading,
}

/// How far the shell has come in a file.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// The file's name.
    pub file: String,
    /// The number of the current line, from 1.
    pub line: u64,
    /// Whether the file was named on the command line.
    pub is_batch: bool,
    /// How many more problems will be shown.
    pub messages_left: usize,
}

impl Reading {
    /// The current line, which reads `text`.
    pub fn line<'a>(&'a self, text: &'a str) -> FileLine<'a> {
        FileLine { text: text.trim_matches(text::is_space), reading: self }
    }
}

impl<'a> FileLine<'a> {
    /// The line, decoded and without the space around it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The file's name.
    pub fn file(&self) -> &'a str {
        &self.reading.file
    }

    /// The line's number, from 1.
    pub fn number(&self) -> u64 {
        self.reading.line
    }

    /// Whether the file was named on the command line, where nobody can type `undo`.
    pub fn is_batch(&self) -> bool {
        self.reading.is_batch
    }

    /// How many more problems will be shown. The rest are only counted, so need no polish.
    pub fn messages_left(&self) -> usize {
        self.reading.messages_left
    }
}

#[cfg(test)]
mod tests;
