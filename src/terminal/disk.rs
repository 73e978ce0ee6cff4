//! The session's storage, as files on a disk.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use tiltyard_session::host::{Content, Keeps, KeepsOldest, Kept, Storage};
use tiltyard_session::{Slot, kept_name};

use super::draft::Draft;
use super::identity::{self, folder_of, resolve};
use super::lines;
use super::lock::Lock;
use super::save_file::{holds_save, read};
use crate::Problem;

#[derive(Clone)]
pub(super) struct Disk {
    folder: PathBuf,
    /// The file of `--events`, which no save may replace.
    events: Option<PathBuf>,
}

impl Disk {
    pub fn new(folder: PathBuf, events: Option<PathBuf>) -> Self {
        Self { folder, events }
    }

    /// Says why the oldest autosave, at `path`, must not be deleted.
    fn reason_to_keep(&self, path: &Path, keeps: KeepsOldest<'_>) -> Option<String> {
        if check_replaceable(path).is_err() {
            // Whatever that is, it must neither be destroyed nor stand in the way for ever.
            return Some("is no save, or is read-only".into());
        }
        keeps(self)
    }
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

    fn write(
        &mut self,
        slot: &Slot,
        content: Content<'_>,
        keeps: Keeps<'_>,
    ) -> io::Result<Option<Kept>> {
        if self.events.as_ref().is_some_and(|events| identity::is_same(events, &slot.path)) {
            return Err(io::Error::other("this command writes its events to that file"));
        }
        check_replaceable(&slot.path)?;
        // A link is followed, so that it goes on pointing at the save.
        let path = resolve(&slot.path);
        let draft = Draft::write(path.clone(), slot.is_named, content)?;
        let _lock = Lock::on_folder(folder_of(&path));
        let reason = match read(&path) {
            Ok(old) => keeps(&old),
            Err(_) => {
                path.metadata().is_ok_and(|old| old.len() > 0).then(|| "cannot be read".into())
            }
        };
        // The old save has both names until the new one takes its place.
        let link_or_copy =
            |to: &Path| fs::hard_link(&path, to).or_else(|_| fs::copy(&path, to).map(drop));
        let kept = reason.map(|reason| keep(&path, reason, link_or_copy)).transpose()?;
        draft.commit().map(|()| kept)
    }

    fn push(
        &mut self,
        slots: &[Slot],
        content: Content<'_>,
        keeps: KeepsOldest<'_>,
    ) -> io::Result<Option<Kept>> {
        let paths: Vec<_> = slots.iter().map(|slot| resolve(&slot.path)).collect();
        let [newest, .., oldest] = &paths[..] else { return Err(ErrorKind::InvalidInput.into()) };
        // The new one is on the disk before any old one moves.
        let draft = Draft::write(newest.clone(), true, content)?;
        let _lock = Lock::on_folder(&self.folder);
        // Each moves down by one, as far as the first gap.
        let gap = paths.iter().position(|path| !path.exists());
        let reason = gap.is_none().then(|| self.reason_to_keep(oldest, keeps)).flatten();
        let kept =
            reason.map(|reason| keep(oldest, reason, |to| fs::rename(oldest, to))).transpose()?;
        for [newer, older] in paths[..=gap.unwrap_or(paths.len() - 1)].array_windows().rev() {
            // A link may lead to another disk, which no rename reaches.
            fs::rename(newer, older).or_else(|_| fs::copy(newer, older).map(drop))?;
        }
        draft.commit().map(|()| kept)
    }

    fn add_lines(&mut self, slot: &Slot, lines: &str) -> Result<(), Problem> {
        let path = resolve(&slot.path);
        // Another program may be adding to it too.
        fs::create_dir_all(folder_of(&path)).map_err(Problem::new)?;
        let _lock = Lock::on_folder(folder_of(&path));
        let old = if path.exists() { lines::read_small(&path)? } else { String::new() };
        let draft = Draft::write(path, false, &|out| write!(out, "{old}{lines}"));
        draft.and_then(Draft::commit).map_err(Problem::new)
    }

    /// In the system's folder for temporary files.
    fn spare_slot(&mut self) -> Option<Slot> {
        let file = tempfile::Builder::new().prefix("tiltyard-").suffix(".json").tempfile().ok()?;
        Some(Slot::at(file.keep().ok()?.1))
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        lines::read_small(path)
    }
}

/// Finds out whether a save to `slot` would work, and leaves it as it is.
pub(super) fn try_writing(slot: &Slot) -> io::Result<()> {
    check_replaceable(&slot.path)?;
    Draft::write(resolve(&slot.path), slot.is_named, &|out| out.write_all(b"{}")).map(drop)
}

/// No shell expands a `~` that is typed at a prompt.
pub(super) fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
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

/// Has `put` give the file at `path` a name of its own, such as `a.kept-1.json` for `a.json`.
fn keep(
    path: &Path,
    reason: String,
    put: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<Kept> {
    let ending = if holds_save(path) { ".json" } else { "" };
    let stem = path.file_stem().unwrap_or_default().display();
    let mut names =
        (1..=u16::MAX).map(|number| path.with_file_name(kept_name(&stem, number) + ending));
    let free =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    put(&free).map(|()| Kept { path: free, reason })
}
