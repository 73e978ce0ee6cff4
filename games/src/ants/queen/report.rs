//! The input of a queen under the trails rules: a [`Report`] on her hill and on the meadow.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Position, text};

use crate::ants::meadow::Cluster;
use crate::ants::meadow::paths::steps;
use crate::ants::rooms::Caste;
use crate::ants::units::HillId;

/// The counts of one hill's ants at the start of a cycle. All queens see the same counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Census {
    pub hill: HillId,
    pub site: Position,
    pub foragers: usize,
    pub warriors: usize,
    pub guards: usize,
}

/// What a queen knows about its own hill and its rivals in one cycle.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub(crate) cycle: u64,
    pub(crate) food: u32,
    pub(crate) is_alarmed: bool,
    pub(crate) castes: &'a [Caste],
    pub(crate) own: &'a Census,
    pub(crate) nearest: &'a Census,
    /// Every standing hill, including the queen's own.
    pub(crate) all: &'a [Census],
    /// The parties of all hills.
    pub(crate) parties: &'a [Party],
    /// Returns the food on the meadow. It is a function, because most queens never ask.
    pub(crate) clusters: &'a dyn Fn() -> &'a [Cluster],
}

impl<'a> Report<'a> {
    /// Returns the number of the current cycle, starting at 1.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// Returns the number of pieces of food stored in the hill.
    pub fn food(&self) -> u32 {
        self.food
    }

    /// Returns the position of the hill.
    pub fn home(&self) -> Position {
        self.own.site
    }

    /// Returns the hill's castes.
    pub fn castes(&self) -> &'a [Caste] {
        self.castes
    }

    /// Returns the number of the hill's foragers, of all castes.
    pub fn foragers(&self) -> usize {
        self.own.foragers
    }

    /// Returns the number of the hill's warriors, at home or away.
    pub fn warriors(&self) -> usize {
        self.own.warriors
    }

    /// Returns the number of warriors guarding the hill. Only these can be sent out.
    pub fn guards(&self) -> usize {
        self.own.guards
    }

    /// Returns whether a forager has recently fled home from a marching warrior.
    pub fn is_alarmed(&self) -> bool {
        self.is_alarmed
    }

    /// Returns the rival that is the fewest steps away.
    pub fn nearest(&self) -> Rival {
        self.rival(self.nearest)
    }

    /// Returns all the other standing hills, ordered by number.
    pub fn rivals(&self) -> impl Iterator<Item = Rival> {
        self.all.iter().filter(|other| other.hill != self.own.hill).map(|other| self.rival(other))
    }

    /// Returns all patches of food, from the top of the meadow to the bottom.
    pub fn patches(&self) -> impl Iterator<Item = Patch> + use<'a> {
        let Census { hill, site, .. } = *self.own;
        (self.clusters)().iter().map(move |&cluster| Patch {
            cluster,
            distance: steps(site, cluster.centre),
            has_rival_trail: cluster.scent.is_some_and(|owner| owner != hill),
        })
    }

    /// Returns the hill's own parties. Every warrior that is not a guard is in one of them.
    pub fn parties(&self) -> impl Iterator<Item = Party> + use<'a> {
        let own = self.own.hill;
        self.parties.iter().copied().filter(move |party| party.hill == own)
    }

    /// Returns the parties of all other hills. One whose goal is [`home`](Self::home) is attacking.
    pub fn rival_parties(&self) -> impl Iterator<Item = Party> + use<'a> {
        let own = self.own.hill;
        self.parties.iter().copied().filter(move |party| party.hill != own)
    }

    fn rival(&self, census: &Census) -> Rival {
        Rival { census: *census, distance: steps(self.own.site, census.site) }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycle, food, own, nearest, .. } = self;
        let [foragers, guards, rivals] =
            [(own.foragers, "forager"), (own.guards, "guard"), (nearest.warriors, "warrior")]
                .map(|(count, noun)| text::counted(count, noun));
        let rival = nearest.hill;
        write!(f, "cycle {cycle}, {food} food, {foragers}, {guards}; hill {rival} has {rivals}")
    }
}

/// What a queen knows about another hill.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rival {
    pub(crate) census: Census,
    distance: u16,
}

impl Rival {
    /// Returns the hill's number, which stays the same in later cycles.
    pub fn number(self) -> usize {
        self.census.hill.index() + 1
    }

    /// Returns the position of the hill.
    pub fn at(self) -> Position {
        self.census.site
    }

    /// Returns the number of steps to the hill. A march takes one cycle per step.
    pub fn distance(self) -> u16 {
        self.distance
    }

    /// Returns the number of the hill's foragers.
    pub fn foragers(self) -> usize {
        self.census.foragers
    }

    /// Returns the number of the hill's warriors, at home or away.
    pub fn warriors(self) -> usize {
        self.census.warriors
    }

    /// Returns the number of warriors that are guarding the hill.
    pub fn guards(self) -> usize {
        self.census.guards
    }
}

/// A patch of food, as one queen sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Patch {
    cluster: Cluster,
    distance: u16,
    has_rival_trail: bool,
}

impl Patch {
    /// Returns the centre of the food that is left. It shifts a little as the patch is eaten.
    pub fn at(self) -> Position {
        self.cluster.centre
    }

    /// Returns the number of pieces of food. A new patch has 130.
    pub fn food(self) -> u32 {
        self.cluster.food
    }

    /// Returns the number of steps from the queen's hill.
    pub fn distance(self) -> u16 {
        self.distance
    }

    /// Returns whether the freshest trail from this patch leads to another hill.
    pub fn has_rival_trail(self) -> bool {
        self.has_rival_trail
    }
}

/// The warriors of one hill that have the same goal: a place to hold, a hill to attack, or home.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub(crate) hill: HillId,
    pub(crate) goal: Position,
    pub(crate) at: Position,
    pub(crate) warriors: usize,
}

impl Party {
    /// Returns the [number](Rival::number) of the hill that the party belongs to.
    pub fn hill(self) -> usize {
        self.hill.index() + 1
    }

    /// Returns the place that the party was sent to.
    pub fn goal(self) -> Position {
        self.goal
    }

    /// Returns the position of the warrior that is nearest to the goal.
    pub fn at(self) -> Position {
        self.at
    }

    /// Returns the number of warriors.
    pub fn warriors(self) -> usize {
        self.warriors
    }
}
