//! The [`Game`] trait, and the types that its methods receive and return.
//!
//! A game handles lines and emits events. It has no loop of its own, and opens no files.

use std::any::Any;
use std::path::PathBuf;
use std::str::FromStr;

use super::abilities::Abilities;
use super::controls::Help;
use super::results::{Outcome, PersonalBests};
use crate::factory::Catalogue;
use crate::observer::{Bus, Event};
use crate::plugin::{Extension, Registry};
use crate::support::geometry::{Position, Size};
use crate::support::number::number_in;
use crate::support::scene::Scene;
use crate::support::{Problem, Problems, text};

/// A game in progress. Its saved fields must contain everything that it needs to continue.
///
/// The `impl` needs a unique save tag: `#[typetag::serde(name = "mygame.state")]`.
#[typetag::serde]
pub trait Game: Any {
    /// Handles a line that is not a command of the session, and returns what should happen next.
    ///
    /// # Errors
    /// If the line is invalid. A line that is not understood must not change the game.
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems>;

    /// Returns the game's picture. Its grid must be no larger than `room`.
    fn scene(&self, room: Size) -> Scene;

    /// Returns the game's commands, for `help` and for completion.
    fn help(&self) -> Help;

    /// Returns the game's progress in a few words, for menus and the list of saves.
    fn status(&self) -> String;

    /// Returns the name of the [variant](super::GameKind::variant) that this game is, if any. It is
    /// part of the game's name, so it must not change during play.
    fn variant(&self) -> Option<&'static str> {
        None
    }

    /// Returns the prompt. Any lines before the last are shown above it as a menu.
    fn prompt(&self) -> String {
        ">".into()
    }

    /// Handles the command `state`. By default it shows the scene.
    fn show(&self, cx: &mut Context<'_>) {
        cx.show(|room| self.scene(room));
    }

    /// Called when the player arrives at this game's prompt.
    fn enter(&self, cx: &mut Context<'_>) {
        self.show(cx);
    }

    /// Called when the player quits at this game's prompt.
    fn quit(&self, _cx: &mut Context<'_>) {}

    /// Returns whether the game has ended.
    fn is_over(&self) -> bool {
        false
    }

    /// Handles the command `undo`.
    ///
    /// # Errors
    /// If there is nothing to undo.
    fn undo(&mut self, _cx: &mut Context<'_>) -> Result<(), Problem> {
        Err(Problem::new("this game has no undo"))
    }

    /// Handles the command `redo`.
    ///
    /// # Errors
    /// If there is nothing to redo.
    fn redo(&mut self, _cx: &mut Context<'_>) -> Result<(), Problem> {
        Err(Problem::new("this game has no redo"))
    }

    /// Runs one cycle of a game that is [stepped](super::GameKind::stepped).
    fn step(&mut self, _cx: &mut Context<'_>) {}

    /// Emits a summary of a stepped game, when it ends or when `--cycles` is reached. Use the level
    /// [`Summary`](crate::Level::Summary), so that a quiet run shows it.
    fn summarise(&self, _cx: &mut Context<'_>) {}

    /// Returns the results of a stepped game, for experiments.
    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    /// Handles one line of a file. See [`Next::Feed`] and
    /// [`GameKind::reads`](super::GameKind::reads).
    ///
    /// # Errors
    /// If the line is invalid. The session adds the file name and line number, and continues.
    fn feed(&mut self, line: &FileLine<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.play(line.text(), cx).map(drop)
    }

    /// Returns the line to enter when the player clicks the cell `at` on the web page.
    fn line_for(&self, _at: Position) -> Option<String> {
        None
    }

    /// Returns the game's copy of the player's best scores, if it uses them.
    ///
    /// The session updates this copy, and stores new scores next to the saves. The copy is not part
    /// of the game's state: it must not be saved, and may only affect what is shown.
    fn best_scores(&mut self) -> Option<&mut PersonalBests> {
        None
    }

    /// Returns the optional abilities that this game has. By default it has none.
    fn abilities(&self) -> Abilities<'_> {
        Abilities::default()
    }

    /// Validates a game that was just loaded or rewound, and rebuilds any fields that are not
    /// saved. Players edit saves, so check everything that `play` and `step` rely on.
    ///
    /// # Errors
    /// If the state is invalid. Name the field of each error with [`Problem::at`].
    fn resume(&mut self, _cx: &mut Context<'_>) -> Result<(), Problems> {
        Ok(())
    }
}

/// What the session should do after a game has handled a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Prompt for another line.
    Ready,
    /// Ask this question. The game then receives the same line again, with the answer appended.
    Ask(String),
    /// Call [`step`](Game::step) this many times.
    Run(Cycles),
    /// Call [`feed`](Game::feed) with each line of this file.
    Feed(PathBuf),
    /// Leave the prompt, because the game has ended.
    Over,
}

