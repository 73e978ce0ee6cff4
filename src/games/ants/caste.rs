//! Castes: a hill's rooms and ants of one kind, and how far each is from the queen's mix.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::ant::Role;
use super::room::Room;
use super::temperament::Temperament;

/// A caste's weight in a queen's mix. Shares of 1, 1 and 2 mean a quarter, a quarter and a half.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share(NonZeroU16);

impl Share {
    /// A share of this weight. Every caste has some share, so 0 counts as 1.
    pub fn new(weight: u16) -> Self {
        NonZeroU16::new(weight).map_or_else(Self::default, Self)
    }

    /// The weight.
    pub fn get(self) -> u16 {
        self.0.get()
    }
}

impl Default for Share {
    fn default() -> Self {
        Self(NonZeroU16::MIN)
    }
}

/// Which of its hill's castes an ant belongs to.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct CasteIndex(u16);

impl CasteIndex {
    pub fn new(index: usize) -> Self {
        Self(index.try_into().unwrap_or(u16::MAX))
    }

    pub fn get(self) -> usize {
        self.0.into()
    }
}

/// One caste of one hill, as its queen sees it.
#[derive(Serialize, Deserialize)]
pub struct Caste {
    name: String,
    pub(super) rooms: Vec<Box<dyn Room>>,
    #[serde(skip)]
    pub(super) ants: usize,
    #[serde(skip)]
    share: Share,
    #[serde(skip)]
    role: Role,
}

impl Caste {
    pub(super) fn new(room: Box<dyn Room>, queen: &dyn Temperament) -> Self {
        let (name, share, role) = (room.caste().to_owned(), Share::default(), Role::default());
        let mut caste = Self { name, rooms: vec![room], ants: 0, share, role };
        caste.consult(queen);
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
    pub(super) fn consult(&mut self, queen: &dyn Temperament) {
        if let Some(room) = self.rooms.first() {
            self.role = room.hatch().role();
            self.share = queen.share(&self.name).unwrap_or_else(|| room.share());
        }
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

/// The caste that gets the next worker, given how many of each caste's rooms are `staffed`.
pub(super) fn next_to_staff(castes: &[Caste], staffed: &[usize]) -> Option<CasteIndex> {
    let surplus = surplus(castes, Caste::ants);
    let idle = castes.iter().enumerate().filter(|&(index, caste)| staffed[index] < caste.rooms());
    let neediest = idle.min_by_key(|(_, caste)| match caste.ants {
        0 => (false, Some(caste.role), surplus(caste)),
        _ => (true, None, surplus(caste)),
    });
    neediest.map(|(index, _)| CasteIndex::new(index))
}
