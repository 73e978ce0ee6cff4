//! The state that the knight's commands act on. It records its own changes, so all can be undone.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Problem, Reversible, Seed, Size};

use super::attack::Attack;
use super::board::{Board, Field, LARGEST, Pose};
use super::coins::Coins;
use super::events::{LevelCleared, LevelStarted};
use super::generator::{Difficulty, SMALLEST, generate};
use super::solver::{self, Answer};

/// Where the boards come from.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Levels {
    Generated { seed: Seed, difficulty: Difficulty },
    Given(Box<Field>),
}

impl Levels {
    pub fn seed(&self) -> Option<Seed> {
        match self {
            Self::Generated { seed, .. } => Some(*seed),
            Self::Given(_) => None,
        }
    }

    /// The level of `size` as it starts.
    pub fn opening(&self, size: Size) -> Field {
        match self {
            Self::Generated { seed, difficulty } => generate(*seed, *difficulty, size),
            Self::Given(field) => (**field).clone(),
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spent {
    pub level: Coins,
    pub game: Coins,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Quest {
    pub levels: Levels,
    pub field: Field,
    pub spent: Spent,
    /// The attacks that the game was started with.
    #[serde(skip)]
    pub arsenal: Vec<Attack>,
    #[serde(skip)]
    at_begin: Option<(Field, Spent)>,
    /// Each takes a search, so it is found when first wanted.
    #[serde(skip)]
    pars: [OnceCell<Option<Par>>; rank(LARGEST) + 1],
}

/// A number that grows from each level to the next.
const fn rank(level: Size) -> usize {
    (level.rows() + level.columns()) as usize
}

/// What the solver pays for a level.
#[derive(Debug, Clone, Copy)]
pub(super) struct Par {
    pub cost: Coins,
    pub is_proved: bool,
}

impl Quest {
    pub fn new(levels: Levels, size: Size, arsenal: Vec<Attack>) -> Self {
        Self {
            field: levels.opening(size),
            levels,
            spent: Spent::default(),
            arsenal,
            at_begin: None,
            pars: Default::default(),
        }
    }

    /// With this one board as the whole game.
    pub fn on(field: Field, arsenal: Vec<Attack>) -> Self {
        let size = field.board.size();
        Self::new(Levels::Given(field.into()), size, arsenal)
    }

    pub fn attack(&self, letter: char) -> Option<&Attack> {
        self.arsenal.iter().find(|attack| attack.letter() == letter)
    }

    /// Only the last board stays cleared; any other gives way to the next at once.
    pub fn is_won(&self) -> bool {
        self.field.board.is_cleared()
    }

    /// Whether the level that was being played, on a board of this `size`, is behind him.
    pub fn has_cleared(&self, size: Size) -> bool {
        self.is_won() || self.field.board.size() != size
    }

    /// The par of the level of this `size`, unless no way through it is found.
    pub fn par(&self, size: Size) -> Option<Par> {
        *self.pars[rank(size)].get_or_init(|| {
            let Answer { best, is_proved } =
                solver::solve(&self.levels.opening(size), &self.arsenal, &[]);
            Some(Par { cost: best?.cost, is_proved })
        })
    }

    /// That par, or else what he has `paid` for the level.
    pub fn par_or(&self, size: Size, paid: Coins) -> Coins {
        self.par(size).map_or(paid, |par| par.cost)
    }

    pub fn pay(&mut self, price: Coins) {
        self.spent.level += price;
        self.spent.game += price;
    }

    pub fn announce_level(&self, bus: &mut Bus) {
        let board = &self.field.board;
        bus.emit(|| LevelStarted { size: board.size(), enemies: board.enemies().count() });
    }

    /// Tells what the cleared level cost, and goes on to the next one if there is one.
    pub fn end_level(&mut self, bus: &mut Bus) {
        let (size, cost) = (self.field.board.size(), self.spent.level);
        bus.emit(|| LevelCleared {
            size,
            cost,
            par: self.par_or(size, cost),
            passing: (!self.is_last_level()).then_some(&self.field),
        });
        if !self.is_last_level() {
            self.field = self.levels.opening(Size::new(size.rows() + 1, size.columns() + 1));
            self.spent.level = Coins::default();
            self.announce_level(bus);
        }
    }

    /// Checks a state that came from a save.
    pub fn check(&self) -> Result<(), Problem> {
        self.field.check().map_err(|problem| problem.at("field"))?;
        let size = self.field.board.size();
        let fits = match &self.levels {
            Levels::Generated { .. } => {
                size.rows() >= SMALLEST.rows() && size.columns() >= SMALLEST.columns()
            }
            Levels::Given(opening) => {
                opening.check().map_err(|problem| problem.at("levels.given"))?;
                size == opening.board.size()
            }
        };
        if !fits {
            Err(Problem::new(format!("no level of this game is {size}")).at("field.board"))
        } else if self.is_won() && !self.is_last_level() {
            Err(Problem::new("has no enemy").at("field.board"))
        } else if self.spent.level > self.spent.game {
            Err(Problem::new("more for the level than for the game").at("spent"))
        } else {
            Ok(())
        }
    }

    fn is_last_level(&self) -> bool {
        matches!(self.levels, Levels::Given(_)) || self.field.board.size() == LARGEST
    }
}

/// How things stood before a command. Most commands leave the board alone, and do not keep it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Before {
    knight: Pose,
    spent: Spent,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Box<Board>>,
}

impl Reversible for Quest {
    type Change = Before;

    fn begin(&mut self) {
        self.at_begin = Some((self.field.clone(), self.spent));
    }

    fn commit(&mut self) -> Option<Before> {
        let (field, spent) = self.at_begin.take()?;
        let has_changed = field != self.field || spent != self.spent;
        let board = (field.board != self.field.board).then(|| Box::new(field.board));
        has_changed.then_some(Before { knight: field.knight, spent, board })
    }

    fn restore(&mut self, before: Before) -> Result<(), Problem> {
        (self.field.knight, self.spent) = (before.knight, before.spent);
        if let Some(board) = before.board {
            self.field.board = *board;
        }
        self.check()
    }
}
