//! The details of one ant or hill, as shown by `inspect` and by the cursor.

use std::cmp::Reverse;
use std::iter::once_with;

use tiltyard_patterns::{Count, Position, Problem, Scene, number_in, text};

use super::title;
use crate::ants::combat::{Fighter, layers};
use crate::ants::model::{Campaign, Farm, Hill, State, Warrior, WarriorState};
use crate::ants::units::CasteIndex;

/// Returns everything that can be inspected: hills, then warriors by their wins, then foragers.
/// Each has the name that `inspect` accepts.
pub fn targets(farm: &Farm) -> impl Iterator<Item = (Position, String)> {
    let hills = farm.standing_hills().map(|hill| (hill.site, format!("hill {}", hill.id)));
    let warriors = once_with(|| {
        let mut all: Vec<_> = farm.standing_hills().flat_map(|hill| &hill.warriors).collect();
        all.sort_by_key(|warrior| (Reverse(warrior.wins), warrior.id));
        all.into_iter().map(|warrior| (warrior.at, warrior.id))
    });
    let foragers =
        farm.standing_hills().flat_map(|hill| &hill.foragers).map(|ant| (ant.at, ant.id));
    hills.chain(warriors.flatten().chain(foragers).map(|(at, id)| (at, format!("#{id}"))))
}

/// Describes the living ant or the standing hill with this `name`, such as `12` or `hill 3`.
pub fn describe(farm: &Farm, name: &str) -> Result<(Position, Scene), Problem> {
    let (word, rest) = text::first_word(name);
    if word.eq_ignore_ascii_case("hill") {
        let hill = &farm.hills[number_in(rest, 1..=farm.hills.len())? - 1];
        return match hill.fall {
            Some(fall) => {
                Err(Problem::new(format!("hill {} fell in cycle {}", hill.id, fall.cycle)))
            }
            None => Ok((hill.site, hill_scene(hill))),
        };
    }
    let number = number_in(name.trim_start_matches('#'), 1..=Count::MAX.get())?;
    let last = farm.last_ant.get();
    if number > last {
        return Err(Problem::new(format!("there is no ant {number}; the youngest is {last}")));
    }
    let found = farm.standing_hills().find_map(|hill| ant_scene(farm, hill, number));
    found.ok_or_else(|| Problem::new(format!("ant {number} is dead")))
}

fn hill_scene(hill: &Hill) -> Scene {
    let heading = format!("Hill {}, at {}: {}", title(hill), hill.site, hill.temperament.name());
    let castes = hill.castes.iter().map(|caste| text::counted(caste.ants(), caste.name()));
    let mut scene = Scene::new()
        .tinted_line(heading, hill.id.tint())
        .line(castes.collect::<Vec<_>>().join(", "))
        .line(format_args!("{} food, {}", hill.food.0, text::counted(hill.rooms(), "room")));
    if let Some(Campaign { target, sent }) = hill.trails.campaign {
        scene = scene.line(format_args!("Has sent {sent} against hill {target}"));
    }
    if let Some(place) = hill.trails.gather {
        scene = scene.line(format_args!("Gathers at {place}"));
    }
    for post in hill.posts() {
        let party = hill.warriors.iter().filter(|it| it.destination(hill.site) == Some(post));
        scene = scene.line(format_args!("Has sent {} to hold {post}", party.count()));
    }
    if hill.trails.alarm > 0 {
        scene = scene.line("The alarm is raised");
    }
    scene
}

fn ant_scene(farm: &Farm, hill: &Hill, number: u64) -> Option<(Position, Scene)> {
    let heading = |caste: CasteIndex, doing: String| {
        let (caste, title) = (hill.castes[caste.get()].name(), title(hill));
        let heading = format!("Ant {number}: {caste} of hill {title}, {doing}");
        Scene::new().tinted_line(heading, hill.id.tint())
    };
    let with_state = |scene: Scene, state: Option<String>| match state {
        Some(state) => scene.line(format_args!("State: {state}")),
        None => scene,
    };
    if let Some(worker) = hill.workers.iter().find(|ant| ant.id.get() == number) {
        return Some((hill.site, heading(worker.caste, "inside".into())));
    }
    if let Some(forager) = hill.foragers.iter().find(|ant| ant.id.get() == number) {
        let load = if forager.laden { "carrying food" } else { "carrying nothing" };
        let scene = heading(forager.caste, format!("at {}, {load}", forager.at));
        let state = forager.state.map(|state| state.name().into());
        return Some((forager.at, with_state(scene, state)));
    }
    let warrior = hill.warriors.iter().find(|ant| ant.id.get() == number)?;
    let wins = text::counted(warrior.wins, "win");
    let scene = heading(warrior.caste, format!("at {}, {wins}", warrior.at));
    let scene = with_state(scene, warrior.state.map(|state| describe_state(state, farm)));
    Some((warrior.at, scene.append(fighter_scene(warrior))))
}

fn describe_state(state: WarriorState, farm: &Farm) -> String {
    match (state.goal().and_then(|goal| farm.meadow.hill_at(goal)), state.post()) {
        (Some(target), _) => format!("{} on hill {target}", state.name()),
        (_, Some(post)) => format!("{}, post at {post}", state.name()),
        _ => state.name().into(),
    }
}

fn fighter_scene(warrior: &Warrior) -> Scene {
    let fighter = warrior.fighter();
    let wounds = match warrior.wounds.points().get() {
        0 => String::new(),
        wounds => format!(" less {}", text::counted(wounds, "wound")),
    };
    Scene::new()
        .line(format_args!("Health {}{wounds}, pace {}", fighter.health(), fighter.pace().get()))
        .layers(layers::all(fighter).map(Fighter::name))
}
