//! The test kit's checks for a plugin's perks, rooms and queens. They run without a farm.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_patterns::{Creator, Extension, Percent, Position, Problem, Problems, text};

use super::combat::duel::Bout;
use super::combat::{Fighter, Perk, Plain, layers};
use super::queen::{Census, Orders, Report, Temperament, TemperamentKind};
use super::rooms::{Body, Caste, Room, RoomKind};
use super::units::{HillId, Points, Share};

/// Calls one method of a fighter with a number as its argument, and returns the result as a number.
type Probe = fn(&dyn Fighter, u32, &mut Bout) -> u32;

/// Each method of a fighter, with a built-in perk that changes its result.
const METHODS: [(&str, &str, Probe); 6] = [
    ("strike", "blade", |fighter, roll, bout| fighter.strike(Points::new(roll), bout).get()),
    ("suffer", "armour", |fighter, blow, bout| fighter.suffer(Points::new(blow), bout).get()),
    ("health", "girth", |fighter, _, _| fighter.health().get()),
    ("pace", "boots", |fighter, _, _| fighter.pace().get().into()),
    ("kill_odds", "sting", |fighter, odds, _| fighter.kill_odds(Percent::new(odds)).get()),
    ("raid_odds", "ram", |fighter, odds, _| fighter.raid_odds(Percent::new(odds)).get()),
];

/// Runs `probe` with the arguments 1 to 20, in one duel at full health and in one at low health.
fn results(fighter: &dyn Fighter, probe: Probe) -> Vec<u32> {
    let duel = |health| {
        let mut bout = Bout::new(Points::new(health));
        (1..=20).map(move |number| probe(fighter, number, &mut bout))
    };
    duel(12).chain(duel(2)).collect()
}

fn all_results(fighter: &dyn Fighter) -> (String, [Vec<u32>; 6]) {
    (layers::describe(fighter), METHODS.map(|(_, _, probe)| results(fighter, probe)))
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> Result<T, Problem> {
    let json = serde_json::to_vec(value).and_then(|json| serde_json::from_slice(&json));
    json.map_err(|error| Problem::new(format!("it cannot be saved and loaded: {error}")).at("save"))
}

const NOT_SAVED: &str = "it behaves differently after a save and a load, so a field is not saved";

/// Checks that a perk forwards every method and survives a save. `find` looks up other perks.
pub fn check_perk<'a>(
    perk: &Perk,
    find: impl Fn(&str) -> Result<&'a Perk, Problem>,
) -> Result<(), Problems> {
    let mut problems = Problems::new();
    let (name, alone) = (perk.name(), perk.create(Box::new(Plain)));
    let blade = find("blade")?;
    let around_blade = || perk.create(blade.create(Box::new(Plain)));
    let has_blade =
        |fighter: &dyn Fighter| layers::all(fighter).any(|layer| layer.name() == blade.name());
    let cause =
        format!("{name} does not return the fighter that it wraps, so the chain ends there");
    problems.require(has_blade(&*around_blade()), "inner", cause);
    let keeps_inner = around_blade().into_inner().is_some_and(|inner| has_blade(&*inner.fighter));
    let cause =
        format!("{name} does not return the fighter that it wraps, so its perks would be lost");
    problems.require(keeps_inner, "into_inner", cause);
    for (method, other, probe) in METHODS {
        let around = perk.create(find(other)?.create(Box::new(Plain)));
        let cause = format!("{name} does not forward it: {other} inside it makes no difference");
        problems.require(results(&*around, probe) != results(&*alone, probe), method, cause);
    }
    let fighter = around_blade();
    if let Some(loaded) = problems.keep(reloaded(&fighter)) {
        problems.require(all_results(&*loaded) == all_results(&*fighter), "save", NOT_SAVED);
    }
    problems.finish()
}

/// Checks that a room always hatches the same role, and that it and its ants survive a save.
pub fn check_room(kind: &RoomKind) -> Result<(), Problems> {
    let (mut problems, room) = (Problems::new(), kind.create(()));
    let role = room.hatch().role();
    let cause = "its ants have different roles, but all ants of a caste must have the same role";
    problems.require((0..20).all(|_| room.hatch().role() == role), "hatch", cause);
    if let Body::Warrior(fighter) = room.hatch().body {
        problems.keep(reloaded(&fighter));
    }
    let facts = |room: &dyn Room| {
        let hatchling = room.hatch();
        let role = hatchling.role();
        let layers = match hatchling.body {
            Body::Warrior(fighter) => Some(all_results(&*fighter)),
            Body::Worker | Body::Forager => None,
        };
        (room.caste(), room.share(), role, layers)
    };
    if let Some(loaded) = problems.keep(reloaded(&room)).filter(|_| problems.list().is_empty()) {
        problems.require(facts(&*loaded) == facts(&*room), "save", NOT_SAVED);
    }
    problems.finish()
}

