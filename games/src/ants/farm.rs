//! The farm's state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Context, Count, Dice, Extension, Seed};

use super::ant::Warrior;
use super::crowd::Seat;
use super::hill::Hill;
use super::ids::{AntId, HillId};
use super::meadow::Meadow;
use super::settings::Settings;

/// How often one kind of contender took part, and how often it won.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub tried: Count,
    pub won: Count,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Farm {
    pub seed: Seed,
    #[serde(rename = "rules")]
    pub settings: Settings,
    pub cycle: Count,
    pub steps: Count,
    pub last_ant: AntId,
    pub dice: Dice,
    /// For each perk, its duels as a warrior's only perk against a plain warrior. Veterans wear
    /// every perk and win nearly always, so their duels would say nothing about any one.
    pub perks: BTreeMap<String, Score>,
    pub hills: Vec<Hill>,
    pub meadow: Meadow,
    /// The hills that stood when the latest cycle ended, so that fallen ones cost no time.
    #[serde(skip)]
    pub standing: Vec<HillId>,
    /// The temperaments that a queen could have drawn.
    #[serde(skip)]
    pub temperaments: Vec<String>,
    /// Whether the queens were named and not drawn. Only a new farm is asked.
    #[serde(skip)]
    pub were_queens_named: bool,
}

impl Farm {
    pub fn has_ended(&self) -> bool {
        self.standing.len() <= 1
    }

    pub fn winner(&self) -> Option<&Hill> {
        match self.standing[..] {
            [last] => Some(&self.hills[last]),
            _ => None,
        }
    }

    #[inline]
    pub fn warrior(&self, seat: Seat) -> &Warrior {
        &self.hills[seat.hill].warriors[seat.index]
    }

    pub fn standing_hills(&self) -> impl Iterator<Item = &Hill> + Clone {
        self.standing.iter().map(|&id| &self.hills[id])
    }
}

pub(super) fn names<T: Extension>(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<T>().iter().map(|kind| kind.name().to_owned()).collect()
}
