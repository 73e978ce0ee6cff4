//! The roster: the state that orders act on. It journals every edit, so any order can be undone.

use std::any::Any;
use std::ops::Index;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tiltyard_patterns::{Problem, Reversible, text};

use super::name::Name;
use super::roll::{Roll, misfit};
use super::warrior::{Strength, Warrior, WarriorId};

/// A plugin's own state, kept in the roster so that it is saved and undone with the warriors.
#[typetag::serde]
pub trait Ledger: Any {}

/// Every warrior in order of creation, and the plugins' ledgers.
///
/// Its methods note each change for undo, so an order never replaces it as a whole.
#[derive(Clone, Serialize, Deserialize)]
pub struct Roster {
    warriors: Roll,
    ledgers: Vec<Rc<dyn Ledger>>,
    #[serde(skip)]
    journal: Journal,
    /// How many of the newest warriors a misspelt name is compared with.
    #[serde(skip, default = "everyone")]
    pub(super) guesses_among: usize,
}

fn everyone() -> usize {
    usize::MAX
}

impl Roster {
    pub(super) fn new() -> Self {
        Self {
            warriors: Roll::default(),
            ledgers: Vec::new(),
            journal: Journal::default(),
            guesses_among: everyone(),
        }
    }

    /// The warrior with this id. Use this, and not an index, for an id that was kept: he may be gone.
    pub fn get(&self, id: WarriorId) -> Option<&Warrior> {
        self.warriors.get(id)
    }

    /// Every warrior, in order of creation.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WarriorId, &Warrior)> {
        self.warriors.iter()
    }

    /// The warrior called `name`.
    ///
    /// # Errors
    /// If there is none. The problem suggests a near name.
    pub fn find(&self, name: &Name) -> Result<WarriorId, Problem> {
        let [id] = self.warriors.find([name]);
        id.ok_or_else(|| self.unknown(name))
    }

    /// The same for two at once, which is quicker in a large roster.
    #[inline]
    pub(super) fn find_pair(&self, names: [&Name; 2]) -> Result<[WarriorId; 2], Problem> {
        match self.warriors.find(names) {
            [Some(first), Some(second)] => Ok([first, second]),
            [None, _] => Err(self.unknown(names[0])),
            [_, None] => Err(self.unknown(names[1])),
        }
    }

    fn unknown(&self, name: &Name) -> Problem {
        let newest = self.warriors.newest(self.guesses_among);
        let guess = text::did_you_mean(name.as_str(), newest.map(|warrior| warrior.name.as_str()));
        Problem::new(format!("unknown warrior {}{guess}", text::quoted(name.as_str())))
    }

    /// Adds a warrior.
    ///
    /// # Errors
    /// If one has that name already.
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

    /// Removes a warrior, if he is there. His name is free again, but his id goes to nobody else.
    pub fn remove(&mut self, id: WarriorId) {
        if let Some(warrior) = self.warriors.take(id) {
            self.journal.0.push(Edit::Removed { id, was: Box::new(warrior) });
        }
    }

    /// Changes a warrior's strength.
    #[inline]
    pub fn set_strength(&mut self, id: WarriorId, strength: Strength) {
        if let Some(warrior) = self.warriors.get_mut(id) {
            let was = std::mem::replace(&mut warrior.strength, strength);
            self.journal.0.push(Edit::Strength { id, was });
        }
    }

    /// The ledger of type `L`, if anything was ever written in it.
    pub fn ledger<L: Ledger>(&self) -> Option<&L> {
        self.ledgers.iter().find_map(|ledger| (&**ledger as &dyn Any).downcast_ref())
    }

    /// Lets `write` change the ledger of type `L`. Its old version is kept for undo.
    pub fn write_ledger<L: Ledger + Clone + Default>(&mut self, write: impl FnOnce(&mut L)) {
        let mut ledger = self.ledger::<L>().cloned().unwrap_or_default();
        write(&mut ledger);
        let old = self.ledgers.iter().position(|other| (&**other as &dyn Any).is::<L>());
        let index = old.unwrap_or(self.ledgers.len());
        let was = old.map(|index| self.ledgers.remove(index));
        self.ledgers.insert(index, Rc::new(ledger));
        self.journal.0.push(Edit::Ledger { index, was });
    }
}

/// Panics if the id is not from this roster, or its warrior has been removed.
impl Index<WarriorId> for Roster {
    type Output = Warrior;

    #[inline]
    #[expect(clippy::expect_used, reason = "an index has no other way to fail; `get` has")]
    fn index(&self, id: WarriorId) -> &Warrior {
        self.get(id).expect("no warrior in the roster has this id")
    }
}

/// The edits that one order made, each with what it replaced.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Journal(SmallVec<[Edit; 2]>);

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
        Some(std::mem::take(&mut self.journal)).filter(|journal| !journal.0.is_empty())
    }

    fn restore(&mut self, journal: Journal) -> Result<(), Problem> {
        for edit in journal.0.into_iter().rev() {
            match edit {
                Edit::Enlisted(id) => _ = self.warriors.pop(id).ok_or_else(|| misfit(id))?,
                Edit::Removed { id, was } => self.warriors.fill(id, *was)?,
                Edit::Strength { id, was } => {
                    self.warriors.get_mut(id).ok_or_else(|| misfit(id))?.strength = was;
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
