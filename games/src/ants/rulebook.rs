//! Which rule set a farm plays by.

use super::classic::Classic;
use super::farm::Farm;
use super::rule_set::RuleSet;
use super::settings::Rules;
use super::trails::Trails;

pub(super) fn of(farm: &Farm) -> &'static dyn RuleSet {
    match farm.settings.rules {
        Rules::Classic => &Classic,
        Rules::Trails { .. } => &Trails,
    }
}
