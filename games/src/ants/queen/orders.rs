//! The output of a queen under the trails rules: her [`Orders`] for one cycle.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Position;

use super::report::{Party, Report, Rival};
use crate::ants::rooms::Role;
use crate::ants::units::{Food, HillId};

/// From this cycle on, queens march without needing a larger army, so that wars end.
pub(crate) const LATE_GAME_CYCLE: u64 = 600;
/// The number of foragers that a queen breeds before the first warrior.
pub(crate) const MIN_FORAGERS: usize = 8;
/// The minimum number of warriors for a march.
pub(crate) const MIN_ARMY: usize = 10;
/// The maximum number of moves in one cycle. With a fixed number, `Orders` can be `Copy`.
const MAX_MOVES: usize = 8;

/// An order for some warriors to go to a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Move {
    Send { guards: usize, to: Position },
    Redirect { from: Position, to: Position },
    Recall { from: Position },
}

impl Move {
    /// Returns the goal of the party that this order is for, or `None` if it is for the guards.
    pub fn party(self) -> Option<Position> {
        match self {
            Self::Send { .. } => None,
            Self::Redirect { from, .. } | Self::Recall { from } => Some(from),
        }
    }
}

/// A queen's orders for one cycle. The hill ignores any order that it cannot carry out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[must_use = "each method returns new orders, as in `orders = orders.keep(40)`"]
pub struct Orders {
    pub(crate) foragers: u16,
    pub(crate) warriors: u16,
    pub(crate) reserve: Option<Food>,
    pub(crate) march: Option<HillId>,
    pub(crate) home_guard: usize,
    pub(crate) gather: Option<Position>,
    pub(crate) moves: [Option<Move>; MAX_MOVES],
}

impl Orders {
    /// Creates orders to breed in this ratio. The hill breeds workers automatically.
    pub fn breed(foragers: u16, warriors: u16) -> Self {
        Self {
            foragers,
            warriors,
            reserve: None,
            march: None,
            home_guard: 0,
            gather: None,
            moves: [None; MAX_MOVES],
        }
    }

    /// Returns the default orders, which use only the queen's
    /// [shares](crate::ants::Temperament::share).
    ///
    /// The hill breeds 8 foragers first, and then follows the shares. It marches when it has
    /// clearly more warriors than its nearest rival.
    pub fn usual(report: &Report<'_>) -> Self {
        let (foragers, warriors) = shares(report);
        let warriors = if report.foragers() < MIN_FORAGERS { 0 } else { warriors };
        let rival = report.nearest();
        let lead = if report.cycle() < LATE_GAME_CYCLE { rival.warriors() / 2 } else { 0 };
        let is_ready = report.guards() >= (rival.warriors() + lead).max(MIN_ARMY);
        Self::breed(foragers, warriors).march_if(is_ready, rival)
    }

    /// Keeps this much food in reserve: births never use it. By default, the hill keeps what it
    /// eats in 25 cycles.
    pub fn keep(self, food: u32) -> Self {
        Self { reserve: Some(Food(food)), ..self }
    }

    /// Sends the guards to attack `rival` if `is_ready` is true. Warriors that are already marching
    /// keep their target.
    pub fn march_if(self, is_ready: bool, rival: Rival) -> Self {
        Self { march: is_ready.then_some(rival.census.hill).or(self.march), ..self }
    }

    /// Keeps this many `guards` at home when the others march.
    pub fn leaving(self, guards: usize) -> Self {
        Self { home_guard: guards, ..self }
    }

    /// Sends the foragers that leave the hill in this cycle straight to `place`.
    pub fn gather_at(self, place: Position) -> Self {
        Self { gather: Some(place), ..self }
    }

    /// Sends up to this many `guards` to `place`, where they join any party that is already there.
    ///
    /// They hold the place until they get another order, and fight every rival that they meet. If
    /// the place is a rival's hill, they attack it.
    ///
    /// Only the first 8 calls of `send`, `redirect` and `recall` count in one cycle.
    pub fn send(self, guards: usize, place: Position) -> Self {
        if guards == 0 { self } else { self.with(Move::Send { guards, to: place }) }
    }

    /// Like [`send`](Self::send), for one of the hill's parties. It replaces any earlier order for
    /// that party.
    pub fn redirect(self, party: Party, place: Position) -> Self {
        self.with(Move::Redirect { from: party.goal, to: place })
    }

    /// Calls one of the hill's parties home, even if it is marching on a hill.
    pub fn recall(self, party: Party) -> Self {
        self.with(Move::Recall { from: party.goal })
    }

    fn with(mut self, new: Move) -> Self {
        let is_replaced = |old: Move| old.party().is_some() && old.party() == new.party();
        if let Some(slot) = self.moves.iter_mut().find(|slot| slot.is_none_or(is_replaced)) {
            *slot = Some(new);
        }
        self
    }
}

/// Returns the total share of all forager castes and of all warrior castes.
pub(crate) fn shares(report: &Report<'_>) -> (u16, u16) {
    let of = |role| {
        let castes = report.castes().iter().filter(|caste| caste.role == role);
        castes.map(|caste| caste.share().get()).fold(0, u16::saturating_add)
    };
    (of(Role::Forager), of(Role::Warrior))
}

impl Display for Orders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "breed {}:{}", self.foragers, self.warriors)?;
        if let Some(Food(reserve)) = self.reserve {
            write!(f, " and keep {reserve}")?;
        }
        match (self.march, self.home_guard) {
            (None, _) => {}
            (Some(hill), 0) => write!(f, " and attack hill {hill}")?,
            (Some(hill), left) => write!(f, " and attack hill {hill}, leaving {left}")?,
        }
        if let Some(place) = self.gather {
            write!(f, "; gather at {place}")?;
        }
        self.moves.iter().flatten().try_for_each(|order| match order {
            Move::Send { guards, to } => write!(f, "; send {guards} to {to}"),
            Move::Redirect { from, to } => write!(f, "; redirect from {from} to {to}"),
            Move::Recall { from } => write!(f, "; recall from {from}"),
        })
    }
}
