//! A tint in the form that the page reads.

use serde::{Serialize, Serializer};
use tiltyard_patterns::Tint;

/// A tint by its name, or a side by its number.
#[derive(Clone, Copy)]
pub(super) struct Ink(pub Tint);

impl Serialize for Ink {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let name = match self.0 {
            Tint::Side(side) => return to.serialize_u32(side),
            Tint::Faint => "faint",
            Tint::Strong => "strong",
            Tint::Good => "good",
            Tint::Bad => "bad",
            Tint::Marked => "marked",
            _ => "plain",
        };
        to.serialize_str(name)
    }
}
