//! The roster: the state that orders change. It records every edit, so any order can be undone.

use std::any::Any;
use std::hash::BuildHasher;
use std::ops::Index;
use std::rc::Rc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use tiltyard_patterns::{Problem, Reversible, text};

use super::warrior::{Name, Strength, Warrior, WarriorId};

/// A plugin's own data. The roster stores it, so it is saved and undone together with the warriors.
#[typetag::serde]
pub trait Ledger: Any {}

/// All the warriors in order of creation, and the ledgers of plugins.
///
/// The methods record each change for undo. An order must use them, and must not assign a whole
/// new roster.
#[derive(Clone, Serialize, Deserialize)]
pub struct Roster {
    warriors: WarriorList,
    ledgers: Vec<Rc<dyn Ledger>>,
    #[serde(skip)]
    journal: Journal,
    /// How many of the newest warriors to search for a "did you mean" suggestion. `None` means all.
    #[serde(skip)]
    pub(super) suggestion_limit: Option<usize>,
}

impl Roster {
    pub(super) fn new() -> Self {
        Self {
            warriors: WarriorList::default(),
            ledgers: Vec::new(),
            journal: Journal::default(),
            suggestion_limit: None,
        }
    }

    /// Returns the warrior with this id, or `None` if he has been removed.
    ///
    /// Use this method instead of indexing when the id was stored earlier.
    pub fn get(&self, id: WarriorId) -> Option<&Warrior> {
        self.warriors.get(id)
    }

    /// Returns an iterator over the warriors and their ids, in order of creation.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WarriorId, &Warrior)> {
        self.warriors.iter()
    }

    /// Returns the id of the warrior called `name`.
    ///
    /// # Errors
    /// Returns an error if there is no such warrior. The message suggests a similar name.
    pub fn find(&self, name: &Name) -> Result<WarriorId, Problem> {
        let [id] = self.warriors.find([name]);
        id.ok_or_else(|| self.unknown_warrior(name))
    }

    /// Finds two warriors at once. In a large roster this is faster than two calls to `find`.
    pub(super) fn find_pair(&self, names: [&Name; 2]) -> Result<[WarriorId; 2], Problem> {
        match self.warriors.find(names) {
            [Some(first), Some(second)] => Ok([first, second]),
            [None, _] => Err(self.unknown_warrior(names[0])),
            [_, None] => Err(self.unknown_warrior(names[1])),
        }
    }

    #[cold]
    fn unknown_warrior(&self, name: &Name) -> Problem {
        let newest = self.warriors.newest(self.suggestion_limit.unwrap_or(usize::MAX));
        let hint = text::did_you_mean(name.as_str(), newest.map(|warrior| warrior.name.as_str()));
        Problem::new(format!("unknown warrior {}{hint}", text::quoted(name.as_str())))
    }

    /// Adds a warrior and returns his id.
    ///
    /// # Errors
    /// Returns an error if a warrior with this name already exists.
    pub fn enlist(
        &mut self,
        name: Name,
        weapon: Option<Name>,
        strength: Strength,
    ) -> Result<WarriorId, Problem> {
        let id = self.warriors.push(Warrior { name, weapon: weapon.map(Box::new), strength })?;
        self.journal.0.push(Edit::Enlisted(id));
        Ok(id)
    }

    /// Removes a warrior, if he exists. His name can be used again, but his id is not reused.
    pub fn remove(&mut self, id: WarriorId) {
        if let Some(warrior) = self.warriors.take(id) {
            self.journal.0.push(Edit::Removed { id, was: Box::new(warrior) });
        }
    }

    /// Sets a warrior's strength. Does nothing if he has been removed.
    #[inline]
    pub fn set_strength(&mut self, id: WarriorId, strength: Strength) {
        if let Some(warrior) = self.warriors.get_mut(id) {
            let was = std::mem::replace(&mut warrior.strength, strength);
            self.journal.0.push(Edit::Strength { id, was });
        }
    }

    /// Returns the ledger of type `L`, or `None` if nothing has been written to it.
    pub fn ledger<L: Ledger>(&self) -> Option<&L> {
        self.ledgers.iter().find_map(|ledger| (&**ledger as &dyn Any).downcast_ref())
    }

    /// Calls `write` to change the ledger of type `L`, which starts as `L::default()`.
    ///
    /// The previous version of the ledger is kept for undo.
    pub fn write_ledger<L: Ledger + Clone + Default>(&mut self, write: impl FnOnce(&mut L)) {
        let mut ledger = self.ledger::<L>().cloned().unwrap_or_default();
        write(&mut ledger);
        let old_index = self.ledgers.iter().position(|other| (&**other as &dyn Any).is::<L>());
        let index = old_index.unwrap_or(self.ledgers.len());
        let was = old_index.map(|index| self.ledgers.remove(index));
        self.ledgers.insert(index, Rc::new(ledger));
        self.journal.0.push(Edit::Ledger { index, was });
    }
}

