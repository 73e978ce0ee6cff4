//! What happens when rivals meet: raids, ambushes and duels, and the winner's perk.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use tiltyard_patterns::{Dice, Extension, Pattern, Percent, Position};

use super::causes::{self, Incident};
use super::{Died, MovementRules, Survival};
use crate::ants::combat::{Condition, Fighter, Method, Perk, fight, layers, traced};
use crate::ants::events::{Ambush, Cycle, Duel, FallCause, PerkWon, Raid};
use crate::ants::meadow::{AntHandle, OutdoorRole};
use crate::ants::model::{Farm, Score, WarriorState};
use crate::ants::units::HillId;

/// Runs the encounters of a forager that has just stepped to `at`.
#[cold]
pub(crate) fn run_for_forager(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    at: Position,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    for warrior in farm.meadow.rivals(OutdoorRole::Warrior, handle.hill, at) {
        ambush(rules, farm, warrior, handle, at, cycle)?;
    }
    Ok(())
}

/// Runs the encounters of a warrior that has just stepped to `at`.
#[cold]
pub(crate) fn run_for_warrior(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    at: Position,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    if let Some(target) = farm.meadow.hill_at(at).filter(|&target| target != handle.hill) {
        raid(rules, farm, handle, target, cycle)?;
    }
    // Rival warriors are fought first, because they protect their foragers.
    for rival in farm.meadow.rivals(OutdoorRole::Warrior, handle.hill, at) {
        duel(rules, farm, handle, rival, at, cycle)?;
    }
    for forager in farm.meadow.rivals(OutdoorRole::Forager, handle.hill, at) {
        // The forager's death does not end the warrior's step.
        _ = ambush(rules, farm, handle, forager, at, cycle);
    }
    Ok(())
}

/// Attacks the hill `target`. Returns `Err` if the raider dies.
fn raid(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    target: HillId,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    while let Some(defender) = rules.defender(farm, target) {
        duel(rules, farm, handle, defender, farm.warrior(handle).at, cycle)?;
    }
    let raider = &farm.hills[handle.hill].warriors[handle.index];
    let roll = Roll::new(farm.settings.raid_odds, &mut farm.dice, |plain| {
        let fighter = raider.fighter();
        traced(fighter, Method::RaidOdds(plain), cycle.cx.bus(), || fighter.raid_odds(plain))
    });
    let (warrior, hill, destroyed) = (raider.id, handle.hill, roll.is_success());
    let raid = || Raid { warrior, hill, target, destroyed };
    causes::raid(warrior, target, roll, cycle);
    if !destroyed {
        cycle.emit_fight(raid);
        if let Some(death) = Incident::death_of(raider) {
            death.remember(hill, cycle, || format!("it entered the hill and {roll}"));
        }
        farm.hills[hill].remove_ant(OutdoorRole::Warrior, handle.index, &mut farm.meadow);
        return Err(Died);
    }
    cycle.emit(raid);
    Incident::Fell.remember(target, cycle, || {
        format!("warrior {warrior} of hill {hill} entered it and {roll}")
    });
    causes::fall(target, cycle);
    farm.hills[handle.hill].totals.raids += 1;
    farm.hills[target].destroy(FallCause::Raid, &mut farm.meadow, cycle);
    Ok(())
}

/// Makes a warrior attack the forager `prey`. Returns `Err` if the forager dies.
fn ambush(
    rules: &impl MovementRules,
    farm: &mut Farm,
    handle: AntHandle,
    prey: AntHandle,
    at: Position,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    let hunter = &farm.hills[handle.hill].warriors[handle.index];
    let roll = Roll::new(farm.settings.kill_odds, &mut farm.dice, |plain| {
        let fighter = hunter.fighter();
        traced(fighter, Method::KillOdds(plain), cycle.cx.bus(), || fighter.kill_odds(plain))
    });
    let (warrior, killed) = (hunter.id, roll.is_success());
    let forager = farm.hills[prey.hill].foragers[prey.index].id;
    let (hill, rival) = (handle.hill, prey.hill);
    causes::ambush(warrior, forager, roll, cycle);
    // A raid on a patch has no single decisive moment, so the news feed shows some totals.
    let is_raiding = hunter.state.and_then(WarriorState::post).is_some();
    let kills = farm.hills[hill].totals.kills.get().saturating_add(1);
    let milestone =
        (killed && is_raiding && (kills == 5 || kills.is_multiple_of(10))).then_some(kills);
    let ambush = || Ambush { warrior, hill, forager, rival, at, killed, milestone };
    if milestone.is_some() {
        cycle.emit(ambush);
    } else {
        cycle.emit_fight(ambush);
    }
    if !killed {
        rules.escaped(farm, prey, handle, cycle);
        return Ok(());
    }
    Incident::ForagerDied
        .remember(rival, cycle, || format!("warrior {warrior} of hill {hill} met it and {roll}"));
    farm.hills[prey.hill].remove_ant(OutdoorRole::Forager, prey.index, &mut farm.meadow);
    farm.hills[handle.hill].totals.kills += 1;
    reward(farm, handle, cycle);
    Err(Died)
}

