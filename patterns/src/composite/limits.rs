//! Creates and loads groups, and checks that they are not too large.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer};

use super::{Component, Group};
use crate::support::Problem;

/// Each group adds three levels of nesting to a save, and `serde_json` reads at most 128 levels.
const MAX_DEPTH: usize = 8;

impl<C: Component<S> + ?Sized, S> Group<C, S> {
    /// The maximum number of [leaves](Component::leaf_count). Without it, a short line could take hours.
    pub const MAX_LEAVES: usize = 1000;

    /// Creates a group that plays all its `parts` in order, and does so `times` times.
    ///
    /// # Errors
    /// If it would play no leaves or more than 1000, or if groups are nested more than 8 deep.
    pub fn new(times: usize, parts: Vec<Box<C>>) -> Result<Self, Problem> {
        let group = Self { times, parts, state: PhantomData };
        let cause = if group.leaf_count() == 0 {
            "a group must contain a command, and be played at least once".into()
        } else if group.leaf_count() > Self::MAX_LEAVES {
            format!("a group may play at most {} commands, including repeats", Self::MAX_LEAVES)
        } else if group.depth() > MAX_DEPTH {
            format!("groups may be nested at most {MAX_DEPTH} deep")
        } else {
            return Ok(group);
        };
        Err(Problem::new(cause))
    }
}

/// A group that is loaded from a save has the same limits as a new one.
impl<'de, C: Component<S> + ?Sized, S> Deserialize<'de> for Group<C, S>
where
    Box<C>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved<Part> {
            times: usize,
            parts: Vec<Part>,
        }
        let Saved { times, parts } = Saved::deserialize(deserializer)?;
        Self::new(times, parts).map_err(serde::de::Error::custom)
    }
}
