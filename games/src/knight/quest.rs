//! The quest: the state that moves change. It records its own changes, so any move can be undone.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Problem, Reversible, Seed, Size};

use super::board::attack::{self, Attack};
use super::board::coins::Coins;
use super::board::generator::{Difficulty, MIN_SIZE, generate};
use super::board::{Board, Field, MAX_SIZE, Pose};
use super::events::{LevelCleared, LevelStarted};
use super::solver::{self, Answer};

/// Where the boards come from.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Levels {
    Generated {
        seed: Seed,
        difficulty: Difficulty,
    },
    /// One board from a file or a puzzle, which is the whole game.
    Given(Box<Field>),
}

impl Levels {
    pub fn seed(&self) -> Option<Seed> {
        match self {
            Self::Generated { seed, .. } => Some(*seed),
            Self::Given(_) => None,
        }
    }

    pub fn initial_field(&self, size: Size) -> Field {
        match self {
            Self::Generated { seed, difficulty } => generate(*seed, *difficulty, size),
            Self::Given(field) => (**field).clone(),
        }
    }
}

/// The money spent on the current level, and on the whole game.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spent {
    pub level: Coins,
    pub game: Coins,
}

/// The current level and the money spent. Each level has a different size, which identifies it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quest {
    pub levels: Levels,
    pub field: Field,
    pub spent: Spent,
    /// The attacks that the game was started with.
    #[serde(skip)]
    pub attacks: Vec<Attack>,
    /// The state when the running command began.
    #[serde(skip)]
    at_begin: Option<(Field, Spent)>,
    /// The par of each level. It needs a search, so it is computed on first use.
    #[serde(skip)]
    pars: [OnceCell<Option<Par>>; level_index(MAX_SIZE) + 1],
}

/// Returns a number that increases from each level to the next.
const fn level_index(level: Size) -> usize {
    (level.rows() + level.columns()) as usize
}

/// The cost of the solver's solution for a level.
#[derive(Debug, Clone, Copy)]
pub struct Par {
    pub cost: Coins,
    pub is_proved: bool,
}

impl Quest {
    pub fn new(levels: Levels, size: Size, attacks: Vec<Attack>) -> Self {
        Self {
            field: levels.initial_field(size),
            levels,
            spent: Spent::default(),
            attacks,
            at_begin: None,
            pars: Default::default(),
        }
    }

    pub fn single_level(field: Field, attacks: Vec<Attack>) -> Self {
        let size = field.board.size();
        Self::new(Levels::Given(field.into()), size, attacks)
    }

    pub fn attack(&self, letter: char) -> Option<&Attack> {
        attack::with_letter(&self.attacks, letter)
    }

    /// Returns `true` if the last level is cleared. Any other cleared board is replaced at once.
    pub fn is_won(&self) -> bool {
        self.field.board.is_cleared()
    }

    /// Returns `true` if the level with this `size`, which the knight has reached, is cleared.
    pub fn has_cleared(&self, size: Size) -> bool {
        self.is_won() || self.field.board.size() != size
    }

    /// Returns the par of the level with this `size`, or `None` if the solver finds no solution.
    pub fn par(&self, size: Size) -> Option<Par> {
        *self.pars[level_index(size)].get_or_init(|| {
            let Answer { best, is_proved } =
                solver::solve(&self.levels.initial_field(size), &self.attacks, &[]);
            Some(Par { cost: best?.cost, is_proved })
        })
    }

    pub fn par_or(&self, size: Size, default: Coins) -> Coins {
        self.par(size).map_or(default, |par| par.cost)
    }

    pub fn pay(&mut self, cost: Coins) {
        self.spent.level += cost;
        self.spent.game += cost;
    }

    pub fn announce_level(&self, bus: &mut Bus) {
        let board = &self.field.board;
        bus.because(|| match self.levels {
            Levels::Generated { seed, difficulty } => {
                format!(
                    "The seed {seed} and the difficulty {difficulty} decide the board of each size."
                )
            }
            Levels::Given(_) => {
                "This board comes from a puzzle or a file, so it is always the same.".into()
            }
        });
        bus.emit(|| LevelStarted { size: board.size(), enemies: board.enemies().count() });
    }

    /// Emits the cost of the cleared level, and starts the next level if there is one.
    pub fn end_level(&mut self, bus: &mut Bus) {
        let (size, cost) = (self.field.board.size(), self.spent.level);
        bus.because(|| {
            let par = self.par_or(size, cost);
            format!(
                "The last enemy died after you had spent {cost}, and the solver's best plan costs \
                 {par}."
            )
        });
        bus.emit(|| LevelCleared {
            size,
            cost,
            par: self.par_or(size, cost),
            replaced_field: (!self.is_last_level()).then_some(&self.field),
        });
        if !self.is_last_level() {
            self.field = self.levels.initial_field(Size::new(size.rows() + 1, size.columns() + 1));
            self.spent.level = Coins::default();
            self.announce_level(bus);
        }
    }

    /// Checks that a state from a save is possible.
    pub fn validate(&self) -> Result<(), Problem> {
        self.field.validate().map_err(|problem| problem.at("field"))?;
        let size = self.field.board.size();
        let is_valid_size = match &self.levels {
            Levels::Generated { .. } => {
                size.rows() >= MIN_SIZE.rows() && size.columns() >= MIN_SIZE.columns()
            }
            Levels::Given(initial) => {
                initial.validate().map_err(|problem| problem.at("levels.given"))?;
                size == initial.board.size()
            }
        };
        if !is_valid_size {
            Err(Problem::new(format!("no level of this game is {size}")).at("field.board"))
        } else if self.is_won() && !self.is_last_level() {
            Err(Problem::new("has no enemy").at("field.board"))
        } else if self.spent.level > self.spent.game {
            Err(Problem::new("is higher for the level than for the game").at("spent"))
        } else {
            Ok(())
        }
    }

    /// Returns the number of levels that are not cleared yet, including the current one.
    pub fn levels_left(&self) -> usize {
        let size = self.field.board.size();
        let later = (MAX_SIZE.rows() - size.rows()).max(MAX_SIZE.columns() - size.columns());
        usize::from(!self.is_won()) + if self.is_last_level() { 0 } else { later.into() }
    }

    fn is_last_level(&self) -> bool {
        matches!(self.levels, Levels::Given(_)) || self.field.board.size() == MAX_SIZE
    }
}

/// The state before a command, which is what undo restores.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PreviousState {
    knight: Pose,
    spent: Spent,
    /// `None` if the command did not change the board, which is the usual case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Box<Board>>,
}

impl Reversible for Quest {
    type Change = PreviousState;

    fn begin(&mut self) {
        self.at_begin = Some((self.field.clone(), self.spent));
    }

    fn commit(&mut self) -> Option<PreviousState> {
        let (field, spent) = self.at_begin.take()?;
        let has_changed = field != self.field || spent != self.spent;
        let board = (field.board != self.field.board).then(|| Box::new(field.board));
        has_changed.then_some(PreviousState { knight: field.knight, spent, board })
    }

    fn restore(&mut self, before: PreviousState) -> Result<(), Problem> {
        (self.field.knight, self.spent) = (before.knight, before.spent);
        if let Some(board) = before.board {
            self.field.board = *board;
        }
        self.validate()
    }
}
