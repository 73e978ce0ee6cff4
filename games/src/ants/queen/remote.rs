//! The calls of a [`Temperament`] as messages, so that a queen can run in another program.

use serde::{Deserialize, Serialize};

use super::orders::Orders;
use super::report::{Census, Party, Report};
use super::temperament::Temperament;
use crate::ants::meadow::Cluster;
use crate::ants::rooms::{Caste, room};
use crate::ants::units::Share;

/// The number of rooms and of ants in each of the built-in castes.
type CasteSizes = Vec<(usize, usize)>;

/// One call of a queen's method, with its argument.
#[derive(Serialize, Deserialize)]
pub struct Question(Call);

#[derive(Serialize, Deserialize)]
enum Call {
    Share(String),
    PickRoom(CasteSizes),
    Orders(OwnedReport),
}

/// A [`Report`] in a game between two hills.
#[derive(Serialize, Deserialize)]
struct OwnedReport {
    cycle: u64,
    food: u32,
    is_alarmed: bool,
    castes: CasteSizes,
    /// The queen's own hill, and its rival.
    hills: [Census; 2],
    parties: Vec<Party>,
    clusters: Vec<Cluster>,
}

/// What a queen's method has returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The weight of a caste's share.
    Share(Option<u16>),
    /// The index of the caste that gets a room.
    Room(Option<usize>),
    /// The orders for a cycle.
    Orders(Orders),
}

fn sizes(castes: &[Caste]) -> CasteSizes {
    castes.iter().map(|caste| (caste.rooms(), caste.ants())).collect()
}

impl Question {
    /// Creates the message for a call of [`Temperament::share`].
    pub fn share(caste: &str) -> Self {
        Self(Call::Share(caste.into()))
    }

    /// Creates the message for a call of [`Temperament::pick_room`].
    pub fn pick_room(castes: &[Caste]) -> Self {
        Self(Call::PickRoom(sizes(castes)))
    }

    /// Creates the message for a call of [`Temperament::orders`].
    pub fn orders(report: &Report<'_>) -> Self {
        Self(Call::Orders(OwnedReport {
            cycle: report.cycle,
            food: report.food,
            is_alarmed: report.is_alarmed,
            castes: sizes(report.castes),
            hills: [*report.own, *report.nearest],
            parties: report.parties.to_vec(),
            clusters: (report.clusters)().to_vec(),
        }))
    }
}

/// Answers questions by calling a queen.
pub struct Responder {
    queen: Box<dyn Temperament>,
    castes: Vec<Caste>,
}

impl Responder {
    /// Creates a responder for a game that has only the built-in rooms.
    pub fn new(queen: Box<dyn Temperament>) -> Self {
        let rooms = room::BUILT_IN.iter().map(|build| build());
        let castes = rooms.map(|room| Caste::new(queen.share(room.caste()), room)).collect();
        Self { queen, castes }
    }

    /// Makes the call that `question` describes.
    pub fn answer(&mut self, Question(call): &Question) -> Answer {
        match call {
            Call::Share(caste) => Answer::Share(self.queen.share(caste).map(Share::get)),
            Call::PickRoom(sizes) => {
                self.resize_castes(sizes);
                let picked = self.queen.pick_room(&self.castes);
                Answer::Room(picked.and_then(|caste| self.castes.element_offset(caste)))
            }
            Call::Orders(report) => {
                self.resize_castes(&report.castes);
                let [own, nearest] = &report.hills;
                Answer::Orders(self.queen.orders(&Report {
                    cycle: report.cycle,
                    food: report.food,
                    is_alarmed: report.is_alarmed,
                    castes: &self.castes,
                    own,
                    nearest,
                    all: &report.hills,
                    parties: &report.parties,
                    clusters: &|| &report.clusters,
                }))
            }
        }
    }

    fn resize_castes(&mut self, sizes: &CasteSizes) {
        for ((caste, build), &(rooms, ants)) in
            self.castes.iter_mut().zip(room::BUILT_IN).zip(sizes)
        {
            caste.rooms.resize_with(rooms, build);
            caste.ants = ants;
        }
    }
}
