//! Extensions: what plugins add.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::claim::Claim;
use crate::trace::Origin;

// ANCHOR: extension
/// An extension point is a type. Implement this for a type, and plugins can add values of it.
pub trait Extension: Any + Send + Sync {
    /// What one of these is called, such as `perk`.
    const POINT: &'static str;

    /// The game whose content this is. A game keeps the content that it was started with.
    const GAME: Option<&'static str> = None;

    /// One word that no other extension of this type has.
    fn name(&self) -> &str;

    /// One line for `help` and `plugins`.
    fn about(&self) -> &str;

    /// What else, besides its name, it must have to itself, such as an attack's letter.
    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }
}
// ANCHOR_END: extension

/// One registered extension, and where it came from.
#[derive(Clone)]
pub struct Entry {
    /// The plugin that added it.
    pub plugin: &'static str,
    /// The game whose content it is.
    pub game: Option<&'static str>,
    /// What kind of thing it is.
    pub point: &'static str,
    /// Its name.
    pub name: String,
    /// Its line of help.
    pub about: String,
    pub(crate) origin: Origin,
    pub(crate) kind: TypeId,
    value: Arc<dyn Any + Send + Sync>,
}

impl Entry {
    pub(super) fn new<T: Extension>(plugin: &'static str, origin: Origin, value: T) -> Self {
        Self {
            plugin,
            game: T::GAME,
            point: T::POINT,
            name: value.name().to_owned(),
            about: value.about().to_owned(),
            origin,
            kind: TypeId::of::<T>(),
            value: Arc::new(value),
        }
    }

    /// Whether `name` is its name, in any letter case.
    #[inline]
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub(crate) fn value<T: Extension>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }
}
