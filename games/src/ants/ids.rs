//! The numbers that tell ants, hills and castes apart.

use std::fmt::{self, Display};
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Count, Tint};

/// An ant's number. It is never reused.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct AntId(Count);

impl AntId {
    /// Counts on to the next id and gives it, unless the ids have run out.
    pub fn advance(&mut self) -> Option<Self> {
        (self.0 < Count::MAX).then(|| {
            self.0 += 1;
            *self
        })
    }

    pub fn get(self) -> u64 {
        self.0.get()
    }
}

impl Display for AntId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A hill's number, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct HillId(NonZeroU32);

impl HillId {
    pub fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index.try_into().unwrap_or(u32::MAX)))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub fn tint(self) -> Tint {
        Tint::Side(self.0.get() - 1)
    }
}

impl Display for HillId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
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
