//! Whether a queen looks for a caste that does not exist.
//!
//! She cannot be asked which names she knows. But if she treats a name otherwise than she treats
//! gibberish, she knows it.

use tiltyard_patterns::{Creator, Extension, Position, Problem, Problems, text};

use crate::ants::caste::Caste;
use crate::ants::ids::HillId;
use crate::ants::orders::Orders;
use crate::ants::report::{Census, Report};
use crate::ants::room::RoomKind;
use crate::ants::temperament::{Temperament, TemperamentKind};

const GIBBERISH: &str = "qzxv";

/// What people write for a caste: its room, or another word for it.
const SLIPS: [&str; 8] =
    ["workshop", "larder", "armoury", "armory", "soldier", "guard", "fighter", "builder"];

/// Tries the usual slips, and these `words` of her source.
pub fn check_names(
    queen: &TemperamentKind,
    rooms: &[&RoomKind],
    words: impl Iterator<Item = String>,
) -> Result<(), Problems> {
    let real: Vec<_> = rooms.iter().map(|room| room.name()).collect();
    let stems = real.iter().chain(&SLIPS).flat_map(|stem| [(*stem).to_owned(), format!("{stem}s")]);
    let mut names: Vec<_> = stems.flat_map(|it| [capitalised(&it), it]).chain(words).collect();
    names.sort();
    names.dedup();

    let (mut problems, usual) = (Problems::new(), reactions(queen, rooms, GIBBERISH));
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

/// What she does in hills that have one more caste, called `name`.
fn reactions(kind: &TemperamentKind, rooms: &[&RoomKind], name: &str) -> Reactions {
    let share = kind.create(()).share(name).map(crate::ants::Share::get);
    let (mut picks, mut orders) = (Vec::new(), Vec::new());
    for (own, others, cycle) in [(1, 1, 1), (2, 9, 100), (9, 2, 300), (40, 40, 1000)] {
        let mut queen = kind.create(());
        let real = rooms.iter().map(|room| (room.name(), *room, others));
        let castes = real.chain(rooms.first().map(|room| (name, *room, own)));
        let castes: Vec<_> = castes.map(caste).collect();
        let pick = queen.pick_room(&castes);
        picks.push(castes.iter().position(|caste| pick.is_some_and(|it| std::ptr::eq(it, caste))));
        orders.push(ask(&mut *queen, &castes, cycle));
    }
    Reactions { share, picks, orders }
}

/// A caste with that many rooms and as many ants.
fn caste((name, kind, count): (&str, &RoomKind, usize)) -> Caste {
    let mut caste = Caste::new(None, kind.create(()));
    caste.rooms.extend((1..count).map(|_| kind.create(())));
    (caste.name, caste.ants) = (name.into(), count);
    caste
}

fn ask(queen: &mut dyn Temperament, castes: &[Caste], cycle: u64) -> Orders {
    let census = |index, ants| Census {
        hill: HillId::at(index),
        site: Position::new(0, 0),
        foragers: ants,
        warriors: ants,
        guards: ants,
    };
    let all = [census(0, 20), census(1, 5)];
    let [own, nearest] = all.each_ref();
    queen.orders(&Report { cycle, food: 50, is_alarmed: false, castes, own, nearest, all: &all })
}
