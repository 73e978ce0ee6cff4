//! Programs that share a folder take turns at renaming the saves in it.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// A turn is a few renames. Whoever holds one this long is stopped, and a save must not wait for ever.
const PATIENCE: Duration = Duration::from_secs(4);

/// It lasts until this is dropped, or the program dies.
pub(super) struct Turn {
    _lock: Option<File>,
}

impl Turn {
    /// Waits for a turn in `folder`. Where there are no locks, it goes ahead without one.
    pub fn take(folder: &Path) -> Self {
        // Locking the folder itself leaves nothing behind, but not every system can.
        let lock_file =
            || File::options().append(true).create(true).open(folder.join(".tiltyard-lock"));
        let lock = File::open(folder).ok().and_then(lock).or_else(|| lock(lock_file().ok()?));
        Self { _lock: lock }
    }
}

fn lock(file: File) -> Option<File> {
    let began = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if began.elapsed() < PATIENCE => {
                thread::sleep(Duration::from_millis(1));
            }
            Err(TryLockError::Error(_)) => return None,
            _ => return Some(file),
        }
    }
}
