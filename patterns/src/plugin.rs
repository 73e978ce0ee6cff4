//! Plugin: a name and one method, which adds extensions to a [`Registrar`].

mod admission;
mod claim;
mod extension;
mod registry;

use std::panic::Location;

use crate::trace::Traceable;

pub use admission::Admission;
pub use claim::Claim;
pub use extension::{Entry, Extension};
pub use registry::Registry;

// ANCHOR: plugin
/// Adds games, or content for games, to the program.
pub trait Plugin: Traceable {
    /// The name by which saves and error messages know this plugin.
    fn name(&self) -> &'static str;

    /// Adds the plugin's extensions.
    fn register(&self, registrar: &mut Registrar);
}
// ANCHOR_END: plugin

/// Collects what one plugin adds.
pub struct Registrar {
    plugin: &'static str,
    entries: Vec<Entry>,
    claims: Vec<Claim>,
    included: Vec<Box<dyn Plugin>>,
}

impl Registrar {
    /// Adds an extension. Clashes are found once every plugin has registered.
    #[track_caller]
    pub fn add<T: Extension>(&mut self, extension: T) -> &mut Self {
        self.claims.push(Claim::name(T::POINT, extension.name()).within(T::GAME));
        self.claims.extend(extension.claims());
        self.entries.push(Entry::new(self.plugin, Location::caller(), extension));
        self
    }

    /// Adds another plugin, under its own name. This is how plugins are bundled.
    pub fn include(&mut self, plugin: impl Plugin + 'static) -> &mut Self {
        self.included.push(Box::new(plugin));
        self
    }

    /// Keeps a word, a letter or a save tag from every other plugin.
    pub fn reserve(&mut self, claim: Claim) -> &mut Self {
        self.claims.push(claim);
        self
    }
}

#[cfg(test)]
mod tests;