/// Panics if the id is not from this roster, or if its warrior has been removed.
impl Index<WarriorId> for Roster {
    type Output = Warrior;

    #[expect(clippy::expect_used, reason = "indexing cannot return an error; `get` can")]
    fn index(&self, id: WarriorId) -> &Warrior {
        self.get(id).expect("no warrior in the roster has this id")
    }
}

/// The edits that one order made, oldest first.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Journal(SmallVec<[Edit; 2]>);

/// One change to the roster. `was` is the value before the change.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edit {
    Enlisted(WarriorId),
    Strength { id: WarriorId, was: Strength },
    Ledger { index: usize, was: Option<Rc<dyn Ledger>> },
    Removed { id: WarriorId, was: Box<Warrior> },
}

impl Reversible for Roster {
    type Change = Journal;

    fn begin(&mut self) {
        self.journal.0.clear();
    }

    fn commit(&mut self) -> Option<Journal> {
        if self.journal.0.is_empty() { None } else { Some(std::mem::take(&mut self.journal)) }
    }

    fn restore(&mut self, journal: Journal) -> Result<(), Problem> {
        for edit in journal.0.into_iter().rev() {
            match edit {
                Edit::Enlisted(id) => _ = self.warriors.pop(id).ok_or_else(|| invalid_id(id))?,
                Edit::Removed { id, was } => self.warriors.insert(id, *was)?,
                Edit::Strength { id, was } => {
                    self.warriors.get_mut(id).ok_or_else(|| invalid_id(id))?.strength = was;
                }
                Edit::Ledger { index, was } if index < self.ledgers.len() => {
                    _ = self.ledgers.splice(index..=index, was);
                }
                Edit::Ledger { index, .. } => {
                    return Err(Problem::new(format!("there is no ledger {index}")));
                }
            }
        }
        Ok(())
    }
}

fn invalid_id(id: WarriorId) -> Problem {
    Problem::new(format!("id {} does not match the roster", id.0))
}

/// The warriors in order of creation, with a hash index to find them by name.
#[derive(Default, Clone, Deserialize)]
#[serde(try_from = "Vec<Option<Warrior>>")]
struct WarriorList {
    /// Indexed by id. A removed warrior leaves an empty slot, so that the other ids stay valid.
    slots: Vec<Option<Warrior>>,
    /// All slots before this one are empty. Skipping them keeps `iter` fast after many removals.
    first_used: usize,
    /// Stores only ids. A map with names as keys would store each name twice, and a long file
    /// spends most of its time waiting for memory.
    by_name: HashTable<WarriorId>,
    hasher: RandomState,
}

impl WarriorList {
    fn get(&self, id: WarriorId) -> Option<&Warrior> {
        self.slots.get(id.index())?.as_ref()
    }

