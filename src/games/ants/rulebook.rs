//! Which rule set a farm plays by.

use super::classic::Classic;
use super::rule_set::RuleSet;
use super::settings::{RuleSetKind, Rules};
use super::trails::Trails;

/// Lets `play` use the rule set that `rules` name.
pub(super) fn by<T>(rules: Rules, play: impl FnOnce(&dyn RuleSet) -> T) -> T {
    match rules.set {
        RuleSetKind::Classic => play(&Classic),
        RuleSetKind::Trails { scent } => play(&Trails { scent }),
    }
}
