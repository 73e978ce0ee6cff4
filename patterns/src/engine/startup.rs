//! Start-up: builds the registry from a list of plugins, and checks that every game can start.

use super::game::Stage;
use super::instance::InPlay;
use super::kind::GameKind;
use super::save::Fingerprint;
use super::setting::{Setting, Takes, Values};
use crate::plugin::{Claim, Extension, Plugin, Registry};
use crate::support::{Problem, Problems, text};

/// Registers each plugin, and returns the validated registry.
///
/// # Errors
/// If claims conflict or are invalid, or if a game does not start with its default settings.
pub fn assemble(plugins: &[&dyn Plugin]) -> Result<Registry, Problems> {
    let registry = Registry::from_plugins(plugins);
    let mut save_tags = Vec::new();
    for entry in registry.entries() {
        if let Some(kind) = entry.value::<GameKind>() {
            save_tags.push((entry.plugin, claim_save_tag(kind, entry.plugin, &registry)));
        }
    }
    registry.validate(save_tags)
}

/// Returns a warning for each setting whose help shows a default that the game does not use.
///
/// Only the game knows its real default. So it is started with and without the value from the help,
/// and the two games must be the same. A default that is a description and not a value is skipped.
pub fn wrong_defaults(registry: &Registry) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for entry in registry.entries() {
        let Some(kind) = entry.value::<GameKind>() else { continue };
        let plain = sample_settings(kind, entry.plugin, registry);
        let start = |values: &Values| {
            Fingerprint::of(&InPlay::start(kind, values, registry, &mut Stage::unseen()).ok()?)
        };
        let expected = start(&plain);
        for &Setting { name, takes, default, .. } in &kind.settings {
            let (Takes::Value(_), Some(default)) = (takes, default) else { continue };
            let given = Values { given: [(name, default.into())].into(), ..plain.clone() };
            if !default.contains(text::is_space)
                && start(&given).is_some_and(|actual| Some(actual) != expected)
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

/// Starts a sample game, because a save tag can only be read from a value.
fn claim_save_tag(kind: &GameKind, plugin: &str, registry: &Registry) -> Claim {
    let values = sample_settings(kind, plugin, registry);
    match InPlay::start(kind, &values, registry, &mut Stage::unseen()) {
        Ok(sample) => Claim::save_tag(&sample.game),
        Err(problems) => {
            let fault = format!("does not start with its default settings: {problems}");
            Claim::faulty(GameKind::POINT, kind.name, fault)
        }
    }
}

/// Returns the default settings, without other plugins' contenders if the game's `plugin` has its
/// own. A contender that panics should lose a tournament game, not stop the program from starting.
fn sample_settings(kind: &GameKind, plugin: &str, registry: &Registry) -> Values {
    let Some(contest) = kind.contest else { return Values::default() };
    let contenders = registry.content_of(kind.name).filter(|entry| entry.point == contest.point);
    let (own, others): (Vec<_>, Vec<_>) = contenders.partition(|entry| entry.plugin == plugin);
    if own.is_empty() {
        return Values::default();
    }
    Values { without: others.iter().map(|entry| entry.name.clone()).collect(), ..Values::default() }
}
