//! How a farm starts.

use tiltyard_patterns::{Context, Count, Dice, Problem, Problems, Setup};

use super::events::Started;
use super::farm::{Farm, Score, names};
use super::founding::found;
use super::hill::Nursery;
use super::ids::{AntId, HillId};
use super::meadow::Meadow;
use super::perk::Perk;
use super::plan::Plan;
use super::room::RoomKind;
use super::rulebook;
use super::temperament::TemperamentKind;
use super::today::Today;

pub(super) fn check(
    setup: Setup<'_>,
    cx: &mut Context<'_>,
) -> Result<Option<&'static str>, Problems> {
    plan(setup, cx).map(|plan| plan.settings.rules.offer())
}

pub(super) fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Farm, Problems> {
    let Plan { size, hills, queens, settings } = plan(setup, cx)?;
    let mut farm = Farm {
        seed: setup.seed(),
        settings,
        cycle: Count::default(),
        steps: Count::default(),
        last_ant: AntId::default(),
        dice: Dice::new(setup.seed()),
        perks: names::<Perk>(cx).into_iter().map(|perk| (perk, Score::default())).collect(),
        hills: Vec::with_capacity(hills),
        meadow: Meadow::new(size),
        standing: (0..hills).map(HillId::at).collect(),
        temperaments: names::<TemperamentKind>(cx),
        were_queens_named: !queens.is_empty(),
    };
    farm.meadow.fit(hills, settings);
    let today = &mut Today::new(farm.cycle, cx);
    today.tell(|| Started { seed: farm.seed, size, hills });
    let rules = rulebook::of(&farm);
    rules.found_hills(&mut farm, hills, today, &mut |farm, site, today| {
        let (index, kinds) = (farm.hills.len(), today.cx.catalogue::<TemperamentKind>());
        let queen = match queens.get(index) {
            Some(name) => kinds.find(name)?,
            None => kinds.draw(&mut farm.dice).ok_or_else(|| lack("temperament"))?,
        };
        let (last_ant, meadow) = (&mut farm.last_ant, &mut farm.meadow);
        let nursery = &mut Nursery { last_ant, meadow, terms: rules.terms() };
        farm.hills.push(found(HillId::at(index), site, &queen, nursery, today)?);
        Ok(())
    })?;
    Ok(farm)
}

fn plan(setup: Setup<'_>, cx: &Context<'_>) -> Result<Plan, Problems> {
    let (rooms, temperaments) = (names::<RoomKind>(cx), names::<TemperamentKind>(cx));
    match (&rooms[..], &temperaments[..]) {
        ([], _) => Err(lack("room").into()),
        (_, []) => Err(lack("temperament").into()),
        _ => Plan::read(setup, rooms.len(), &temperaments),
    }
}

fn lack(point: &str) -> Problem {
    Problem::new(format!("a hill needs a {point}, and there is none"))
}