/// The number of cycles to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cycles {
    /// This many cycles, unless the game ends first.
    UpTo(u64),
    /// Until the game ends.
    All,
}

impl FromStr for Cycles {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        if word.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let number = number_in(word, 0..=u64::MAX);
        number.map(Self::UpTo).map_err(|problem| Problem::new(format!("{problem}, or 'all'")))
    }
}

/// A line of a file, as [`Game::feed`] receives it.
#[derive(Debug, Clone, Copy)]
pub struct FileLine<'a> {
    text: &'a str,
    progress: &'a FileProgress,
}

/// The session's progress through a file.
#[derive(Debug, Clone, Default)]
pub struct FileProgress {
    /// The file's name.
    pub file: String,
    /// The number of the current line, starting at 1.
    pub line: u64,
    /// Whether the file was named on the command line.
    pub is_batch: bool,
    /// The number of further errors that will be shown.
    pub messages_left: usize,
}

impl FileProgress {
    /// Returns the current line, with `text` as its contents.
    pub fn line<'a>(&'a self, text: &'a str) -> FileLine<'a> {
        FileLine { text: text.trim_matches(text::is_space), progress: self }
    }
}

impl<'a> FileLine<'a> {
    /// Returns the decoded line, without the white space around it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Returns the file's name.
    pub fn file(&self) -> &'a str {
        &self.progress.file
    }

    /// Returns the line's number, starting at 1.
    pub fn number(&self) -> u64 {
        self.progress.line
    }

    /// Returns whether the file was named on the command line. If so, nobody can type `undo`.
    pub fn is_batch(&self) -> bool {
        self.progress.is_batch
    }

    /// Returns the number of further errors that will be shown. The rest are only counted, so their
    /// messages need no expensive suggestions.
    pub fn messages_left(&self) -> usize {
        self.progress.messages_left
    }
}

/// A function that draws a picture. Its argument is the maximum size of a grid.
pub type DrawFn<'a> = &'a dyn Fn(Size) -> Scene;

/// The environment in which games run: a bus, and the host's function for showing pictures.
pub struct Environment {
    /// The bus.
    pub bus: Bus,
    /// Emits a picture.
    pub show: fn(&mut Bus, DrawFn<'_>),
    /// The contender whose code is running. After a panic, it identifies the one that panicked.
    pub contender: Option<&'static str>,
}

impl Environment {
    /// Creates an environment with no observers, which produces no output.
    pub fn silent() -> Self {
        Self { bus: Bus::new(), show: |_, _| (), contender: None }
    }

    /// Returns the context for a game that runs here with the extensions in `content`.
    pub fn context<'a>(&'a mut self, content: &'a Registry) -> Context<'a> {
        Context { env: self, content }
    }
}

/// What a game can use while it runs: the bus, and the extensions that it was started with.
pub struct Context<'a> {
    env: &'a mut Environment,
    content: &'a Registry,
}

impl<'a> Context<'a> {
    /// Returns the bus.
    pub fn bus(&mut self) -> &mut Bus {
        &mut self.env.bus
    }

    /// Returns the game's extensions of type `T`. [`Extension::GAME`] must name this game.
    pub fn catalogue<T: Extension>(&self) -> Catalogue<'a, T> {
        const { assert!(T::GAME.is_some(), "a game sees only extensions whose GAME names it") };
        self.content.catalogue()
    }

    /// Emits an event. See [`Bus::emit`].
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        self.env.bus.emit(event);
    }

    /// Runs `call`, which calls the code of one of the game's
    /// [contenders](super::GameKind::tournament). If it panics in an experiment, that contender
    /// forfeits the game.
    pub fn on_behalf_of<T>(
        &mut self,
        contender: &'static str,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let previous = self.env.contender.replace(contender);
        let result = call(self);
        self.env.contender = previous;
        result
    }

    /// Shows a picture. Each display that wants it calls `draw` with the space that it has.
    pub fn show(&mut self, draw: impl Fn(Size) -> Scene) {
        (self.env.show)(&mut self.env.bus, &draw);
    }
}
