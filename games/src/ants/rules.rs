//! The order of a cycle, and the traits for the parts that differ between the two rule sets.
//!
//! [`run_cycle`] is a Template Method whose steps are the methods of [`RuleSet`].

mod causes;
pub(crate) mod classic;
mod encounters;
pub(crate) mod movement;
pub(crate) mod trails;

use tiltyard_patterns::{Context, Position, Problems, Sign};

use self::classic::Classic;
use self::trails::Trails;
use super::events::{Cycle, Ended, FallCause};
use super::meadow::{AntHandle, Meadow};
use super::model::{BirthContext, Farm, ForagerState, Hill, RuleChoice, WarriorState};
use super::units::{AntId, Food, HillId, Pace, Points};

/// Runs one cycle. The order of the steps is fixed here, and `rules` implements each of them.
pub(crate) fn run_cycle(rules: &dyn RuleSet, farm: &mut Farm, cx: &mut Context<'_>) {
    farm.cycle += 1;
    let cycle = &mut Cycle::new(farm.cycle, cx);
    cycle.are_fights_news = rules.constants().are_fights_news;
    rules.grow_food(farm, cycle);
    rules.run_hills(farm, cycle);
    rules.move_ants(farm, cycle);
    rules.end_cycle(farm, cycle);
    destroy_starved_hills(rules, farm, cycle);
    if farm.has_ended() {
        causes::end_of_game(farm, cycle);
        cycle.emit(|| Ended { hill: farm.winner().map(|hill| hill.id) });
    }
}

fn destroy_starved_hills(rules: &dyn RuleSet, farm: &mut Farm, cycle: &mut Cycle<'_, '_>) {
    farm.standing.retain(|&id| {
        let hill = &mut farm.hills[id];
        if hill.is_standing() && rules.has_starved(hill) {
            causes::remember_starvation(id, rules.constants().starvation, cycle);
            causes::fall(id, cycle);
            hill.destroy(FallCause::Starved, &mut farm.meadow, cycle);
        }
        hill.is_standing()
    });
}

/// The ant died. The last ant in its list now has its handle.
pub(crate) struct Died;

/// Whether an ant survived. It is a `Result`, so that `?` ends the step of an ant that dies.
pub(crate) type Survival = Result<(), Died>;

/// The steps of a cycle that differ between rule sets.
///
/// A rule set has no state. All state belongs to the farm, and is saved with it.
pub(crate) trait RuleSet {
    fn constants(&self) -> &'static RuleConstants;

    /// Chooses sites for this many `hills` on an empty meadow, and calls `found` for each.
    fn found_hills(
        &self,
        farm: &mut Farm,
        hills: usize,
        cycle: &mut Cycle<'_, '_>,
        found: FoundHill<'_>,
    ) -> Result<(), Problems>;

    fn grow_food(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>);

    /// Builds rooms and breeds ants. Under the trails rules it also starts marches.
    fn run_hills(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>);

    /// Moves every ant. Each rule set calls the generic [`movement::move_ants`] with its own type,
    /// so that a step makes no virtual call.
    fn move_ants(&self, farm: &mut Farm, cycle: &mut Cycle<'_, '_>);

    /// A hook that runs after the ants have moved, and before starved hills are destroyed.
    fn end_cycle(&self, _farm: &mut Farm, _cycle: &mut Cycle<'_, '_>) {}

    fn has_starved(&self, hill: &Hill) -> bool;

    /// Checks the parts of a loaded farm that depend on the rule set.
    fn check(&self, farm: &Farm) -> Result<(), Problems>;
}

/// A callback that founds the next hill at the given site.
pub(crate) type FoundHill<'a> =
    &'a mut dyn FnMut(&mut Farm, Position, &mut Cycle<'_, '_>) -> Result<(), Problems>;

/// The parts of an ant's step that differ between rule sets.
pub(crate) trait MovementRules: RuleSet {
    fn forager_pace(&self, _farm: &Farm, _handle: AntHandle) -> Pace {
        Pace::default()
    }

    fn warrior_pace(&self, farm: &Farm, handle: AntHandle) -> Pace;

    fn forager_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position;

    fn warrior_destination(&self, farm: &mut Farm, handle: AntHandle) -> Position;

    /// Called after a forager's step, if it survived its encounters.
    fn forager_stepped(&self, _farm: &mut Farm, _handle: AntHandle, _cycle: &mut Cycle<'_, '_>) {}

    /// Called after a warrior's step, if it survived its encounters.
    fn warrior_stepped(&self, _farm: &mut Farm, _handle: AntHandle, _cycle: &mut Cycle<'_, '_>) {}

    /// Called when a forager has survived an ambush.
    fn escaped(
        &self,
        _farm: &mut Farm,
        _prey: AntHandle,
        _hunter: AntHandle,
        _cycle: &mut Cycle<'_, '_>,
    ) {
    }

    /// Returns the next warrior that a raider of this hill must duel, if there is one.
    fn defender(&self, _farm: &mut Farm, _hill: HillId) -> Option<AntHandle> {
        None
    }

    /// Returns the extra health that a warrior has in a duel because of its position.
    fn home_bonus(&self, _farm: &Farm, _handle: AntHandle) -> Points {
        Points::default()
    }
}

/// The constants that differ between rule sets.
pub(crate) struct RuleConstants {
    /// The food that a new hill starts with.
    pub initial_food: Food,
    /// The state of a newborn forager.
    pub forager: Option<ForagerState>,
    /// The state of a newborn warrior.
    pub warrior: Option<WarriorState>,
    /// Whether the winner of a duel keeps its wounds afterwards.
    pub wounds_persist: bool,
    /// Whether fights are rare enough for the news feed to show each one.
    pub are_fights_news: bool,
    /// What a hill lacks when it [has starved](RuleSet::has_starved), in words.
    pub starvation: &'static str,
    /// Whether the meadow can be drawn as a grid of letters, which cannot show scent or marches.
    pub allows_letter_grid: bool,
    /// The map's legend, in addition to the signs for hills, food and foragers.
    pub legend: &'static [(Sign, &'static str)],
}

impl RuleConstants {
    pub fn birth_context<'a>(
        &self,
        last_ant: &'a mut AntId,
        meadow: &'a mut Meadow,
    ) -> BirthContext<'a> {
        BirthContext { last_ant, meadow, forager_state: self.forager, warrior_state: self.warrior }
    }
}

impl Farm {
    pub fn rule_set(&self) -> &'static dyn RuleSet {
        match self.settings.rules {
            RuleChoice::Classic => &Classic,
            RuleChoice::Trails { .. } => &Trails,
        }
    }
}
