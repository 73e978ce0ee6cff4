//! The session's storage, as files on a disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use jiff::ZonedDateTime;
use tiltyard_patterns::engine::save::is_save;

use super::draft::{Draft, LARGEST_SAVE, check_size};
use super::lines;
use crate::Problem;
use crate::session::Slot;
use crate::session::host::{Content, Storage};

pub(super) struct Disk {
    pub folder: PathBuf,
}

impl Storage for Disk {
    fn folder(&self) -> &Path {
        &self.folder
    }

    fn expand(&self, typed: &Path) -> PathBuf {
        with_home(typed)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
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

    fn date(&self, slot: &Slot) -> Option<String> {
        let modified = slot.path.metadata().ok()?.modified().ok();
        let time = modified.and_then(|time| ZonedDateTime::try_from(time).ok());
        Some(time.map(|time| time.strftime("%F %R").to_string()).unwrap_or_default())
    }

    fn holds_save(&self, slot: &Slot) -> bool {
        holds_save(&slot.path)
    }

    fn read(&self, slot: &Slot) -> io::Result<Vec<u8>> {
        read(&slot.path)
    }

    fn write(&mut self, slot: &Slot, content: Content<'_>) -> io::Result<()> {
        check_replaceable(&slot.path)?;
        Draft::write(slot, content)?.commit()
    }

    fn push(&mut self, slots: &[Slot], content: Content<'_>) -> io::Result<()> {
        // The new one is on the disk before any old one moves.
        let draft = Draft::write(slots.first().ok_or(ErrorKind::NotFound)?, content)?;
        rotate(slots)?;
        draft.commit()
    }

    /// In the system's folder for temporary files.
    fn spare_slot(&mut self) -> Option<Slot> {
        let file = tempfile::Builder::new().prefix("tiltyard-").suffix(".json").tempfile().ok()?;
        Some(Slot::at(file.keep().ok()?.1))
    }

    fn read_text(&self, path: &Path) -> Result<(String, Option<Problem>), Problem> {
        let (text, is_legacy) = lines::read_small(path)?;
        Ok((text, is_legacy.then(|| Problem::new(lines::LEGACY))))
    }
}

/// Finds out whether a save to `slot` would work, and leaves it as it is.
pub(super) fn try_writing(slot: &Slot) -> io::Result<()> {
    check_replaceable(&slot.path)?;
    Draft::write(slot, &|out| out.write_all(b"{}")).map(drop)
}

/// No shell expands a `~` that is typed at a prompt.
pub(super) fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Whether the file is a save, even a damaged one.
pub(super) fn holds_save(path: &Path) -> bool {
    let mut start = Vec::new();
    let begins_as_ours =
        |file: File| file.take(64).read_to_end(&mut start).is_ok() && is_save(&start);
    path.is_file()
        && (File::open(path).is_ok_and(begins_as_ours)
            || read(path).is_ok_and(|json| is_save(&json)))
}

/// The file's text as UTF-8, whatever an editor has made of it.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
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

/// Refuses a place where saving would destroy something that is not a save.
fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() || (old.len() > 0 && !holds_save(path)) => Err(io::Error::other(
            "something that is not a Tiltyard save is there, and was left alone",
        )),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => Ok(()),
    }
}

/// Moves each save down by one, as far as the first gap. Only the oldest is ever lost.
fn rotate(slots: &[Slot]) -> io::Result<()> {
    let gap = slots.iter().position(|slot| !slot.path.exists()).unwrap_or(slots.len() - 1);
    if check_replaceable(&slots[gap].path).is_err() {
        // Whatever that is, it must neither be destroyed nor stand in the way for ever.
        let aside =
            (1..=u16::MAX).map(|number| slots[gap].path.with_extension(format!("kept-{number}")));
        let mut free = aside.filter(|path| !path.exists());
        fs::rename(&slots[gap].path, free.next().ok_or(ErrorKind::AlreadyExists)?)?;
    }
    slots[..=gap]
        .array_windows()
        .rev()
        .try_for_each(|[newer, older]| fs::rename(&newer.path, &older.path))
}
