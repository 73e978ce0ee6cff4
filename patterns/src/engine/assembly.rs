//! Start-up: from a list of plugins to a registry whose games are known to start.

use super::context::Stage;
use super::in_play::InPlay;
use super::kind::{GameKind, KindSpec};
use super::setting::Values;
use crate::plugin::{Claim, Extension, Plugin, Registry};
use crate::support::Problems;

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
