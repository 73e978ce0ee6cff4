//! What a step may lead to: a raid, an ambush or a duel, and the winner's perk.

use super::crowd::Seat;
use super::duel::{Form, fight};
use super::events::{Ambush, Duel, PerkWon, Raid, Today};
use super::fall::Cause;
use super::farm::Farm;
use super::fighter::xrayed;
use super::ids::HillId;
use super::layers;
use super::meadow::Walker;
use super::perk::Perk;
use super::rule_set::{Died, Fate, Outdoors};
use super::tap::Ask;
use crate::{Extension, Pattern, Percent, Position};

/// Gives the fate of the raider.
pub(super) fn raid(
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
    let odds = with_perks(farm.rules.raid_odds, |plain| {
        let fighter = raider.fighter();
        xrayed(fighter, Ask::RaidOdds(plain), today.cx.bus(), || fighter.raid_odds(plain))
    });
    let (warrior, destroyed) = (raider.id, farm.dice.chance(odds));
    let raid = || Raid { warrior, hill: seat.hill, target, destroyed };
    if !destroyed {
        today.tell_fight(raid);
        farm.hills[seat.hill.index()].lose(Walker::Warrior, seat.index, &mut farm.meadow);
        return Err(Died);
    }
    today.tell(raid);
    farm.hills[seat.hill.index()].totals.raids += 1;
    farm.hills[target.index()].destroy(Cause::Raid, &mut farm.meadow, today);
    Ok(())
}

/// Gives the fate of the forager.
pub(super) fn ambush(
    rules: &impl Outdoors,
    farm: &mut Farm,
    seat: Seat,
    prey: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    let hunter = farm.warrior(seat);
    let odds = with_perks(farm.rules.kill_odds, |plain| {
        let fighter = hunter.fighter();
        xrayed(fighter, Ask::KillOdds(plain), today.cx.bus(), || fighter.kill_odds(plain))
    });
    let (warrior, killed) = (hunter.id, farm.dice.chance(odds));
    let forager = farm.hills[prey.hill.index()].foragers[prey.index].id;
    today.tell_fight(|| Ambush { warrior, hill: seat.hill, forager, rival: prey.hill, at, killed });
    if !killed {
        rules.escaped(farm, prey, seat, today);
        return Ok(());
    }
    farm.hills[prey.hill.index()].lose(Walker::Forager, prey.index, &mut farm.meadow);
    farm.hills[seat.hill.index()].totals.kills += 1;
    reward(farm, seat, today);
    Err(Died)
}

/// Gives the fate of the warrior who stepped.
pub(super) fn duel(
    rules: &impl Outdoors,
    farm: &mut Farm,
    stepper: Seat,
    rival: Seat,
    at: Position,
    today: &mut Today<'_, '_>,
) -> Fate {
    let warrior = |seat: Seat| &farm.hills[seat.hill.index()].warriors[seat.index];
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

    for (wearer, other, is_win) in [(won, lost, true), (lost, won, false)] {
        if forms[0] == forms[1]
            && other.fighter().inner().is_none()
            && layers::perks(wearer.fighter()).take(2).count() == 1
            && let Some(score) = farm.perks.get_mut(wearer.fighter().name())
        {
            score.tried += 1;
            score.won += u64::from(is_win);
        }
    }
    farm.hills[loser.hill.index()].lose(Walker::Warrior, loser.index, &mut farm.meadow);
    let hill = &mut farm.hills[winner.hill.index()];
    hill.totals.duels += 1;
    if rules.terms().do_wounds_last {
        hill.warriors[winner.index].wounds.add(verdict.wounds);
    }
    reward(farm, winner, today);
    if survives { Ok(()) } else { Err(Died) }
}

/// Wraps a victorious warrior in one more perk.
fn reward(farm: &mut Farm, seat: Seat, today: &mut Today<'_, '_>) {
    let warrior = &mut farm.hills[seat.hill.index()].warriors[seat.index];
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
