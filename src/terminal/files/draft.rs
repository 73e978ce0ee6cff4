//! Atomic file replacement: write a temporary file beside the old one, sync it, and rename it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use tiltyard_session::host::WriteSave;

use super::paths::folder_of;

#[cfg(unix)]
use rustix::io::Errno;

pub const MAX_SAVE_BYTES: u64 = 2 << 30;
const DRAFT_PREFIX: &str = ".tiltyard-draft-";

/// A new version of a file that has not replaced the old one yet. Dropping it deletes it.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Writes `content` to a draft for `path`. Creates a missing folder only if `may_make_folder`.
    pub fn write(path: PathBuf, may_make_folder: bool, content: WriteSave<'_>) -> io::Result<Self> {
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        if may_make_folder {
            fs::create_dir_all(folder_of(&path)).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
                _ => error,
            })?;
        }
        remove_stale_drafts(folder_of(&path));
        let file = create_in(folder_of(&path))?;
        // If locking is unsupported, no drafts are removed either, so a failure here is harmless.
        _ = file.as_file().lock();
        if let Ok(old) = fs::metadata(&path) {
            _ = file.as_file().set_permissions(old.permissions());
        }
        content(&mut file.as_file())?;
        check_size(file.as_file().metadata()?.len())?;
        sync(file.as_file())?;
        Ok(Self { file, path })
    }

    /// Creates an empty draft, and a handle for writing that stays valid after the commit.
    pub fn begin(path: PathBuf) -> io::Result<(Self, File)> {
        let draft = Self::write(path, false, &|_| Ok(()))?;
        let file = draft.file.as_file().try_clone()?;
        Ok((draft, file))
    }

    /// Like [`commit`](Self::commit), for a draft that was written to after [`begin`](Self::begin).
    pub fn sync_and_commit(self) -> io::Result<()> {
        sync(self.file.as_file())?;
        self.commit()
    }

    /// Replaces the old file with the draft in one atomic step.
    pub fn commit(self) -> io::Result<()> {
        // On Windows a lock also blocks readers.
        #[cfg(windows)]
        let _ = self.file.as_file().unlock();
        self.file.persist(&self.path)?;
        // This makes the rename survive a power cut. Not every system can open a folder.
        _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Creates the temporary file. On failure, returns the operating system's error, because tempfile's
/// error would mention a file name that the user has never seen.
fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut code = None;
    let create =
        |path: &Path| File::create_new(path).inspect_err(|error| code = error.raw_os_error());
    let file = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create);
    file.map_err(|error| code.map_or(error, io::Error::from_raw_os_error))
}

/// Syncs `file` as far as possible. A network share may support only a weak sync, or none.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_SAVE_BYTES {
        return Err(io::Error::other("larger than the limit of 2 GiB"));
    }
    Ok(())
}

/// Removes the drafts that killed processes have left. A draft in use is safe, because it is locked
/// before anything is written to it.
fn remove_stale_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.metadata().is_ok_and(|draft| draft.is_file() && draft.len() > 0)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_does_not_support_sync_is_not_an_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let file = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }
}
