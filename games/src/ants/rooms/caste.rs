//! Castes, which group a hill's rooms and ants by kind, and the choice of the next caste to breed.

use serde::{Deserialize, Serialize};

use super::room::Room;
use crate::ants::units::{CasteIndex, Share};

/// The job of an ant. Castes that have died out are replaced in this order.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Forager,
    Warrior,
    #[default]
    Worker,
}

/// One kind of ant in one hill: the rooms that hatch it, and the number that are alive.
#[derive(Serialize, Deserialize)]
pub struct Caste {
    pub(crate) name: String,
    pub(crate) rooms: Vec<Box<dyn Room>>,
    #[serde(skip)]
    pub(crate) ants: usize,
    #[serde(skip)]
    share: Share,
    #[serde(skip)]
    pub(crate) role: Role,
}

impl Caste {
    pub(crate) fn new(queens_share: Option<Share>, room: Box<dyn Room>) -> Self {
        let (name, share, role) = (room.caste().to_owned(), Share::default(), Role::default());
        let mut caste = Self { name, rooms: vec![room], ants: 0, share, role };
        caste.set_role_and_share(queens_share);
        caste
    }

    /// Returns the caste's name, such as `"forager"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the number of rooms that hatch this caste.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// Returns the number of living ants of this caste.
    pub fn ants(&self) -> usize {
        self.ants
    }

    /// Returns the caste's weight in the mix of ants that the queen aims for.
    pub fn share(&self) -> Share {
        self.share
    }

    /// Sets the role and the share, which are not saved. The role comes from the first room.
    pub(crate) fn set_role_and_share(&mut self, queens_share: Option<Share>) {
        if let Some(room) = self.rooms.first() {
            self.role = room.hatch().role();
        }
        self.set_share(queens_share);
    }

    /// Uses the queen's share if there is one, and otherwise the first room's default.
    pub(crate) fn set_share(&mut self, queens_share: Option<Share>) {
        let rooms_share = || self.rooms.first().map(|room| room.share());
        self.share = queens_share.or_else(rooms_share).unwrap_or_default();
    }
}

/// Returns a function that measures how far a caste's `count` is above its share of the total.
/// The result is negative for a caste that is below its share.
pub(crate) fn surplus(castes: &[Caste], count: fn(&Caste) -> usize) -> impl Fn(&Caste) -> i128 {
    let widen = |number: usize| i128::try_from(number).unwrap_or(0);
    let shares: i128 = castes.iter().map(|caste| i128::from(caste.share.get())).sum();
    let total = widen(castes.iter().map(count).sum());
    // This is `count / total - share / shares`, multiplied by both divisors to avoid rounding.
    move |caste| widen(count(caste)) * shares - i128::from(caste.share.get()) * total
}

/// Chooses the caste that hatches the next ant, among those that are `wanted` and have a free room.
/// `rooms_in_use` holds the number of each caste's rooms that are already in use.
///
/// Castes with no ants come first, in the order of [`Role`]. After that, the caste that is furthest
/// below its share is chosen.
pub(crate) fn next_caste_to_hatch(
    castes: &[Caste],
    rooms_in_use: &[usize],
    wanted: impl Fn(&Caste) -> bool,
) -> Option<CasteIndex> {
    let surplus = surplus(castes, Caste::ants);
    let has_free_room = |index: usize| rooms_in_use[index] < castes[index].rooms();
    let candidates =
        castes.iter().enumerate().filter(|&(i, caste)| wanted(caste) && has_free_room(i));
    let best = candidates.min_by_key(|(_, caste)| match caste.ants {
        0 => (false, Some(caste.role), surplus(caste)),
        _ => (true, None, surplus(caste)),
    });
    best.map(|(index, _)| CasteIndex::new(index))
}
