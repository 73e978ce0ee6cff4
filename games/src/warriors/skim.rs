//! The warriors' status, from the few saved fields that it takes.

use std::fmt::{self, Display};

use serde::Deserialize;
use serde::de::IgnoredAny;
use tiltyard_patterns::{Summary, text};

#[derive(Deserialize)]
pub(super) struct Skim {
    roster: SkimmedRoster,
}

#[derive(Deserialize)]
struct SkimmedRoster {
    warriors: Vec<Option<IgnoredAny>>,
}

impl Summary for Skim {}

impl Display for Skim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::counted(self.roster.warriors.iter().flatten().count(), "warrior"))
    }
}
