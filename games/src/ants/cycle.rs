//! The order of a cycle, under any rule set.

use tiltyard_patterns::Context;

use super::events::Ended;
use super::fall::Cause;
use super::farm::Farm;
use super::rule_set::RuleSet;
use super::today::Today;

// ANCHOR: run
pub(super) fn run(rules: &dyn RuleSet, farm: &mut Farm, cx: &mut Context<'_>) {
    farm.cycle += 1;
    let today = &mut Today::new(farm.cycle, cx);
    today.are_fights_news = rules.terms().are_fights_news;
    rules.grow_food(farm, today);
    rules.govern(farm, today);
    rules.wander(farm, today);
    rules.rest(farm, today);
    starve(rules, farm, today);
    if farm.has_ended() {
        today.tell(|| Ended { hill: farm.winner().map(|hill| hill.id) });
    }
}
// ANCHOR_END: run

fn starve(rules: &dyn RuleSet, farm: &mut Farm, today: &mut Today<'_, '_>) {
    farm.standing.retain(|&id| {
        let hill = &mut farm.hills[id];
        if hill.stands() && rules.has_starved(hill) {
            hill.destroy(Cause::Starved, &mut farm.meadow, today);
        }
        hill.stands()
    });
}
