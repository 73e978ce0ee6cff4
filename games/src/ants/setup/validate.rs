//! Validates a loaded farm, and rebuilds the data that is not saved.

use tiltyard_patterns::{Bus, Context, Position, Problem, Problems, text, within};

use super::options::{Ranges, check_population};
use crate::ants::combat::{MAX_LAYERS, Perk, layers};
use crate::ants::meadow::{AntHandle, EMPTY_GROUND, Ground, Meadow, OutdoorRole};
use crate::ants::model::{Farm, Hill, extension_names};
use crate::ants::queen::TemperamentKind;
use crate::ants::rooms::{Caste, RoomKind};
use crate::ants::units::{AntId, CasteIndex, HillId};

pub(crate) fn resume(farm: &mut Farm, cx: &mut Context<'_>) -> Result<(), Problems> {
    let castes = extension_names::<RoomKind>(cx);
    check_settings(farm, castes.len())?;
    farm.prepare_meadow(farm.hills.len());
    farm.temperaments = extension_names::<TemperamentKind>(cx);

    let mut problems = Problems::new();
    let has_all_perks = farm.perks.keys().eq(&extension_names::<Perk>(cx));
    problems.require(has_all_perks, "perks", "must list the game's perks");
    let mut ids = Vec::new();
    for (index, hill) in farm.hills.iter_mut().enumerate() {
        let place = format_args!("hills[{index}]");
        check_hill(hill, HillId::at(index), &castes, farm.settings.max_ants)
            .map_err(|problems| problems.at(place))?;
        place_on_meadow(hill, &mut farm.meadow, &mut ids, cx.bus())
            .map_err(|problem| problem.at(place))?;
    }
    ids.sort_unstable();
    if let Some([duplicate, _]) = ids.array_windows().find(|[a, b]| a == b) {
        problems.push(Problem::new(format!("two ants have the id {duplicate}")).at("hills"));
    }
    problems.require(ids.last() <= Some(&farm.last_ant), "last_ant", "is below a living ant's id");
    farm.standing =
        farm.hills.iter().filter(|hill| hill.is_standing()).map(|hill| hill.id).collect();
    problems.keep(farm.rule_set().check(farm));
    problems.finish()
}

/// Checks that the settings are within the ranges that a new farm must have.
fn check_settings(farm: &Farm, kinds_of_room: usize) -> Result<(), Problems> {
    let ranges = Ranges::new(farm.meadow.size, kinds_of_room);
    let mut problems = Problems::new();
    for (place, number, range) in [
        ("hills", farm.hills.len(), ranges.hills),
        ("rules.max_ants", farm.settings.max_ants, ranges.max_ants),
        ("rules.food", farm.settings.food, ranges.food),
    ] {
        problems.keep(within(number, range).map_err(|problem| problem.at(place)));
    }
    problems.keep(check_population(farm.hills.len(), farm.settings.max_ants));
    problems.finish()
}

fn check_hill(hill: &Hill, id: HillId, castes: &[String], max_ants: usize) -> Result<(), Problems> {
    let mut problems = Problems::new();
    problems.require(hill.id == id, "id", format_args!("must be {id}"));
    let is_valid_name =
        (1..=40).contains(&hill.name.chars().count()) && !hill.name.contains(text::is_control);
    let cause = "must be 1 to 40 characters, and no control characters";
    problems.require(is_valid_name, "name", cause);
    if !hill.is_standing() {
        problems.require(hill.ants() == 0, "fall", "a fallen hill has no ants");
        return problems.finish();
    }
    let has_matching_rooms = |caste: &Caste| {
        caste.rooms() > 0 && caste.rooms.iter().all(|room| room.caste() == caste.name())
    };
    let has_all_castes = hill.castes.iter().map(Caste::name).eq(castes);
    problems.require(has_all_castes, "castes", "must list the game's castes");
    let rooms_match = hill.castes.iter().all(has_matching_rooms);
    problems.require(rooms_match, "castes", "each needs rooms of its own kind");
    problems.require(hill.rooms() <= max_ants, "castes", "more rooms than max_ants");
    problems.require(hill.ants() <= max_ants, "workers", "the hill has more ants than max_ants");
    problems.finish()
}

/// Puts a standing hill and its ants back on the meadow, and adds the ants' ids to `ids`.
fn place_on_meadow(
    hill: &mut Hill,
    meadow: &mut Meadow,
    ids: &mut Vec<AntId>,
    bus: &mut Bus,
) -> Result<(), Problem> {
    if !hill.is_standing() {
        return Ok(());
    }
    if !meadow.is_valid_site(hill.site) || *meadow.ground_mut(hill.site) != EMPTY_GROUND {
        return Err(Problem::new("off the meadow, on food or next to a hill").at("site"));
    }
    *meadow.ground_mut(hill.site) = Ground::Hill(hill.id);
    for caste in &mut hill.castes {
        caste.set_role_and_share(hill.temperament.share(caste.name()));
    }

    let size = meadow.size;
    // Checks one ant, counts it in its caste and returns its handle.
    let mut check_and_count =
        |list: &str, index: usize, id: AntId, caste: CasteIndex, at: Position| {
            let wrong =
                |field, cause| Problem::new(cause).at(format_args!("{list}[{index}].{field}"));
            let Some(caste) = hill.castes.get_mut(caste.get()) else {
                return Err(wrong("caste", "there is no such caste"));
            };
            if !size.contains(at) {
                return Err(wrong("at", "off the meadow"));
            }
            caste.ants += 1;
            ids.push(id);
            Ok(AntHandle { hill: hill.id, index })
        };
    for (index, ant) in hill.workers.iter().enumerate() {
        check_and_count("workers", index, ant.id, ant.caste, hill.site)?;
    }
    for (index, ant) in hill.foragers.iter().enumerate() {
        let handle = check_and_count("foragers", index, ant.id, ant.caste, ant.at)?;
        meadow.enter(OutdoorRole::Forager, handle, ant.at);
    }
    for (index, ant) in hill.warriors.iter_mut().enumerate() {
        let handle = check_and_count("warriors", index, ant.id, ant.caste, ant.at)?;
        meadow.enter(OutdoorRole::Warrior, handle, ant.at);
        if layers::perks(ant.fighter()).count() > MAX_LAYERS {
            let cause = format!("more than {MAX_LAYERS} layers");
            return Err(Problem::new(cause).at(format_args!("warriors[{index}].fighter")));
        }
        ant.update_pace(bus);
    }
    Ok(())
}
