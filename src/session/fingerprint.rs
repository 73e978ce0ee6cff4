//! Fingerprints, which tell whether a world has changed since it was saved.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufWriter, Write};

use tiltyard_patterns::engine::{World, save};
use tiltyard_patterns::plugin::Registry;

/// A hash of a world's saved bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// `None` if the world cannot be saved.
    pub fn of(world: &World, registry: &Registry) -> Option<Self> {
        let mut hashing = Hashing(DefaultHasher::new());
        save::write(world, registry, BufWriter::new(&mut hashing)).ok()?;
        Some(Self(hashing.0.finish()))
    }
}

struct Hashing(DefaultHasher);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