/// Runs a duel and rewards the winner. Returns `Err` if the warrior that stepped dies.
fn duel(
    rules: &impl MovementRules,
    farm: &mut Farm,
    mover: AntHandle,
    rival: AntHandle,
    at: Position,
    cycle: &mut Cycle<'_, '_>,
) -> Survival {
    let warrior = |handle: AntHandle| &farm.hills[handle.hill].warriors[handle.index];
    let [first, second] = [mover, rival].map(warrior);
    let bus = cycle.cx.bus();
    bus.xray(Pattern::Decorator, || format!("warriors {} and {} duel", first.id, second.id));
    let condition = |handle| Condition {
        home_bonus: rules.home_bonus(farm, handle),
        wounds: warrior(handle).wounds.points(),
    };
    let conditions = [mover, rival].map(condition);
    let fighters = [first.fighter(), second.fighter()];
    let result = fight(fighters, conditions, &mut farm.dice, cycle.cx.bus());
    let survives = result.first_wins;
    let (winner, loser) = if survives { (mover, rival) } else { (rival, mover) };
    let (won, lost) = (warrior(winner), warrior(loser));
    let [first, second] = result.sides;
    let (winner_side, loser_side) = if survives { (first, second) } else { (second, first) };
    causes::duel([(won, winner_side), (lost, loser_side)], cycle);
    cycle.emit_fight(|| Duel {
        winner: won.id,
        hill: winner.hill,
        loser: lost.id,
        rival: loser.hill,
        at,
    });
    if let Some(death) = Incident::death_of(lost) {
        let (own, other) = (loser_side.starting_health, winner_side.starting_health);
        death.remember(loser.hill, cycle, || {
            format!(
                "it lost a duel with warrior {}, which it began with {own} health against {other}",
                won.id
            )
        });
    }

    if conditions[0] == conditions[1] {
        score_single_perk(&mut farm.perks, won.fighter(), lost.fighter());
    }

    farm.hills[loser.hill].remove_ant(OutdoorRole::Warrior, loser.index, &mut farm.meadow);
    let hill = &mut farm.hills[winner.hill];
    hill.totals.duels += 1;
    if rules.constants().wounds_persist {
        hill.warriors[winner.index].wounds.add(winner_side.damage_taken);
    }
    reward(farm, winner, cycle);
    if survives { Ok(()) } else { Err(Died) }
}

/// Updates a perk's score, if the duel was between a warrior with only that perk and a plain one.
fn score_single_perk(
    perks: &mut BTreeMap<String, Score>,
    winner: &dyn Fighter,
    loser: &dyn Fighter,
) {
    for (with_perk, other, is_win) in [(winner, loser, true), (loser, winner, false)] {
        if other.inner().is_none()
            && layers::perks(with_perk).take(2).count() == 1
            && let Some(score) = perks.get_mut(with_perk.name())
        {
            score.tried += 1;
            score.won += u64::from(is_win);
        }
    }
}

/// Counts a win, and wraps the warrior in a random perk.
fn reward(farm: &mut Farm, handle: AntHandle, cycle: &mut Cycle<'_, '_>) {
    let warrior = &mut farm.hills[handle.hill].warriors[handle.index];
    warrior.wins += 1;
    if let Some(factory) = cycle.cx.catalogue::<Perk>().pick_random(&mut farm.dice) {
        warrior.wrap_fighter(cycle.cx.bus(), |fighter, bus| factory.create(fighter, bus));
        causes::perk(warrior, factory.kind(), cycle);
        let (warrior, wins) = (warrior.id, warrior.wins);
        let won = || PerkWon { warrior, hill: handle.hill, perk: factory.kind().name(), wins };
        if PerkWon::is_milestone(wins) { cycle.emit(won) } else { cycle.emit_fight(won) }
    }
}

/// A random number from 1 to 100, which succeeds if it is at most the warrior's odds.
#[derive(Clone, Copy)]
pub(crate) struct Roll {
    number: u32,
    odds: u32,
    /// The odds of a warrior without perks.
    plain: u32,
}

impl Roll {
    /// `with_perks` applies the warrior's perks to the `plain` odds. Odds of 0 always stay 0.
    fn new(plain: Percent, dice: &mut Dice, with_perks: impl FnOnce(Percent) -> Percent) -> Self {
        let odds = if plain.get() == 0 { plain } else { with_perks(plain) };
        Self { number: dice.below(100) + 1, odds: odds.get(), plain: plain.get() }
    }

    pub fn is_success(self) -> bool {
        self.number <= self.odds
    }
}

impl Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, odds, plain } = self;
        write!(f, "rolled {number} out of 100, where {odds} or less succeeds")?;
        if odds == plain { Ok(()) } else { write!(f, " ({plain} without its perks)") }
    }
}
