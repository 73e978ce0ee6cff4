//! Start-up: from a list of plugins to a registry whose games are known to start.

use super::context::Stage;
use super::in_play::InPlay;
use super::kind::{GameKind, KindSpec};
use super::setting::Values;
use crate::observer::Bus;
use crate::plugin::{Claim, Entry, Extension, Plugin, Registry};
use crate::support::Problems;
use crate::trace::Pattern;

/// Lets each plugin register, and freezes the result.
///
/// # Errors
/// Every clash, with both plugins named.
pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Registry, Problems> {
    let registry = Registry::gather(plugins);
    let tags = registry.entries().iter().filter_map(|entry| {
        Some((entry.plugin, save_tag(KindSpec::of(entry.value()?), &registry)))
    });
    let tags = tags.collect();
    registry.freeze(tags)
}

/// A game's tag is known only from a sample, and a sample needs the game's content.
fn save_tag(kind: &KindSpec, registry: &Registry) -> Claim {
    match InPlay::start(kind, &Values::default(), registry, &mut Stage::unseen()) {
        Ok(sample) => Claim::save_tag(&sample.game),
        Err(problems) => {
            let fault = format!("does not start with its default settings: {problems}");
            Claim::faulty(GameKind::POINT, kind.name, fault)
        }
    }
}

/// Shows what each plugin registered.
pub fn xray_plugins(registry: &Registry, bus: &mut Bus) {
    if !bus.is_xrayed(Pattern::Plugin) {
        return;
    }
    let mut entries: Vec<_> = registry.entries().iter().collect();
    entries.sort_by_key(|entry| entry.plugin);
    for group in entries.chunk_by(|a, b| (a.plugin, a.kind) == (b.plugin, b.kind)) {
        let Entry { plugin, point, origin, .. } = group[0];
        let names = group.iter().map(|entry| &*entry.name).collect::<Vec<_>>().join(", ");
        bus.xray_at(Pattern::Plugin, origin, || format!("{plugin} registered {point}: {names}"));
    }
}
