//! The roll: the warriors in order of creation, with an index by name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize, Serializer};

use super::name::Name;
use super::warrior::{Warrior, WarriorId};
use crate::{Problem, text};

/// The index holds only ids. A map with names as its keys would hold each name twice, and a long
/// file's time goes mostly on waiting for memory.
#[derive(Default, Clone, Deserialize)]
#[serde(try_from = "Vec<Warrior>")]
pub(super) struct Roll {
    warriors: Vec<Warrior>,
    index: HashTable<WarriorId>,
    hasher: RandomState,
}

impl Roll {
    pub fn all(&self) -> &[Warrior] {
        &self.warriors
    }

    pub fn get_mut(&mut self, id: WarriorId) -> Option<&mut Warrior> {
        self.warriors.get_mut(id.index())
    }

    /// All the names are hashed before any is looked up, so that the waits for memory overlap.
    #[inline]
    pub fn find<const N: usize>(&self, names: [&Name; N]) -> [Option<WarriorId>; N] {
        names.map(|name| (name, hash(&self.hasher, name))).map(|(name, hash)| {
            self.index.find(hash, |id| self.warriors[id.index()].name.is_same(name)).copied()
        })
    }

    pub fn push(&mut self, warrior: Warrior) -> Result<WarriorId, Problem> {
        if let [Some(_)] = self.find([&warrior.name]) {
            let name = text::quoted(warrior.name.as_str());
            return Err(Problem::new(format!("duplicate name: there is already a warrior {name}")));
        }
        let Self { warriors, index, hasher } = self;
        let id =
            WarriorId(warriors.len().try_into().map_err(|_| Problem::new("the roster is full"))?);
        index.insert_unique(hash(hasher, &warrior.name), id, |id| {
            hash(hasher, &warriors[id.index()].name)
        });
        warriors.push(warrior);
        Ok(id)
    }

    /// Removes the newest warrior, if that is `id`.
    pub fn pop(&mut self, id: WarriorId) -> Option<Warrior> {
        let is_newest = id.index() + 1 == self.warriors.len();
        let warrior = self.warriors.pop_if(|_| is_newest)?;
        self.index
            .find_entry(hash(&self.hasher, &warrior.name), |other| *other == id)
            .ok()?
            .remove();
        Some(warrior)
    }
}

#[inline]
fn hash(hasher: &RandomState, name: &Name) -> u64 {
    hasher.hash_one(name.composed())
}

impl TryFrom<Vec<Warrior>> for Roll {
    type Error = Problem;

    fn try_from(warriors: Vec<Warrior>) -> Result<Self, Problem> {
        warriors
            .into_iter()
            .try_fold(Self::default(), |mut roll, warrior| roll.push(warrior).map(|_| roll))
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.warriors.serialize(to)
    }
}
