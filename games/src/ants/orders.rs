//! What a queen answers in each cycle, under the trails rules.

use std::fmt::{self, Display};

use super::ids::HillId;
use super::measures::Food;
use super::report::{Report, Rival};
use super::room::Role;

/// From this cycle on, the usual queens march on equal terms, so that wars end.
pub(super) const LATE: u64 = 600;
/// They breed no warrior before they have so many foragers.
pub(super) const FIRST_FORAGERS: usize = 8;
/// They march with no fewer warriors.
pub(super) const SMALLEST_ARMY: usize = 10;

/// A queen's orders for one cycle. Any that make no sense are ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Orders {
    pub(super) foragers: u16,
    pub(super) warriors: u16,
    pub(super) reserve: Option<Food>,
    pub(super) march: Option<HillId>,
    pub(super) home_guard: usize,
}

impl Orders {
    /// Breeds toward that many `foragers` to that many `warriors`. The hill sees to its workers.
    pub fn breed(foragers: u16, warriors: u16) -> Self {
        Self { foragers, warriors, reserve: None, march: None, home_guard: 0 }
    }

    /// The orders of a queen who has only [shares](super::Temperament::share): 8 foragers first
    /// and then her mix, and a march once she has clearly more warriors than her nearest rival.
    pub fn usual(report: &Report<'_>) -> Self {
        let (foragers, warriors) = shares(report);
        let warriors = if report.foragers() < FIRST_FORAGERS { 0 } else { warriors };
        let rival = report.nearest();
        let lead = if report.cycle() < LATE { rival.warriors() / 2 } else { 0 };
        let is_ready = report.guards() >= (rival.warriors() + lead).max(SMALLEST_ARMY);
        Self::breed(foragers, warriors).march_if(is_ready, rival)
    }

    /// Spends no food on births that would leave less than this. Otherwise the hill keeps what
    /// it eats in 25 cycles.
    pub fn keep(self, food: u32) -> Self {
        Self { reserve: Some(Food(food)), ..self }
    }

    /// Sends the guards against `rival`, if she `is_ready`. Those who are already out march on.
    pub fn march_if(self, is_ready: bool, rival: Rival) -> Self {
        Self { march: is_ready.then_some(rival.census.hill).or(self.march), ..self }
    }

    /// Leaves that many `guards` at home when the others march.
    pub fn leaving(self, guards: usize) -> Self {
        Self { home_guard: guards, ..self }
    }
}

/// The queen's shares of foragers and of warriors, each summed over their castes.
pub(super) fn shares(report: &Report<'_>) -> (u16, u16) {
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
            (None, _) => Ok(()),
            (Some(hill), 0) => write!(f, " and march on {hill}"),
            (Some(hill), left) => write!(f, " and march on {hill}, leaving {left}"),
        }
    }
}
