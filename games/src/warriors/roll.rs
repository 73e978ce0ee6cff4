//! The roll: the warriors in order of creation, with an index by name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize, Serializer};
use tiltyard_patterns::{Problem, text};

use super::name::Name;
use super::warrior::{Warrior, WarriorId};

/// The index holds only ids. A map with names as its keys would hold each name twice, and a long
/// file's time goes mostly on waiting for memory.
#[derive(Default, Clone, Deserialize)]
#[serde(try_from = "Vec<Option<Warrior>>")]
pub(super) struct Roll {
    /// One who is removed leaves a gap, so that no id comes to mean another.
    places: Vec<Option<Warrior>>,
    /// All before this are gaps, so a roll that is emptied often stays quick to list.
    first: usize,
    index: HashTable<WarriorId>,
    hasher: RandomState,
}

impl Roll {
    #[inline]
    pub fn get(&self, id: WarriorId) -> Option<&Warrior> {
        self.places.get(id.index())?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: WarriorId) -> Option<&mut Warrior> {
        self.places.get_mut(id.index())?.as_mut()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WarriorId, &Warrior)> {
        let places = (0..u32::MAX).map(WarriorId).zip(&self.places).skip(self.first);
        let rest = places.filter_map(|(id, place)| Some((id, place.as_ref()?)));
        Counted { rest, count: self.index.len() }
    }

    /// Those in the last `count` places.
    pub fn newest(&self, count: usize) -> impl Iterator<Item = &Warrior> {
        self.places[self.places.len().saturating_sub(count)..].iter().flatten()
    }

    /// All the names are hashed before any is looked up, so that the waits for memory overlap.
    #[inline]
    pub fn find<const N: usize>(&self, names: [&Name; N]) -> [Option<WarriorId>; N] {
        names.map(|name| (name, self.hasher.hash_one(name))).map(|(name, hash)| {
            self.index.find(hash, |&id| self.get(id).is_some_and(|it| it.name == *name)).copied()
        })
    }

    pub fn push(&mut self, warrior: Warrior) -> Result<WarriorId, Problem> {
        let id = self.places.len().try_into().map_err(|_| Problem::new("the roster is full"))?;
        self.places.push(None);
        let filled = self.fill(WarriorId(id), warrior);
        if filled.is_err() {
            self.places.pop();
        }
        filled.map(|()| WarriorId(id))
    }

    /// Puts `warrior` into the gap at `id`.
    pub fn fill(&mut self, id: WarriorId, warrior: Warrior) -> Result<(), Problem> {
        if let [Some(_)] = self.find([&warrior.name]) {
            let name = text::quoted(warrior.name.as_str());
            return Err(Problem::new(format!("duplicate name: there is already a warrior {name}")));
        }
        let Self { places, first, index, hasher } = self;
        let hash = hasher.hash_one(&warrior.name);
        *places.get_mut(id.index()).filter(|place| place.is_none()).ok_or_else(|| misfit(id))? =
            Some(warrior);
        *first = id.index().min(*first);
        index.insert_unique(hash, id, |id| {
            places[id.index()].as_ref().map_or(0, |warrior| hasher.hash_one(&warrior.name))
        });
        Ok(())
    }

    /// Leaves a gap at `id`.
    pub fn take(&mut self, id: WarriorId) -> Option<Warrior> {
        let warrior = self.places.get_mut(id.index())?.take()?;
        self.index.find_entry(self.hasher.hash_one(&warrior.name), |it| *it == id).ok()?.remove();
        self.first += self.places[self.first..].iter().take_while(|it| it.is_none()).count();
        Some(warrior)
    }

    /// Removes the newest warrior and his place, if that is `id`.
    pub fn pop(&mut self, id: WarriorId) -> Option<Warrior> {
        if id.index() + 1 != self.places.len() {
            return None;
        }
        let warrior = self.take(id)?;
        self.places.pop();
        self.first = self.first.min(self.places.len());
        Some(warrior)
    }
}

pub(super) fn misfit(id: WarriorId) -> Problem {
    Problem::new(format!("id {} does not fit the roster", id.0))
}

/// An iterator whose length is known, though it passes over gaps.
struct Counted<I> {
    rest: I,
    count: usize,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.count = self.count.checked_sub(1)?;
        self.rest.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

impl TryFrom<Vec<Option<Warrior>>> for Roll {
    type Error = Problem;

    fn try_from(places: Vec<Option<Warrior>>) -> Result<Self, Problem> {
        let mut roll = Self::default();
        for place in places {
            match place {
                Some(warrior) => _ = roll.push(warrior)?,
                None => roll.places.push(None),
            }
        }
        Ok(roll)
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.places.serialize(to)
    }
}
