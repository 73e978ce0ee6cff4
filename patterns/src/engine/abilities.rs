//! Optional abilities of a game. Each is a small trait that enables one feature of the
//! terminal or the web page.

use serde::Serialize;

use super::controls::Key;
use super::game::{Context, Game};
use crate::support::Problem;
use crate::support::geometry::{Position, Size};
use crate::support::scene::{Gauge, MIN_GRID_SIZE, Part, Scene, Table, Tint};

/// The abilities that a game has.
///
/// Implement a trait for your game, and then name it in [`Game::abilities`], as in
/// `Abilities { keyboard: Some(self), ..Abilities::default() }`.
#[derive(Default, Clone, Copy)]
pub struct Abilities<'a> {
    /// The game can be played with single keys.
    pub keyboard: Option<&'a dyn KeyControls>,
    /// The player can select things in the game's picture.
    pub inspector: Option<&'a dyn Inspector>,
    /// The game has a table of its current figures.
    pub figures: Option<&'a dyn FigureTable>,
    /// The game can parse a line of a file without running it.
    pub file_grammar: Option<&'a dyn FileGrammar>,
    /// The game has a special picture for the web page.
    pub page_view: Option<&'a dyn PageView>,
    /// The game can compute the odds of a duel.
    pub duel_odds: Option<&'a dyn DuelOdds>,
}

/// Single-key controls, for the full screen and the web page.
pub trait KeyControls {
    /// Returns the keys that can be pressed now.
    fn keys(&self) -> Vec<Key>;

    /// Returns every key that the web page should have a button for. The button of a key that is
    /// not in [`keys`](Self::keys) is disabled, so that the other buttons do not move.
    fn layout(&self) -> Vec<Key> {
        self.keys()
    }

    /// Returns a picture of what `line` would do. If there is one, the player must confirm the key.
    fn preview(&self, _line: &str, _room: Size) -> Option<Scene> {
        None
    }
}

/// Lets the player select things on the scene's grid or map, and see their details.
pub trait Inspector {
    /// Returns what can be selected, the most important first. Each item has its cell, and a name
    /// that stays the same when it moves.
    fn targets(&self) -> Box<dyn Iterator<Item = (Position, String)> + '_>;

    /// Returns the cell and the details of the target called `name`, or `None` if it is gone.
    fn details(&self, name: &str) -> Option<(Position, Scene)>;
}

/// A game's current figures, for `--series` and `--check`.
pub trait FigureTable {
    /// Returns the figures. The heading must be the same in every cycle. `--series` adds the
    /// columns `seed` and `cycle` unless the table has them.
    fn figures(&self) -> Table;
}

/// The grammar of the files that a game reads, for `--check`.
pub trait FileGrammar {
    /// Parses `line` without running it, and returns its commands as text. Comments are left out.
    ///
    /// # Errors
    /// If the line cannot be parsed.
    fn commands_in(&self, line: &str, cx: &mut Context<'_>) -> Result<Vec<String>, Problem>;

    /// Returns every [case](crate::observer::Event::case) that a thorough test file would reach.
    fn cases(&self) -> &'static [&'static str];
}

/// What a game shows on the web page, which has pixels and a mouse pointer.
pub trait PageView {
    /// Returns the picture that the page shows instead of [`Game::scene`].
    fn page_scene(&self, room: Size) -> Scene;

    /// Returns how much of the game the player has completed, for the list of games.
    fn completion(&self) -> Option<Completion> {
        None
    }
}

/// How much of a game is complete, as in "3 of 28 puzzles at par".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Completion {
    /// The number of parts that are complete.
    pub done: usize,
    /// The number of all parts.
    pub total: usize,
    /// What is counted, such as `puzzles at par`.
    pub what: &'static str,
}

/// The odds of a duel, for a game that declares [duels](super::GameKind::duel_simulator).
pub trait DuelOdds {
    /// Returns how often the first stack of layers wins.
    ///
    /// # Errors
    /// If a stack is invalid.
    fn odds(&self, stacks: [&[&str]; 2], cx: &mut Context<'_>) -> Result<WinRate, Problem>;
}

/// The result of many simulated duels.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WinRate {
    /// The percentage of the duels that the first stack won.
    pub percent: f64,
    /// The margin of error of `percent`, at 95% confidence.
    pub margin: f64,
    /// The command that plays these duels.
    pub line: String,
}

/// Hosts call these methods. Each has a sensible result for a game that lacks the ability.
impl dyn Game {
    /// See [`KeyControls::keys`].
    pub fn keys(&self) -> Vec<Key> {
        self.abilities().keyboard.map(KeyControls::keys).unwrap_or_default()
    }

    /// See [`KeyControls::preview`].
    pub fn preview(&self, line: &str, room: Size) -> Option<Scene> {
        self.abilities().keyboard?.preview(line, room)
    }

    /// See [`Inspector::targets`].
    pub fn targets(&self) -> impl Iterator<Item = (Position, String)> {
        self.abilities().inspector.into_iter().flat_map(Inspector::targets)
    }

    /// See [`Inspector::details`].
    pub fn details(&self, name: &str) -> Option<(Position, Scene)> {
        self.abilities().inspector?.details(name)
    }

    /// See [`FigureTable::figures`]. By default the table lists the gauges of the game's scene.
    pub fn figures(&self) -> Table {
        if let Some(game) = self.abilities().figures {
            return game.figures();
        }
        let mut table = Table::new(["gauge", "mark", "value"]);
        for Gauge { what, style: (mark, _), value } in Part::gauges(&self.scene(MIN_GRID_SIZE)) {
            table.row(Tint::Plain, [what.into(), mark.to_string(), value.to_string()]);
        }
        table
    }
}
