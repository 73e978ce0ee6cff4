//! The registry: everything that plugins added, sorted, with what each has claimed.

use std::any::{TypeId, type_name};
use std::panic::Location;

use super::admission::Admission;
use super::claim::{Claim, disputes};
use super::extension::{Entry, Extension};
use super::{Plugin, Registrar};
use crate::observer::Bus;
use crate::support::Problems;
use crate::trace::TypeName;

/// The extensions that plugins added. They are sorted, so the order of plugins never matters.
#[derive(Clone, Default)]
pub struct Registry {
    entries: Vec<Entry>,
    plugins: Vec<Admission>,
    /// Each with the name of its plugin.
    claims: Vec<(&'static str, Claim)>,
}

impl Registry {
    /// Lets each plugin register. Nothing is checked until the registry is frozen.
    pub(crate) fn gather(plugins: &[&dyn Plugin]) -> Self {
        let mut registry = Self::default();
        for plugin in plugins {
            registry.admit(*plugin);
        }
        let order = |entry: &Entry| (entry.game, entry.point, entry.kind, entry.name.clone());
        registry.entries.sort_by_key(order);
        registry
    }

    fn admit(&mut self, plugin: &dyn Plugin) {
        let name = plugin.name();
        let (entries, claims, included) = (Vec::new(), Vec::new(), Vec::new());
        let mut registrar = Registrar { plugin: name, entries, claims, included };
        registrar.reserve(Claim::name("plugin name", name));
        // A second helping would only repeat the clash of names for all that it adds.
        if !self.has_plugin(name) {
            plugin.register(&mut registrar);
        }
        self.plugins.push(Admission {
            kind: TypeName(plugin.concrete_type()),
            name,
            entries: registrar.entries.clone(),
            included: registrar.included.iter().map(|plugin| plugin.name()).collect(),
            site: Location::caller(),
        });
        self.entries.extend(registrar.entries);
        self.claims.extend(registrar.claims.into_iter().map(|claim| (name, claim)));
        for plugin in registrar.included {
            self.admit(&*plugin);
        }
    }

    /// Adds the `last` claims, and reports every clash with both plugins named.
    pub(crate) fn freeze(mut self, last: Vec<(&'static str, Claim)>) -> Result<Self, Problems> {
        self.claims.extend(last);
        let mut problems = Problems::new();
        for problem in disputes(&self.claims) {
            problems.push(problem);
        }
        problems.finish().map(|()| self)
    }

    /// Everything, sorted by game, kind and name.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What is registered for `game`.
    pub fn content_of(&self, game: &str) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.game == Some(game))
    }

    /// The entries of type `T`, in order of name.
    #[inline]
    pub(crate) fn entries_of<T: Extension>(&self) -> &[Entry] {
        let mut runs = self.entries.chunk_by(|a, b| a.kind == b.kind);
        runs.find(|run| run[0].kind == TypeId::of::<T>()).unwrap_or_default()
    }

    /// Whether `claim` would clash with one that a plugin has made.
    pub fn is_taken(&self, claim: &Claim) -> bool {
        self.claims.iter().any(|(_, made)| made.clashes_with(claim))
    }

    pub(crate) fn has_plugin(&self, name: &str) -> bool {
        self.plugins.iter().any(|plugin| plugin.name == name)
    }

    /// Each plugin, in the order in which they registered.
    pub fn plugins(&self) -> &[Admission] {
        &self.plugins
    }

    /// Shows each plugin's `register`, and what it added.
    pub fn xray(&self, bus: &mut Bus) {
        self.plugins.iter().for_each(|plugin| plugin.xray(type_name::<Self>(), bus));
    }

    /// The same with only the plugin called `name`, and those that it includes.
    #[must_use]
    pub fn of_plugin(&self, name: &'static str) -> Self {
        // A plugin comes before those that it includes.
        let (mut names, mut plugins) = (vec![name], Vec::new());
        for plugin in &self.plugins {
            if names.contains(&plugin.name) {
                names.extend(&plugin.included);
                plugins.push(plugin.clone());
            }
        }
        Self { plugins, ..self.filtered(|entry| names.contains(&entry.plugin)) }
    }

    /// Some of the entries, as a registry of their own.
    pub(crate) fn filtered(&self, keep: impl Fn(&Entry) -> bool) -> Self {
        let entries = self.entries.iter().filter(|entry| keep(entry)).cloned().collect();
        Self { entries, ..Self::default() }
    }
}
