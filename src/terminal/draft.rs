//! Writing a save whole or not at all: it is drafted beside the old file, synced, and renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::session::Slot;
use crate::session::host::Content;

pub(super) const LARGEST_SAVE: u64 = 2 << 30;
const DRAFT_PREFIX: &str = ".tiltyard-draft-";

/// A new version of a save, on the disk but not yet in its place. Dropped, it leaves nothing behind.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn write(slot: &Slot, content: Content<'_>) -> io::Result<Self> {
        // A link is followed, so that it goes on pointing at the save.
        let path = fs::canonicalize(&slot.path).unwrap_or_else(|_| slot.path.clone());
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        if slot.is_named {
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
        file.as_file().sync_all()?;
        Ok(Self { file, path })
    }

    /// Puts the draft in the old file's place, in one step.
    pub fn commit(self) -> io::Result<()> {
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
