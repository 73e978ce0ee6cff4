//! Start-up: builds the registry from a list of plugins, and checks that every game can start.

use super::game::Environment;
use super::instance::GameInstance;
use super::kind::GameKind;
use super::save::Fingerprint;
use super::setting::{FlagArgument, Setting, SettingValues};
use crate::plugin::{Claim, Extension, Plugin, Registry};
use crate::support::{Problem, Problems, text};

/// Registers each plugin. Fails if claims conflict, or a game does not start with its defaults.
pub fn build_registry(plugins: &[&dyn Plugin]) -> Result<Registry, Problems> {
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
pub fn check_documented_defaults(registry: &Registry) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for entry in registry.entries() {
        let Some(kind) = entry.value::<GameKind>() else { continue };
        let plain = sample_settings(kind, entry.plugin, registry);
        let start = |values: &SettingValues| {
            Fingerprint::of(
                &GameInstance::start(kind, values, registry, &mut Environment::silent()).ok()?,
            )
        };
        let expected = start(&plain);
        for &Setting { name, argument, default, .. } in &kind.settings {
            let (FlagArgument::Value(_), Some(default)) = (argument, default) else { continue };
            let given = SettingValues { given: [(name, default.into())].into(), ..plain.clone() };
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
    match GameInstance::start(kind, &values, registry, &mut Environment::silent()) {
        Ok(sample) => Claim::save_tag(&sample.game),
        Err(problems) => {
            let fault = format!("does not start with its default settings: {problems}");
            Claim::invalid(GameKind::POINT, kind.name, fault)
        }
    }
}

/// Returns the default settings, without other plugins' contenders if the game's `plugin` has its
/// own. A contender that panics should lose a tournament game, not stop the program from starting.
fn sample_settings(kind: &GameKind, plugin: &str, registry: &Registry) -> SettingValues {
    let Some(tournament) = kind.tournament else { return SettingValues::default() };
    let contenders = registry.content_of(kind.name).filter(|entry| entry.point == tournament.point);
    let (own, others): (Vec<_>, Vec<_>) = contenders.partition(|entry| entry.plugin == plugin);
    if own.is_empty() {
        return SettingValues::default();
    }
    SettingValues {
        without: others.iter().map(|entry| entry.name.clone()).collect(),
        ..SettingValues::default()
    }
}
