//! When and why a hill fell.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Count;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cause {
    Raid,
    Starved,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fall {
    pub cause: Cause,
    pub cycle: Count,
}
