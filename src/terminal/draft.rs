//! Writing a save or a table whole or not at all: it is drafted beside the old file, synced, and renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::io::Errno;
use tempfile::NamedTempFile;

use super::identity::folder_of;
use tiltyard_session::host::Content;

pub(super) const LARGEST_SAVE: u64 = 2 << 30;
const DRAFT_PREFIX: &str = ".tiltyard-draft-";

/// A new version of a file, on the disk but not yet in its place. Dropped, it leaves nothing behind.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// The folder is made if it `may_make_folder`.
    pub fn write(path: PathBuf, may_make_folder: bool, content: Content<'_>) -> io::Result<Self> {
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        if may_make_folder {
            fs::create_dir_all(folder_of(&path)).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
                _ => error,
            })?;
        }
        sweep(folder_of(&path));
        let file = create_in(folder_of(&path))?;
        // Without locks nothing is swept either, so a failure here does no harm.
        _ = file.as_file().lock();
        if let Ok(old) = fs::metadata(&path) {
            _ = file.as_file().set_permissions(old.permissions());
        }
        content(&mut file.as_file())?;
        check_size(file.as_file().metadata()?.len())?;
        sync(file.as_file())?;
        Ok(Self { file, path })
    }

    /// An empty draft, and a way to write to it. That goes on working once the draft is in place.
    pub fn begin(path: PathBuf) -> io::Result<(Self, File)> {
        let draft = Self::write(path, false, &|_| Ok(()))?;
        let file = draft.file.as_file().try_clone()?;
        Ok((draft, file))
    }

    /// As [`commit`](Self::commit), for a draft that has grown since it was [begun](Self::begin).
    pub fn sync_and_commit(self) -> io::Result<()> {
        sync(self.file.as_file())?;
        self.commit()
    }

    /// Puts the draft in the old file's place, in one step.
    pub fn commit(self) -> io::Result<()> {
        // On Windows a lock also keeps readers out.
        #[cfg(windows)]
        let _ = self.file.as_file().unlock();
        self.file.persist(&self.path)?;
        // This makes the new name outlast a power cut. Not every system can open a folder.
        _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Fails with the system's own error. Tempfile's would name the draft, which no user has heard of.
fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut code = None;
    let create =
        |path: &Path| File::create_new(path).inspect_err(|error| code = error.raw_os_error());
    let file = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create);
    file.map_err(|error| code.map_or(error, io::Error::from_raw_os_error))
}

/// Network shares may not know the strongest kind of sync, or any. The save is as safe as they allow.
fn sync(file: &File) -> io::Result<()> {
    let is_unknown = |error: &io::Error| {
        #[cfg(unix)]
        if [Errno::NOTSUP, Errno::NOTTY]
            .map(Errno::raw_os_error)
            .map(Some)
            .contains(&error.raw_os_error())
        {
            return true;
        }
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
    };
    let synced = file.sync_all();
    #[cfg(unix)]
    let synced =
        synced.or_else(
            |error| if is_unknown(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) },
        );
    synced.or_else(|error| if is_unknown(&error) { Ok(()) } else { Err(error) })
}

pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > LARGEST_SAVE {
        Err(io::Error::other("larger than the limit of 2 GiB"))
    } else {
        Ok(())
    }
}

/// Removes the drafts of programs that were killed. A live draft is locked before it has any bytes.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.metadata().is_ok_and(|draft| draft.is_file() && draft.len() > 0)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_knows_no_sync_is_no_failure() {
        let (_reader, writer) = io::pipe().unwrap();
        let file = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }
}
