//! One game between two queens under the trails rules, for programs that run tournaments.

use serde::Serialize;
use tiltyard_patterns::engine::{Environment, SettingValues};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Bus, Game, Map, Problems, Seed};

use super::events::FallCause;
use super::model::{Farm, Hill};
use super::queen::Temperament;
use super::setup::{self, options};
use super::view;

/// A contest that has not been won after this many cycles is a draw.
pub const MAX_CYCLES: u64 = 3000;

/// The figures of one hill in one cycle.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct HillFigures {
    /// The number of living foragers.
    pub foragers: usize,
    /// The number of living warriors.
    pub warriors: usize,
    /// The number of warriors at home.
    pub guards: usize,
    /// The number of warriors that hold a post.
    pub posted: usize,
    /// The food in store.
    pub food: u32,
    /// The food delivered so far.
    pub delivered: u64,
    /// The number of rival foragers killed so far.
    pub kills: u64,
    /// The number of duels won so far.
    pub duels: u64,
    /// Whether the hill has fallen for lack of foragers and food.
    pub starved: bool,
}

/// The same game as `ants --rules trails --queens A,B`, but its queens need not be registered.
pub struct Contest<'a> {
    farm: Farm,
    env: Environment,
    registry: &'a Registry,
}

impl<'a> Contest<'a> {
    /// Founds one hill for each of the `queens`.
    pub fn new(
        seed: Seed,
        queens: [Box<dyn Temperament>; 2],
        registry: &'a Registry,
        bus: Bus,
    ) -> Result<Self, Problems> {
        // The founding of a hill is the same for every queen, so they can be replaced afterwards.
        let given = [("rules", "trails".into()), ("queens", "balanced,balanced".into())].into();
        let values = SettingValues { seed, given, ..SettingValues::default() };
        let mut env = Environment::silent();
        let cx = &mut env.context(registry);
        let mut farm = values.read_with(&options::declared(), |setup| setup::start(setup, cx))?;
        for (hill, queen) in farm.hills.iter_mut().zip(queens) {
            hill.castes.iter_mut().for_each(|caste| caste.set_share(queen.share(caste.name())));
            hill.temperament = queen;
        }
        Ok(Self { farm, env: Environment { bus, ..env }, registry })
    }

    /// Runs one cycle.
    pub fn step(&mut self) {
        self.farm.step(&mut self.env.context(self.registry));
    }

    /// Returns the number of cycles that have run.
    pub fn cycle(&self) -> u64 {
        self.farm.cycle.get()
    }

    /// Returns whether a hill has fallen, or [`MAX_CYCLES`] have run.
    pub fn is_over(&self) -> bool {
        self.farm.has_ended() || self.cycle() >= MAX_CYCLES
    }

    /// Returns the index of the queen whose hill is the only one left.
    pub fn winner(&self) -> Option<usize> {
        self.farm.winner().map(|hill| hill.id.index())
    }

    /// Returns the figures of each queen's hill.
    pub fn figures(&self) -> [HillFigures; 2] {
        let figures = |hill: &Hill| HillFigures {
            foragers: hill.foragers.len(),
            warriors: hill.warriors.len(),
            guards: hill.guards(),
            posted: hill.warriors.iter().filter_map(|warrior| warrior.state?.post()).count(),
            food: hill.food.0,
            delivered: hill.totals.food.get(),
            kills: hill.totals.kills.get(),
            duels: hill.totals.duels.get(),
            starved: hill.fall.as_ref().is_some_and(|fall| fall.cause == FallCause::Starved),
        };
        [0, 1].map(|index| self.farm.hills.get(index).map(figures).unwrap_or_default())
    }

    /// Draws the meadow at full size.
    pub fn map(&self) -> Map {
        view::sign_map(&self.farm, self.farm.meadow.size)
    }
}
