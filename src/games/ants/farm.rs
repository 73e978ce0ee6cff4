//! The farm's state, its founding, and the order of a cycle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ant::AntId;
use super::builder;
use super::events::{Ended, FoodGrown, Started, Today};
use super::fighter::Perk;
use super::hill::{Cause, Hill, HillId, Nursery};
use super::meadow::{Ground, Meadow};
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
    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        let Plan { size, hills, rules } =
            Plan::read(setup, cx.catalogue::<RoomKind>().iter().count())?;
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
            farm.hills.push(builder::found(id, &mut farm.dice, nursery, today)?);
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

    pub fn run_cycle(&mut self, cx: &mut Context<'_>) {
        self.cycle += 1;
        let today = &mut Today { cycle: self.cycle, cx };
        self.grow_food(today);
        for id in &self.standing {
            self.hills[id.index()].add_room(self.rules.max_ants, today);
        }
        let nursery = &mut Nursery { last_ant: &mut self.last_ant, meadow: &mut self.meadow };
        for id in &self.standing {
            self.hills[id.index()].breed(self.rules.max_ants, nursery, today);
        }
        self.wander(today);
        self.starve(today);
        if self.has_ended() {
            today.tell(|| Ended { hill: self.winner().map(|hill| hill.id) });
        }
    }

    fn grow_food(&mut self, today: &mut Today<'_, '_>) {
        for _ in 0..self.rules.food {
            let at = self.meadow.random_cell(&mut self.dice, |meadow, at| !meadow.has_hill(at));
            if let Ground::Open(food) = self.meadow.ground(at) {
                food.add_one();
            }
            today.tell(|| FoodGrown { at });
        }
    }

    fn starve(&mut self, today: &mut Today<'_, '_>) {
        self.standing.retain(|id| {
            let hill = &mut self.hills[id.index()];
            if hill.fall.is_none() && hill.foragers.is_empty() {
                hill.destroy(Cause::Starved, &mut self.meadow, today);
            }
            hill.fall.is_none()
        });
    }
}

pub(super) fn names<T: Extension>(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<T>().iter().map(|kind| kind.name().to_owned()).collect()
}
