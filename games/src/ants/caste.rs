//! Castes: a hill's rooms and ants of one kind, and how far each is from the queen's mix.

use serde::{Deserialize, Serialize};

use super::ids::CasteIndex;
use super::measures::Share;
use super::room::{Role, Room};

// ANCHOR: caste
/// One caste of one hill, as its queen sees it.
#[derive(Serialize, Deserialize)]
pub struct Caste {
    pub(super) name: String,
    pub(super) rooms: Vec<Box<dyn Room>>,
    #[serde(skip)]
    pub(super) ants: usize,
    #[serde(skip)]
    share: Share,
    #[serde(skip)]
    pub(super) role: Role,
}
// ANCHOR_END: caste

impl Caste {
    pub(super) fn new(queens_share: Option<Share>, room: Box<dyn Room>) -> Self {
        let (name, share, role) = (room.caste().to_owned(), Share::default(), Role::default());
        let mut caste = Self { name, rooms: vec![room], ants: 0, share, role };
        caste.consult(queens_share);
        caste
    }

    /// The caste's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rooms hatch it.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// How many of its ants are alive.
    pub fn ants(&self) -> usize {
        self.ants
    }

    /// Its share in the queen's mix.
    pub fn share(&self) -> Share {
        self.share
    }

    /// Learns its role from its first room, and its share from the queen or else from that room.
    pub(super) fn consult(&mut self, queens_share: Option<Share>) {
        if let Some(room) = self.rooms.first() {
            self.role = room.hatch().role();
        }
        self.take_share(queens_share);
    }

    pub(super) fn take_share(&mut self, queens_share: Option<Share>) {
        let rooms_share = || self.rooms.first().map(|room| room.share());
        self.share = queens_share.or_else(rooms_share).unwrap_or_default();
    }
}

/// How far each caste's `count` is above its share of the total. Below is negative.
pub(super) fn surplus(castes: &[Caste], count: fn(&Caste) -> usize) -> impl Fn(&Caste) -> i128 {
    let whole = |number: usize| i128::try_from(number).unwrap_or(0);
    let shares: i128 = castes.iter().map(|caste| i128::from(caste.share.get())).sum();
    let total = whole(castes.iter().map(count).sum());
    // count / total - share / shares, multiplied out so that it stays exact.
    move |caste| whole(count(caste)) * shares - i128::from(caste.share.get()) * total
}

/// The `wanted` caste that gets the next worker, given how many of each one's rooms are `staffed`.
pub(super) fn next_to_staff(
    castes: &[Caste],
    staffed: &[usize],
    wanted: impl Fn(&Caste) -> bool,
) -> Option<CasteIndex> {
    let surplus = surplus(castes, Caste::ants);
    let idle = castes
        .iter()
        .enumerate()
        .filter(|&(index, caste)| wanted(caste) && staffed[index] < caste.rooms());
    let neediest = idle.min_by_key(|(_, caste)| match caste.ants {
        0 => (false, Some(caste.role), surplus(caste)),
        _ => (true, None, surplus(caste)),
    });
    neediest.map(|(index, _)| CasteIndex::new(index))
}
