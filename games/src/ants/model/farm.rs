//! The farm, which holds the whole state of a game, and its settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Context, Count, Dice, Extension, Percent, Seed};

use super::ant::Warrior;
use super::hill::Hill;
use crate::ants::meadow::{AntHandle, Meadow, Strength};
use crate::ants::units::{AntId, HillId};

/// The number of duels fought with one perk, and the number won.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub tried: Count,
    pub won: Count,
}

/// The whole state of one game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Farm {
    pub seed: Seed,
    #[serde(rename = "rules")]
    pub settings: Settings,
    pub cycle: Count,
    pub steps: Count,
    pub last_ant: AntId,
    pub dice: Dice,
    /// The score of each perk. A duel counts only if a warrior with just that perk fights a plain
    /// warrior. Veterans have every perk and nearly always win, so their duels say nothing about a
    /// single perk.
    pub perks: BTreeMap<String, Score>,
    pub hills: Vec<Hill>,
    pub meadow: Meadow,
    /// The hills that were standing at the end of the latest cycle. Loops use this list, so that
    /// destroyed hills cost no time.
    #[serde(skip)]
    pub standing: Vec<HillId>,
    /// The names of all the temperaments that were available.
    #[serde(skip)]
    pub temperaments: Vec<String>,
    /// Whether `--queens` chose the temperaments. It is not saved, because only new farms need it.
    #[serde(skip)]
    pub were_queens_named: bool,
}

impl Farm {
    /// Prepares the meadow to hold the ants and the scent of this many `hills`.
    pub fn prepare_meadow(&mut self, hills: usize) {
        let scent = self.settings.rules.scent().unwrap_or_default();
        self.meadow.prepare(hills, self.settings.max_ants, scent);
    }

    pub fn has_ended(&self) -> bool {
        self.standing.len() <= 1
    }

    pub fn winner(&self) -> Option<&Hill> {
        match self.standing[..] {
            [last] => Some(&self.hills[last]),
            _ => None,
        }
    }

    pub fn warrior(&self, handle: AntHandle) -> &Warrior {
        &self.hills[handle.hill].warriors[handle.index]
    }

    pub fn standing_hills(&self) -> impl Iterator<Item = &Hill> + Clone {
        self.standing.iter().map(|&id| &self.hills[id])
    }
}

pub(crate) fn extension_names<T: Extension>(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<T>().iter().map(|kind| kind.name().to_owned()).collect()
}

/// Which rule set the player chose, with the settings that only that rule set has.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuleChoice {
    #[default]
    Classic,
    Trails {
        scent: Strength,
    },
}

impl RuleChoice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Trails { .. } => "trails",
        }
    }

    /// Returns the name of the main menu's entry for these rules, if they have their own.
    pub fn variant(self) -> Option<&'static str> {
        (self != Self::Classic).then(|| self.name())
    }

    pub fn scent(self) -> Option<Strength> {
        match self {
            Self::Classic => None,
            Self::Trails { scent } => Some(scent),
        }
    }
}

/// The settings that are still needed after the hills have been founded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub max_ants: usize,
    pub food: usize,
    pub kill_odds: Percent,
    pub raid_odds: Percent,
    #[serde(rename = "set", default, skip_serializing_if = "crate::ants::is_default")]
    pub rules: RuleChoice,
}