/// A caste name that no queen knows.
const UNKNOWN_CASTE: &str = "qzxv";

/// Common mistakes for a caste's name: the name of its room, or a synonym.
const COMMON_MISTAKES: [&str; 8] =
    ["workshop", "larder", "armoury", "armory", "soldier", "guard", "fighter", "builder"];

/// Checks that a queen does not look for a caste that does not exist.
///
/// There is no way to ask a queen which names it uses. So this tries common mistakes, and the
/// `words` from the queen's source code. If the queen treats a name differently from a nonsense
/// name, it uses that name.
pub fn check_names(
    queen: &TemperamentKind,
    rooms: &[&RoomKind],
    words: impl Iterator<Item = String>,
) -> Result<(), Problems> {
    let real: Vec<_> = rooms.iter().map(|room| room.name()).collect();
    let with_plural = |stem: &&str| [(*stem).to_owned(), format!("{stem}s")];
    let stems = real.iter().chain(&COMMON_MISTAKES).flat_map(with_plural);
    let mut names: Vec<_> =
        stems.flat_map(|stem| [capitalised(&stem), stem]).chain(words).collect();
    names.sort();
    names.dedup();

    let (mut problems, usual) = (Problems::new(), reactions(queen, rooms, UNKNOWN_CASTE));
    for name in names.iter().filter(|name| !real.contains(&name.as_str())) {
        let found = reactions(queen, rooms, name);
        let differences = [
            ("share", found.share != usual.share),
            ("pick_room", found.picks != usual.picks),
            ("orders", found.orders != usual.orders),
        ];
        if let Some((method, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            let unknown = Problem::unknown("caste", name, real.iter().copied());
            let who = text::quoted(queen.name());
            problems.push(Problem::new(format!("{who} looks for an {unknown}")).at(method));
        }
    }
    problems.finish()
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

struct Reactions {
    share: Option<u16>,
    picks: Vec<Option<usize>>,
    orders: Vec<Orders>,
}

/// Records what the queen does in several hills that have an extra caste called `name`.
fn reactions(kind: &TemperamentKind, rooms: &[&RoomKind], name: &str) -> Reactions {
    let share = kind.create(()).share(name).map(Share::get);
    let (mut picks, mut orders) = (Vec::new(), Vec::new());
    for (own, others, cycle) in [(1, 1, 1), (2, 9, 100), (9, 2, 300), (40, 40, 1000)] {
        let mut queen = kind.create(());
        let real = rooms.iter().map(|room| (room.name(), *room, others));
        let castes = real.chain(rooms.first().map(|room| (name, *room, own)));
        let castes: Vec<_> = castes.map(sample_caste).collect();
        let picked = queen.pick_room(&castes);
        picks.push(picked.and_then(|picked| castes.element_offset(picked)));
        orders.push(sample_orders(&mut *queen, &castes, cycle));
    }
    Reactions { share, picks, orders }
}

/// Creates a caste with `count` rooms and `count` ants.
fn sample_caste((name, kind, count): (&str, &RoomKind, usize)) -> Caste {
    let mut caste = Caste::new(None, kind.create(()));
    caste.rooms.extend((1..count).map(|_| kind.create(())));
    (caste.name, caste.ants) = (name.into(), count);
    caste
}

fn sample_orders(queen: &mut dyn Temperament, castes: &[Caste], cycle: u64) -> Orders {
    let census = |index, ants| Census {
        hill: HillId::at(index),
        site: Position::new(0, 0),
        foragers: ants,
        warriors: ants,
        guards: ants,
    };
    let all = [census(0, 20), census(1, 5)];
    let [own, nearest] = all.each_ref();
    queen.orders(&Report {
        cycle,
        food: 50,
        is_alarmed: false,
        castes,
        own,
        nearest,
        all: &all,
        parties: &[],
        clusters: &|| &[],
    })
}
