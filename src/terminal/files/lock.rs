//! Locks that keep two programs from changing the same files at once.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::paths::resolve;

/// The longest wait for a folder's lock. A folder is locked only for a few renames, so a process
/// that holds the lock this long has been suspended. A save must not wait forever.
const MAX_WAIT: Duration = Duration::from_secs(4);

const LOCK_FILE: &str = ".tiltyard-lock";

/// A lock that lasts until it is dropped or the process dies, if the file system supports locks.
pub struct Lock {
    file: Option<File>,
    /// The file, if locking created it. It is removed on drop if it is still empty.
    created: Option<PathBuf>,
}

impl Lock {
    /// Waits until no other program is renaming the saves in `folder`.
    pub fn on_folder(folder: &Path) -> Self {
        let began = Instant::now();
        loop {
            match try_lock_folder(folder) {
                Err(TryLockError::WouldBlock) if began.elapsed() < MAX_WAIT => {
                    thread::sleep(Duration::from_millis(1));
                }
                locked => return Self { file: locked.ok(), created: None },
            }
        }
    }

    /// Locks an output file without changing it. Returns `None` if another program has the lock.
    pub fn on_output(path: &Path) -> Option<Self> {
        let path = resolve(path);
        let is_new = !path.exists();
        match try_lock_output(&path) {
            Err(TryLockError::WouldBlock) => None,
            locked => Some(Self { file: locked.ok(), created: is_new.then_some(path) }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.created
            && path.metadata().is_ok_and(|file| file.len() == 0)
        {
            _ = fs::remove_file(path);
        }
        // Closing the file is not enough while a child process that is starting has a copy of it.
        _ = self.file.as_ref().map(File::unlock);
    }
}

/// Locks the folder itself, which leaves no file behind. Some network shares need a lock file.
#[cfg(not(windows))]
fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    let handle = File::open(folder).map_err(TryLockError::Error)?;
    match handle.try_lock() {
        Err(TryLockError::Error(_)) => try_lock_output(&folder.join(LOCK_FILE)),
        locked => locked.map(|()| handle),
    }
}

#[cfg(not(windows))]
fn try_lock_output(path: &Path) -> Result<File, TryLockError> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    let file = file.map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

#[cfg(windows)]
fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    // Windows reports a file that is being deleted as inaccessible.
    open_unshared(&folder.join(LOCK_FILE)).map_err(|error| match error {
        TryLockError::Error(cause) if cause.kind() == std::io::ErrorKind::PermissionDenied => {
            TryLockError::WouldBlock
        }
        other => other,
    })
}

/// On Windows an open file cannot be replaced, so the lock is on a second file beside it.
#[cfg(windows)]
fn try_lock_output(path: &Path) -> Result<File, TryLockError> {
    let mut name = path.as_os_str().to_owned();
    name.push(LOCK_FILE);
    open_unshared(name.as_ref())
}

/// Opens a file that no other program can open. Windows deletes it when it is closed.
#[cfg(windows)]
fn open_unshared(path: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(path).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_dropped_lock_is_released_even_if_its_file_is_still_open() {
        let table = tempfile::NamedTempFile::new().unwrap();
        let lock = Lock::on_output(table.path()).unwrap();
        let _inherited = lock.file.as_ref().unwrap().try_clone().unwrap();
        drop(lock);
        assert!(Lock::on_output(table.path()).is_some());
    }

    #[test]
    fn a_lock_excludes_a_second_one_and_leaves_no_file_behind() {
        let folder = tempfile::tempdir().unwrap();
        let table = folder.path().join("a.csv");
        let locks = (Lock::on_folder(folder.path()), Lock::on_output(&table).unwrap());
        assert!(matches!(try_lock_folder(folder.path()), Err(TryLockError::WouldBlock)));
        assert!(Lock::on_output(&table).is_none());
        drop(locks);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
