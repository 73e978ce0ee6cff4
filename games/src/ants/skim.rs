//! The farm's status, from the farm or from the few saved fields that it takes.

use std::fmt::{self, Display};

use serde::Deserialize;
use tiltyard_patterns::{Count, Summary, text};

use super::fall::Fall;
use super::settings::Settings;

pub(super) fn status(cycle: Count, standing: usize) -> String {
    format!("cycle {cycle}, {} left", text::counted(standing, "hill"))
}

#[derive(Deserialize)]
pub(super) struct Skim {
    cycle: Count,
    rules: Settings,
    hills: Vec<SkimmedHill>,
}

impl Summary for Skim {
    fn offer(&self) -> Option<&'static str> {
        self.rules.rules.offer()
    }
}

#[derive(Deserialize)]
struct SkimmedHill {
    fall: Option<Fall>,
}

impl Display for Skim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&status(
            self.cycle,
            self.hills.iter().filter(|hill| hill.fall.is_none()).count(),
        ))
    }
}
