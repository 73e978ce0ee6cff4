//! What a hill is called in pictures.

use crate::ants::hill::Hill;
use crate::ants::ids::HillId;

/// The character that stands for a hill on the map. They repeat after 35 hills.
pub(super) fn mark(id: HillId) -> char {
    let marks = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char::from(marks[id.index() % marks.len()])
}

pub(super) fn title(hill: &Hill) -> String {
    match hill.id.index() {
        0..9 => format!("{} {}", hill.id, hill.name),
        _ => format!("{} {} ({})", hill.id, hill.name, mark(hill.id)),
    }
}
