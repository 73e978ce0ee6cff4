//! Values that a `--vary` gives twice, however they are spelled.

use std::collections::BTreeMap;

use crate::terminal::cli::Vary;
use crate::{Problem, text};

/// Drops each value of `vary` that repeats an earlier one, with a warning for it.
///
/// Only the game knows what a value means, so `is_same` decides between two that are spelled alike.
pub(super) fn drop_from(vary: &mut Vary, is_same: impl Fn(&str, &str) -> bool) -> Vec<Problem> {
    let (mut seen, mut warnings) = (BTreeMap::<_, Vec<String>>::new(), Vec::new());
    vary.values.retain(|value| {
        let alike = seen.entry(plainest(value)).or_default();
        let is_new = !alike.iter().any(|earlier| earlier == value || is_same(earlier, value));
        if is_new {
            alike.push(value.clone());
        } else {
            let cause = format!(
                "{} {} is given twice, and is played once",
                vary.knob.name(),
                text::quoted(value)
            );
            warnings.push(Problem::new(cause).at("--vary"));
        }
        is_new
    });
    warnings
}

/// `value` without case, leading zeros and the marks around numbers: `8 X 08` and `8x8` are alike.
fn plainest(value: &str) -> String {
    let value = value.to_lowercase().replace('×', "x").replace(|c: char| !c.is_alphanumeric(), "");
    let parts = value.split_inclusive(char::is_alphabetic);
    parts.map(|part| part.trim_start_matches('0')).collect()
}
