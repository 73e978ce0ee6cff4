//! The registry: everything that plugins added, checked, sorted and frozen.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::claim::disputes;
use super::{Claim, Extension, Plugin, Registrar};
use crate::builder::Problems;
use crate::factory::Catalogue;
use crate::game::GameKind;
use crate::observer::Bus;
use crate::xray::{Origin, Pattern};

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
    kind: TypeId,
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

    pub(crate) fn value<T: Extension>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }
}

/// The extensions that plugins added. They are sorted, so the order of plugins never matters.
#[derive(Clone, Default)]
pub struct Registry {
    entries: Vec<Entry>,
    plugins: Vec<&'static str>,
}

impl Registry {
    /// The registered extensions of type `T`.
    #[inline]
    pub fn catalogue<T: Extension>(&self) -> Catalogue<'_, T> {
        let mut runs = self.entries.chunk_by(|a, b| a.kind == b.kind);
        let run = runs.find(|run| run[0].kind == TypeId::of::<T>());
        Catalogue::new(run.unwrap_or_default())
    }

    fn admit(&mut self, plugin: &dyn Plugin, all_claims: &mut Vec<(&'static str, Claim)>) {
        let name = plugin.name();
        let (entries, claims, included) = (Vec::new(), Vec::new(), Vec::new());
        let mut registrar = Registrar { plugin: name, entries, claims, included };
        registrar.reserve(Claim::name("plugin name", name));
        // A second helping would only repeat the clash of names for all that it adds.
        if !self.has_plugin(name) {
            plugin.register(&mut registrar);
        }
        self.plugins.push(name);
        self.entries.extend(registrar.entries);
        all_claims.extend(registrar.claims.into_iter().map(|claim| (name, claim)));
        for plugin in registrar.included {
            self.admit(&*plugin, all_claims);
        }
    }

    pub(crate) fn has_plugin(&self, name: &str) -> bool {
        self.plugins.contains(&name)
    }

    /// The content of `game`, as a registry of its own.
    pub(crate) fn content_of(&self, game: &str) -> Self {
        self.filtered(|entry| entry.game == Some(game))
    }

    pub(crate) fn filtered(&self, keep: impl Fn(&Entry) -> bool) -> Self {
        let entries = self.entries.iter().filter(|entry| keep(entry)).cloned().collect();
        Self { entries, plugins: self.plugins.clone() }
    }
}

/// Lets each plugin register, and freezes the result.
///
/// # Errors
/// Every clash, with both plugins named.
pub fn freeze(plugins: &[&dyn Plugin]) -> Result<Registry, Problems> {
    let mut registry = Registry::default();
    let mut claims = Vec::new();
    for plugin in plugins {
        registry.admit(*plugin, &mut claims);
    }
    registry.entries.sort_by_key(|entry| (entry.game, entry.point, entry.kind, entry.name.clone()));

    // A game's tag is known only from a sample, and a sample needs the game's content.
    for entry in &registry.entries {
        if let Some(kind) = entry.value::<GameKind>() {
            claims.push((entry.plugin, kind.claim_save_tag(&registry)));
        }
    }
    let mut problems = Problems::new();
    for problem in disputes(&claims) {
        problems.push(problem);
    }
    problems.finish().map(|()| registry)
}

/// Everything in `registry`, sorted by game, kind and name.
pub fn entries(registry: &Registry) -> &[Entry] {
    &registry.entries
}

/// Shows what each plugin registered.
pub fn xray(registry: &Registry, bus: &mut Bus) {
    if !bus.is_xrayed(Pattern::Plugin) {
        return;
    }
    let mut entries: Vec<_> = registry.entries.iter().collect();
    entries.sort_by_key(|entry| entry.plugin);
    for group in entries.chunk_by(|a, b| (a.plugin, a.kind) == (b.plugin, b.kind)) {
        let Entry { plugin, point, origin, .. } = group[0];
        let names = group.iter().map(|entry| &*entry.name).collect::<Vec<_>>().join(", ");
        bus.xray_at(Pattern::Plugin, origin, || format!("{plugin} registered {point}: {names}"));
    }
}
