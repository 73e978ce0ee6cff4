//! What a step may lead to: a raid, an ambush or a duel, and the winner's perk.

use std::collections::BTreeMap;

use tiltyard_patterns::{Extension, Pattern, Percent, Position};

use super::crowd::Seat;
use super::duel::{Form, fight};
use super::events::{Ambush, Duel, PerkWon, Raid};
use super::fall::Cause;
use super::farm::{Farm, Score};
use super::fighter::{Fighter, xrayed};
use super::ids::HillId;
use super::layers;
use super::meadow::Walker;
use super::perk::Perk;
use super::rule_set::{Died, Fate, Outdoors};
use super::tap::Ask;
use super::today::Today;

/// All that befalls a forager who has come to a cell. Gives her fate.
#[cold]
pub(super) fn of_forager(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    for warrior in farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        ambush(rules, farm, warrior, seat, at, today)?;
    }
    Ok(())
}

/// All that befalls a warrior who has come to a cell. Gives his fate.
#[cold]
pub(super) fn of_warrior(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    if let Some(target) = farm.meadow.hill_at(at).filter(|&target| target != seat.hill) {
        raid(rules, farm, seat, target, today)?;
    }
    // Warriors come first, since they stand between him and their foragers.
    for rival in farm.meadow.rivals(Walker::Warrior, seat.hill, at) {
        duel(rules, farm, seat, rival, at, today)?;
    }
    for forager in farm.meadow.rivals(Walker::Forager, seat.hill, at) {
        // The forager's death does not end the warrior's step.
        _ = ambush(rules, farm, seat, forager, at, today);
    }
    Ok(())
}

/// Gives the fate of the raider.
fn raid(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    target: HillId,
    today: &mut Today<'_, '_>,
) -> Fate {
    while let Some(defender) = rules.defender(farm, target) {
        duel(rules, farm, seat, defender, farm.warrior(seat).at, today)?;
    }
    let raider = farm.warrior(seat);
    let odds = with_perks(farm.settings.raid_odds, |plain| {
        let fighter = raider.fighter();
        xrayed(fighter, Ask::RaidOdds(plain), today.cx.bus(), || fighter.raid_odds(plain))
    });
    let (warrior, destroyed) = (raider.id, farm.dice.chance(odds));
    let raid = || Raid { warrior, hill: seat.hill, target, destroyed };
    if !destroyed {
        today.tell_fight(raid);
        farm.hills[seat.hill].lose(Walker::Warrior, seat.index, &mut farm.meadow);
        return Err(Died);
    }
    today.tell(raid);
    farm.hills[seat.hill].totals.raids += 1;
    farm.hills[target].destroy(Cause::Raid, &mut farm.meadow, today);
    Ok(())
}

/// Gives the fate of the forager.
fn ambush(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    prey: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    let hunter = farm.warrior(seat);
    let odds = with_perks(farm.settings.kill_odds, |plain| {
        let fighter = hunter.fighter();
        xrayed(fighter, Ask::KillOdds(plain), today.cx.bus(), || fighter.kill_odds(plain))
    });
    let (warrior, killed) = (hunter.id, farm.dice.chance(odds));
    let forager = farm.hills[prey.hill].foragers[prey.index].id;
    today.tell_fight(|| Ambush { warrior, hill: seat.hill, forager, rival: prey.hill, at, killed });
    if !killed {
        rules.escaped(farm, prey, seat, today);
        return Ok(());
    }
    farm.hills[prey.hill].lose(Walker::Forager, prey.index, &mut farm.meadow);
    farm.hills[seat.hill].totals.kills += 1;
    reward(farm, seat, today);
    Err(Died)
}

/// Gives the fate of the warrior who stepped.
fn duel(
    rules: &impl Outdoors,
    farm: &mut Farm,
    stepper: Seat,
    rival: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    let warrior = |seat: Seat| &farm.hills[seat.hill].warriors[seat.index];
    let [first, second] = [stepper, rival].map(warrior);
    today
        .cx
        .bus()
        .xray(Pattern::Decorator, || format!("warriors {} and {} duel", first.id, second.id));
    let form = |seat| Form { edge: rules.edge(farm, seat), wounds: warrior(seat).wounds.points() };
    let (fighters, forms) = ([first.fighter(), second.fighter()], [stepper, rival].map(form));
    let verdict = fight(fighters, forms, &mut farm.dice, today.cx.bus());
    let survives = verdict.first_wins;
    let (winner, loser) = if survives { (stepper, rival) } else { (rival, stepper) };
    let (won, lost) = (warrior(winner), warrior(loser));
    today.tell_fight(|| Duel {
        winner: won.id,
        hill: winner.hill,
        loser: lost.id,
        rival: loser.hill,
        at,
    });

    if forms[0] == forms[1] {
        score_lone_perk(&mut farm.perks, won.fighter(), lost.fighter());
    }

    farm.hills[loser.hill].lose(Walker::Warrior, loser.index, &mut farm.meadow);
    let hill = &mut farm.hills[winner.hill];
    hill.totals.duels += 1;
    if rules.terms().do_wounds_last {
        hill.warriors[winner.index].wounds.add(verdict.wounds);
    }
    reward(farm, winner, today);
    if survives { Ok(()) } else { Err(Died) }
}

/// Notes an even duel, if it was between a warrior with one perk and a plain one.
fn score_lone_perk(perks: &mut BTreeMap<String, Score>, winner: &dyn Fighter, loser: &dyn Fighter) {
    for (wearer, other, is_win) in [(winner, loser, true), (loser, winner, false)] {
        if other.inner().is_none()
            && layers::perks(wearer).take(2).count() == 1
            && let Some(score) = perks.get_mut(wearer.name())
        {
            score.tried += 1;
            score.won += u64::from(is_win);
        }
    }
}

/// Wraps a victorious warrior in one more perk.
fn reward(farm: &mut Farm, seat: Seat, today: &mut Today<'_, '_>) {
    let warrior = &mut farm.hills[seat.hill].warriors[seat.index];
    warrior.wins += 1;
    if let Some(factory) = today.cx.catalogue::<Perk>().draw(&mut farm.dice) {
        warrior.dress(today.cx.bus(), |fighter, bus| factory.create(fighter, bus));
        let (warrior, wins) = (warrior.id, warrior.wins);
        let won = || PerkWon { warrior, hill: seat.hill, perk: factory.kind().name(), wins };
        if PerkWon::is_milestone(wins) { today.tell(won) } else { today.tell_fight(won) }
    }
}

/// Odds of 0 stay 0, whatever the perks.
fn with_perks(plain: Percent, improve: impl FnOnce(Percent) -> Percent) -> Percent {
    if plain.get() == 0 { plain } else { improve(plain) }
}
