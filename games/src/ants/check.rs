//! Checks a loaded farm, and rebuilds what is not saved.

use tiltyard_patterns::{Bus, Context, Position, Problem, Problems, text};

use super::caste::Caste;
use super::crowd::Seat;
use super::farm::{Farm, names};
use super::hill::Hill;
use super::ids::{AntId, CasteIndex, HillId};
use super::layers::{self, MOST_LAYERS};
use super::meadow::{BARE, Ground, Meadow, Walker};
use super::perk::Perk;
use super::room::RoomKind;
use super::rulebook;
use super::temperament::TemperamentKind;

pub(super) fn resume(farm: &mut Farm, cx: &mut Context<'_>) -> Result<(), Problems> {
    let castes = names::<RoomKind>(cx);
    farm.settings.check(farm.meadow.size, farm.hills.len(), castes.len())?;
    farm.meadow.fit(farm.hills.len(), farm.settings);
    farm.temperaments = names::<TemperamentKind>(cx);

    let mut problems = Problems::new();
    problems.require(
        farm.perks.keys().eq(&names::<Perk>(cx)),
        "perks",
        "must list the game's perks",
    );
    let mut ids = Vec::new();
    for (index, hill) in farm.hills.iter_mut().enumerate() {
        let checked = check_hill(hill, HillId::at(index), &castes, farm.settings.max_ants)
            .and_then(|()| Ok(put_back(hill, &mut farm.meadow, &mut ids, cx.bus())?));
        checked.map_err(|problems| problems.at(format_args!("hills[{index}]")))?;
    }
    ids.sort_unstable();
    if let Some([twice, _]) = ids.array_windows().find(|[a, b]| a == b) {
        problems.push(Problem::new(format!("two ants have the id {twice}")).at("hills"));
    }
    problems.require(ids.last() <= Some(&farm.last_ant), "last_ant", "is below a living ant's id");
    farm.standing = farm.hills.iter().filter(|hill| hill.stands()).map(|hill| hill.id).collect();
    problems.keep(rulebook::of(farm).check(farm));
    problems.finish()
}

fn check_hill(hill: &Hill, id: HillId, castes: &[String], max_ants: usize) -> Result<(), Problems> {
    let mut problems = Problems::new();
    problems.require(hill.id == id, "id", format_args!("must be {id}"));
    let is_name =
        (1..=40).contains(&hill.name.chars().count()) && !hill.name.contains(text::is_control);
    problems.require(is_name, "name", "must be 1 to 40 characters, and no control characters");
    if !hill.stands() {
        problems.require(hill.ants() == 0, "fall", "a fallen hill has no ants");
        return problems.finish();
    }
    let has_its_rooms = |caste: &Caste| {
        caste.rooms() > 0 && caste.rooms.iter().all(|room| room.caste() == caste.name())
    };
    problems.require(
        hill.castes.iter().map(Caste::name).eq(castes),
        "castes",
        "must list the game's castes",
    );
    problems.require(
        hill.castes.iter().all(has_its_rooms),
        "castes",
        "each needs rooms of its own kind",
    );
    problems.require(hill.rooms() <= max_ants, "castes", "more rooms than max_ants");
    problems.require(hill.ants() <= max_ants, "workers", "the hill has more ants than max_ants");
    problems.finish()
}

/// Puts a standing hill and its ants back on the meadow, and adds their ids to `ids`.
fn put_back(
    hill: &mut Hill,
    meadow: &mut Meadow,
    ids: &mut Vec<AntId>,
    bus: &mut Bus,
) -> Result<(), Problem> {
    if !hill.stands() {
        return Ok(());
    }
    if !meadow.has_room_at(hill.site) || *meadow.ground_mut(hill.site) != BARE {
        return Err(Problem::new("off the meadow, on food or next to a hill").at("site"));
    }
    *meadow.ground_mut(hill.site) = Ground::Hill(hill.id);
    for caste in &mut hill.castes {
        caste.consult(hill.temperament.share(caste.name()));
    }

    let size = meadow.size;
    let mut admit = |list: &str, index: usize, id: AntId, caste: CasteIndex, at: Position| {
        let wrong = |field, cause| Problem::new(cause).at(format_args!("{list}[{index}].{field}"));
        hill.castes
            .get_mut(caste.get())
            .ok_or_else(|| wrong("caste", "there is no such caste"))?
            .ants += 1;
        ids.push(id);
        if size.contains(at) {
            Ok(Seat { hill: hill.id, index })
        } else {
            Err(wrong("at", "off the meadow"))
        }
    };
    for (index, ant) in hill.workers.iter().enumerate() {
        admit("workers", index, ant.id, ant.caste, hill.site)?;
    }
    for (index, ant) in hill.foragers.iter().enumerate() {
        meadow.enter(Walker::Forager, admit("foragers", index, ant.id, ant.caste, ant.at)?, ant.at);
    }
    for (index, ant) in hill.warriors.iter_mut().enumerate() {
        meadow.enter(Walker::Warrior, admit("warriors", index, ant.id, ant.caste, ant.at)?, ant.at);
        if layers::perks(ant.fighter()).count() > MOST_LAYERS {
            let cause = format!("more than {MOST_LAYERS} layers");
            return Err(Problem::new(cause).at(format_args!("warriors[{index}].fighter")));
        }
        ant.learn_pace(bus);
    }
    Ok(())
}
