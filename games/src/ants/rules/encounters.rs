//! What happens when rivals meet: raids, ambushes and duels, and the winner's perk.

use std::collections::BTreeMap;

use tiltyard_patterns::{Extension, Pattern, Percent, Position};

use super::{Died, MovementRules, Survival};
use crate::ants::combat::{Condition, Fighter, Method, Perk, fight, layers, traced};
use crate::ants::events::{Ambush, Cycle, Duel, FallCause, PerkWon, Raid};
use crate::ants::meadow::{AntHandle, OutdoorRole};
use crate::ants::model::{Farm, Score};
use crate::ants::units::HillId;

/// Runs the encounters of a forager that has just stepped to `at`.
#[cold]
pub(crate) fn of_forager(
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
pub(crate) fn of_warrior(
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
    let raider = farm.warrior(handle);
    let odds = with_perks(farm.settings.raid_odds, |plain| {
        let fighter = raider.fighter();
        traced(fighter, Method::RaidOdds(plain), cycle.cx.bus(), || fighter.raid_odds(plain))
    });
    let (warrior, destroyed) = (raider.id, farm.dice.chance(odds));
    let raid = || Raid { warrior, hill: handle.hill, target, destroyed };
    if !destroyed {
        cycle.emit_fight(raid);
        farm.hills[handle.hill].remove_ant(OutdoorRole::Warrior, handle.index, &mut farm.meadow);
        return Err(Died);
    }
    cycle.emit(raid);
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
    let hunter = farm.warrior(handle);
    let odds = with_perks(farm.settings.kill_odds, |plain| {
        let fighter = hunter.fighter();
        traced(fighter, Method::KillOdds(plain), cycle.cx.bus(), || fighter.kill_odds(plain))
    });
    let (warrior, killed) = (hunter.id, farm.dice.chance(odds));
    let forager = farm.hills[prey.hill].foragers[prey.index].id;
    let (hill, rival) = (handle.hill, prey.hill);
    cycle.emit_fight(|| Ambush { warrior, hill, forager, rival, at, killed });
    if !killed {
        rules.escaped(farm, prey, handle, cycle);
        return Ok(());
    }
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
    cycle.emit_fight(|| Duel {
        winner: won.id,
        hill: winner.hill,
        loser: lost.id,
        rival: loser.hill,
        at,
    });

    if conditions[0] == conditions[1] {
        score_single_perk(&mut farm.perks, won.fighter(), lost.fighter());
    }

    farm.hills[loser.hill].remove_ant(OutdoorRole::Warrior, loser.index, &mut farm.meadow);
    let hill = &mut farm.hills[winner.hill];
    hill.totals.duels += 1;
    if rules.constants().wounds_persist {
        hill.warriors[winner.index].wounds.add(result.wounds);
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
        let (warrior, wins) = (warrior.id, warrior.wins);
        let won = || PerkWon { warrior, hill: handle.hill, perk: factory.kind().name(), wins };
        if PerkWon::is_milestone(wins) { cycle.emit(won) } else { cycle.emit_fight(won) }
    }
}

/// Applies the perks to the `plain` odds. Odds of 0 always stay 0.
fn with_perks(plain: Percent, improve: impl FnOnce(Percent) -> Percent) -> Percent {
    if plain.get() == 0 { plain } else { improve(plain) }
}
