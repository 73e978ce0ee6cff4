//! What a world or a save holds, in brief.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// Games by name, each with its status if that is known.
#[derive(Debug, Default)]
pub struct Contents(pub BTreeMap<String, Option<String>>);

impl Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("no game");
        }
        let each = self.0.iter().map(|(name, status)| match status {
            Some(status) => format!("{name} ({status})"),
            None => name.clone(),
        });
        f.write_str(&each.collect::<Vec<_>>().join(", "))
    }
}
