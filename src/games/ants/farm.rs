//! The farm's state, and how it starts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::events::{Started, Today};
use super::founding::found;
use super::hill::{Hill, Nursery};
use super::ids::{AntId, HillId};
use super::meadow::Meadow;
use super::perk::Perk;
use super::room::RoomKind;
use super::settings::{Plan, Rules};
use super::temperament::TemperamentKind;
use crate::{Context, Count, Dice, Extension, Problems, Seed, Setup};

/// How often one kind of contender took part, and how often it won.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub tried: Count,
    pub won: Count,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Farm {
    pub seed: Seed,
    pub rules: Rules,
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
}

impl Farm {
    pub fn check(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        plan(setup, cx).map(drop)
    }

    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        let Plan { size, hills, rules } = plan(setup, cx)?;
        let mut farm = Self {
            seed: setup.seed(),
            rules,
            cycle: Count::default(),
            steps: Count::default(),
            last_ant: AntId::default(),
            dice: Dice::new(setup.seed()),
            perks: names::<Perk>(cx).into_iter().map(|perk| (perk, Score::default())).collect(),
            hills: Vec::with_capacity(hills),
            meadow: Meadow::new(size),
            standing: (0..hills).map(HillId::at).collect(),
            temperaments: names::<TemperamentKind>(cx),
        };
        farm.meadow.lay_seats(hills, rules.max_ants);
        let today = &mut Today { cycle: farm.cycle, cx };
        today.tell(|| Started { seed: farm.seed, size, hills });
        let nursery = &mut Nursery { last_ant: &mut farm.last_ant, meadow: &mut farm.meadow };
        for &id in &farm.standing {
            farm.hills.push(found(id, &mut farm.dice, nursery, today)?);
        }
        Ok(farm)
    }

    pub fn has_ended(&self) -> bool {
        self.standing.len() <= 1
    }

    pub fn winner(&self) -> Option<&Hill> {
        match self.standing[..] {
            [last] => Some(&self.hills[last.index()]),
            _ => None,
        }
    }

    pub fn standing(&self) -> impl Iterator<Item = &Hill> + Clone {
        self.standing.iter().map(|id| &self.hills[id.index()])
    }
}

fn plan(setup: Setup<'_>, cx: &Context<'_>) -> Result<Plan, Problems> {
    Plan::read(setup, cx.catalogue::<RoomKind>().iter().count())
}

pub(super) fn names<T: Extension>(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<T>().iter().map(|kind| kind.name().to_owned()).collect()
}
