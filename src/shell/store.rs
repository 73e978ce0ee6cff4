//! Save files on disk: where they live, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tempfile::NamedTempFile;
use tiltyard_patterns::memento;

use crate::{Problem, text};

const LARGEST_SAVE: u64 = 2 << 30;
const DRAFT_PREFIX: &str = ".tiltyard-draft-";

/// The file for a NAME or a PATH.
#[derive(Debug, Clone)]
pub(super) struct Slot {
    pub path: PathBuf,
    /// The saves folder is made when first needed, but no other.
    is_named: bool,
}

impl Slot {
    pub fn new(folder: &Path, name: &Path) -> Result<Self, Problem> {
        let typed = name.to_string_lossy();
        if typed.contains(text::is_control) {
            return Err(Problem::new(format!(
                "the name {} has a control character",
                text::quoted(&typed)
            )));
        }
        if typed.contains(std::path::is_separator) || typed.strip_suffix(".json").is_some() {
            return Ok(Self::at(&with_home(name)));
        }
        Ok(Self::named(folder, &typed))
    }

    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), is_named: false }
    }

    pub fn named(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(format!("{name}.json")), is_named: true }
    }

    /// The file's text as UTF-8, whatever an editor has made of it.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let file = File::open(&self.path)?;
        check_size(file.metadata()?.len())?;
        let (mut file, mut bytes) = (file.take(LARGEST_SAVE + 1), Vec::new());
        file.by_ref().take(4096).read_to_end(&mut bytes)?;
        // A look at the start refuses what is endless or huge before it fills the memory.
        let start = bytes.iter().filter(|byte| !b" \t\r\n\0\xef\xbb\xbf\xfe\xff".contains(byte));
        if !start.take(2).eq(b"{\"") {
            return Err(io::Error::other(if bytes.is_empty() {
                "the file is empty"
            } else {
                "not a Tiltyard save"
            }));
        }
        file.read_to_end(&mut bytes)?;
        check_size(bytes.len() as u64)?;
        Ok(match Encoding::for_bom(&bytes) {
            Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
            None => bytes,
        })
    }

    /// Whether the file is a save, even a damaged one.
    pub fn holds_save(&self) -> bool {
        let mut start = Vec::new();
        let begins_as_ours =
            |file: File| file.take(64).read_to_end(&mut start).is_ok() && memento::is_save(&start);
        self.path.is_file()
            && (File::open(&self.path).is_ok_and(begins_as_ours)
                || self.read().is_ok_and(|json| memento::is_save(&json)))
    }

    /// Refuses a place where saving would destroy something that is not a save.
    pub fn check_replaceable(&self) -> io::Result<()> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
            Ok(old) if !old.is_file() || (old.len() > 0 && !self.holds_save()) => {
                Err(io::Error::other(
                    "something that is not a Tiltyard save is there, and was left alone",
                ))
            }
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::other("the file is read-only"))
            }
            Ok(_) => Ok(()),
        }
    }

    /// Starts a new version of the file, beside it. The old one stands until the draft is committed.
    pub fn draft(&self) -> io::Result<Draft> {
        // A link is followed, so that it goes on pointing at the save.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        if self.is_named {
            fs::create_dir_all(folder_of(&path)).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
                _ => error,
            })?;
        }
        sweep(folder_of(&path));
        let file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder_of(&path), |path| File::create_new(path))?;
        // Without locks nothing is swept either, so a failure here does no harm.
        _ = file.as_file().lock();
        if let Ok(old) = fs::metadata(&path) {
            _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Draft { file, path })
    }
}

/// A save that is being written. Dropped, it leaves nothing behind.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn fill(
        &mut self,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, self.file.as_file());
        write(&mut out)?;
        out.flush()?;
        check_size(self.file.as_file().metadata()?.len())?;
        self.file.as_file().sync_all()
    }

    /// Puts the draft in the old file's place, in one step.
    pub fn commit(self) -> io::Result<()> {
        self.file.persist(&self.path)?;
        // This makes the new name outlast a power cut. Not every system can open a folder.
        _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// The names of the saves in `folder`, in order.
pub(super) fn names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let files = entries.flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<_> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()))
        .collect();
    names.sort();
    Ok(names)
}

/// No shell expands a `~` that is typed at a prompt.
pub(super) fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn check_size(bytes: u64) -> io::Result<()> {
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
