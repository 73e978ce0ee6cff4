//! Fingerprints, which tell whether two games are in the same state.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};

use crate::engine::InPlay;
use crate::support::number::as_text;

/// A hash of one game's saved state.
///
/// A later version of Rust may hash differently. Stored fingerprints would then match nothing, so
/// an old autosave would be kept instead of deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "as_text")] u64);

impl Fingerprint {
    /// Returns `None` if the game cannot be saved.
    pub fn of(game: &InPlay) -> Option<Self> {
        let mut writer = BufWriter::new(HashWriter(DefaultHasher::new()));
        serde_json::to_writer(&mut writer, &game.game).ok()?;
        Some(Self(writer.into_inner().ok()?.0.finish()))
    }

    /// The fingerprint of a game that was saved as `state`.
    pub(super) fn of_json(state: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(state.as_bytes());
        Self(hasher.finish())
    }
}

struct HashWriter(DefaultHasher);

impl Write for HashWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
