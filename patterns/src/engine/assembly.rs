//! Start-up: from a list of plugins to a registry whose games are known to start.

use super::context::Stage;
use super::in_play::InPlay;
use super::kind::GameKind;
use super::save::Fingerprint;
use super::setting::{Setting, Takes, Values};
use crate::plugin::{Claim, Entry, Extension, Plugin, Registry};
use crate::support::{Problem, Problems, text};

/// Lets each plugin register, and freezes the result.
///
/// # Errors
/// Every clash, with both plugins named.
pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Registry, Problems> {
    let registry = Registry::gather(plugins);
    let tags = registry.entries().iter().filter_map(|entry| {
        Some((entry.plugin, save_tag(entry.value()?, entry.plugin, &registry)))
    });
    let tags = tags.collect();
    registry.freeze(tags)
}

/// Returns a warning for each setting whose help shows a default that the game does not use.
///
/// Only the game knows its real default. So it is started with and without the value from the help,
/// and the two games must be the same. A default that is a description and not a value is skipped.
pub fn wrong_defaults(registry: &Registry) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for entry in registry.entries() {
        let Some(kind) = entry.value::<GameKind>() else { continue };
        let plain = Values { without: guests(kind, entry.plugin, registry), ..Values::default() };
        let start = |values: &Values| {
            Fingerprint::of(&InPlay::start(kind, values, registry, &mut Stage::unseen()).ok()?)
        };
        let expected = start(&plain);
        for &Setting { name, takes, default, .. } in &kind.settings {
            let (Takes::Value(_), Some(default)) = (takes, default) else { continue };
            let given = Values { given: [(name, default.into())].into(), ..plain.clone() };
            if !default.contains(text::is_space)
                && start(&given).is_some_and(|it| Some(it) != expected)
            {
                warnings.push(Problem::new(format!(
                    "plugin '{}': the help of '{} --{name}' says that the default is {default}, \
                     but its code uses another",
                    entry.plugin, kind.name
                )));
            }
        }
    }
    warnings
}

/// A game's tag is known only from a sample, and a sample needs the game's content.
fn save_tag(kind: &GameKind, plugin: &str, registry: &Registry) -> Claim {
    let values = Values { without: guests(kind, plugin, registry), ..Values::default() };
    match InPlay::start(kind, &values, registry, &mut Stage::unseen()) {
        Ok(sample) => Claim::save_tag(&sample.game),
        Err(problems) => {
            let fault = format!("does not start with its default settings: {problems}");
            Claim::faulty(GameKind::POINT, kind.name, fault)
        }
    }
}

/// The contenders that a sample can do without, since the game's own `plugin` has brought some.
/// One that panics must lose a game of a tournament, and not keep the program from starting.
fn guests(kind: &GameKind, plugin: &str, registry: &Registry) -> Vec<String> {
    let content = kind.content(registry);
    let is_contender = |entry: &&Entry| kind.contest.is_some_and(|it| it.point == entry.point);
    let (own, guests): (Vec<_>, Vec<_>) =
        content.entries().iter().filter(is_contender).partition(|entry| entry.plugin == plugin);
    guests.iter().filter(|_| !own.is_empty()).map(|entry| entry.name.clone()).collect()
}
