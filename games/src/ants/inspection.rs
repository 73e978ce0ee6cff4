//! What the test kit asks of a perk, a room or a queen, outside any farm.

mod names;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::names::check_names;
use super::bout::Bout;
use super::fighter::{Fighter, Plain};
use super::layers;
use super::measures::Points;
use super::perk::Perk;
use super::room::{Body, Room, RoomKind};
use tiltyard_patterns::{Creator, Extension, Percent, Problem, Problems};

/// Asks a fighter one thing, with a number to go by.
type Question = fn(&dyn Fighter, u32, &mut Bout) -> u32;

/// Each method of a fighter, with the built-in perk that changes its answer.
const METHODS: [(&str, &str, Question); 6] = [
    ("strike", "blade", |one, roll, bout| one.strike(Points::new(roll), bout).get()),
    ("suffer", "armour", |one, blow, bout| one.suffer(Points::new(blow), bout).get()),
    ("health", "girth", |one, _, _| one.health().get()),
    ("pace", "boots", |one, _, _| one.pace().get().into()),
    ("kill_odds", "sting", |one, odds, _| one.kill_odds(Percent::new(odds)).get()),
    ("raid_odds", "ram", |one, odds, _| one.raid_odds(Percent::new(odds)).get()),
];

/// His answers to a `question`, in a duel that he begins whole and in one that he begins hurt.
fn answers(fighter: &dyn Fighter, question: Question) -> Vec<u32> {
    let duel = |health| {
        let mut bout = Bout::new(Points::new(health));
        (1..=20).map(move |number| question(fighter, number, &mut bout))
    };
    duel(12).chain(duel(2)).collect()
}

fn all_answers(fighter: &dyn Fighter) -> (String, [Vec<u32>; 6]) {
    (layers::describe(fighter), METHODS.map(|(_, _, question)| answers(fighter, question)))
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> Result<T, Problem> {
    let json = serde_json::to_vec(value).and_then(|json| serde_json::from_slice(&json));
    json.map_err(|error| Problem::new(format!("it cannot be saved and loaded: {error}")).at("save"))
}

const CHANGED: &str = "it acts otherwise after a save and a load, so some field of it is not saved";

/// `find` gives the other perks by name.
pub fn check_perk<'a>(
    perk: &Perk,
    find: impl Fn(&str) -> Result<&'a Perk, Problem>,
) -> Result<(), Problems> {
    let (mut problems, name, alone) = (Problems::new(), perk.name(), perk.create(Box::new(Plain)));
    let blade = find("blade")?;
    let armed = || perk.create(blade.create(Box::new(Plain)));
    let inside = |fighter: &dyn Fighter| layers::all(fighter).any(|it| it.name() == blade.name());
    let cause = format!("{name} does not show the fighter that it wraps, so the chain ends there");
    problems.require(inside(&*armed()), "inner", cause);
    problems.require(
        armed().into_inner().is_some_and(|inner| inside(&*inner.0)),
        "into_inner",
        format!("{name} does not give up the fighter that it wraps, so his perks would be lost"),
    );
    for (method, other, question) in METHODS {
        let around = perk.create(find(other)?.create(Box::new(Plain)));
        problems.require(
            answers(&*around, question) != answers(&*alone, question),
            method,
            format!("{name} does not forward it: {other} inside it makes no difference"),
        );
    }
    let fighter = armed();
    if let Some(loaded) = problems.keep(reloaded(&fighter)) {
        problems.require(all_answers(&*loaded) == all_answers(&*fighter), "save", CHANGED);
    }
    problems.finish()
}

/// Checks that a room follows the rules for rooms.
pub fn check_room(kind: &RoomKind) -> Result<(), Problems> {
    let (mut problems, room) = (Problems::new(), kind.create(()));
    let role = room.hatch().role();
    problems.require(
        (0..20).all(|_| room.hatch().role() == role),
        "hatch",
        "its ants have different roles, but a hill counts on one for each caste",
    );
    if let Body::Warrior(fighter) = room.hatch().body {
        problems.keep(reloaded(&fighter));
    }
    let facts = |room: &dyn Room| {
        let hatchling = room.hatch();
        let role = hatchling.role();
        let layers = match hatchling.body {
            Body::Warrior(fighter) => Some(all_answers(&*fighter)),
            Body::Worker | Body::Forager => None,
        };
        (room.caste(), room.share(), role, layers)
    };
    if let Some(loaded) = problems.keep(reloaded(&room)).filter(|_| problems.list().is_empty()) {
        problems.require(facts(&*loaded) == facts(&*room), "save", CHANGED);
    }
    problems.finish()
}