    fn get_mut(&mut self, id: WarriorId) -> Option<&mut Warrior> {
        self.slots.get_mut(id.index())?.as_mut()
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = (WarriorId, &Warrior)> {
        let slots = (0..u32::MAX).map(WarriorId).zip(&self.slots).skip(self.first_used);
        let inner = slots.filter_map(|(id, slot)| Some((id, slot.as_ref()?)));
        KnownLength { inner, remaining: self.by_name.len() }
    }

    /// Returns the warriors in the last `count` slots.
    fn newest(&self, count: usize) -> impl Iterator<Item = &Warrior> {
        self.slots[self.slots.len().saturating_sub(count)..].iter().flatten()
    }

    /// Finds each name. All names are hashed before the first lookup, so the cache misses overlap.
    #[inline]
    fn find<const N: usize>(&self, names: [&Name; N]) -> [Option<WarriorId>; N] {
        let hashed = names.map(|name| (name, self.hasher.hash_one(name)));
        hashed.map(|(name, hash)| {
            let has_name = |&id: &_| self.get(id).is_some_and(|warrior| warrior.name == *name);
            self.by_name.find(hash, has_name).copied()
        })
    }

    fn push(&mut self, warrior: Warrior) -> Result<WarriorId, Problem> {
        let id = self.slots.len().try_into().map_err(|_| Problem::new("the roster is full"))?;
        self.slots.push(None);
        if let Err(problem) = self.insert(WarriorId(id), warrior) {
            self.slots.pop();
            return Err(problem);
        }
        Ok(WarriorId(id))
    }

    /// Puts `warrior` into the slot `id`, which must exist and be empty.
    fn insert(&mut self, id: WarriorId, warrior: Warrior) -> Result<(), Problem> {
        if let [Some(_)] = self.find([&warrior.name]) {
            let name = text::quoted(warrior.name.as_str());
            return Err(Problem::new(format!("duplicate name: there is already a warrior {name}")));
        }
        let Self { slots, first_used, by_name, hasher } = self;
        let Some(slot @ None) = slots.get_mut(id.index()) else { return Err(invalid_id(id)) };
        let hash = hasher.hash_one(&warrior.name);
        *slot = Some(warrior);
        *first_used = id.index().min(*first_used);
        by_name.insert_unique(hash, id, |id| {
            slots[id.index()].as_ref().map_or(0, |warrior| hasher.hash_one(&warrior.name))
        });
        Ok(())
    }

    /// Removes a warrior and leaves his slot empty.
    fn take(&mut self, id: WarriorId) -> Option<Warrior> {
        let warrior = self.slots.get_mut(id.index())?.take()?;
        let hash = self.hasher.hash_one(&warrior.name);
        self.by_name.find_entry(hash, |&other| other == id).ok()?.remove();
        while let Some(None) = self.slots.get(self.first_used) {
            self.first_used += 1;
        }
        Some(warrior)
    }

    /// Removes the last slot and returns its warrior, but only if that slot is `id`.
    fn pop(&mut self, id: WarriorId) -> Option<Warrior> {
        if id.index() + 1 != self.slots.len() {
            return None;
        }
        let warrior = self.take(id)?;
        self.slots.pop();
        self.first_used = self.first_used.min(self.slots.len());
        Some(warrior)
    }
}

impl TryFrom<Vec<Option<Warrior>>> for WarriorList {
    type Error = Problem;

    fn try_from(slots: Vec<Option<Warrior>>) -> Result<Self, Problem> {
        let mut list = Self::default();
        for slot in slots {
            match slot {
                Some(warrior) => _ = list.push(warrior)?,
                None => list.slots.push(None),
            }
        }
        Ok(list)
    }
}

impl Serialize for WarriorList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.slots.serialize(serializer)
    }
}

/// Makes an [`ExactSizeIterator`] from an iterator that cannot compute its own length.
struct KnownLength<I> {
    inner: I,
    remaining: usize,
}

impl<I: Iterator> Iterator for KnownLength<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.inner.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<I: Iterator> ExactSizeIterator for KnownLength<I> {}
