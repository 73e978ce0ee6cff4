//! What a hill keeps in mind under the trails rules: its hunger, its alarm and its campaign.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Count;

use super::ids::HillId;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Affairs {
    /// It grows by one for each mouth in each cycle, until it amounts to a meal.
    pub appetite: u8,
    /// The ants that have died of hunger.
    pub starved: Count,
    /// The cycles for which a fleeing forager's alarm still holds.
    pub alarm: u8,
    pub campaign: Option<Campaign>,
}

impl Affairs {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}

/// The latest march, for as long as anyone is marching.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Campaign {
    pub target: HillId,
    /// The warriors that have set out, in however many parties.
    pub sent: Count,
}
