//! Save files on disk: the terminal's implementation of the session's [`Storage`].

use std::fs;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use jiff::ZonedDateTime;
use tiltyard_patterns::engine::save::is_save;
use tiltyard_patterns::support::text::is_garbled;
use tiltyard_session::SaveLocation;
use tiltyard_session::host::{
    KeptFile, ReasonToKeep, ReasonToKeepOldest, Storage, WriteSave, kept_name,
};

use super::draft::{Draft, MAX_SAVE_BYTES, check_size};
use super::lock::Lock;
use super::paths::{folder_of, resolve};
use super::{lines, paths};
use crate::Problem;

#[derive(Clone)]
pub struct Disk {
    folder: PathBuf,
    /// The file of `--events`, which no save may replace.
    events: Option<PathBuf>,
}

impl Disk {
    pub fn new(folder: PathBuf, events: Option<PathBuf>) -> Self {
        Self { folder, events }
    }
}

impl Storage for Disk {
    fn folder(&self) -> &Path {
        &self.folder
    }

    fn expand(&self, typed: &Path) -> PathBuf {
        expand_home(typed)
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

    fn date(&self, location: &SaveLocation) -> Option<String> {
        let modified = location.path.metadata().ok()?.modified().ok();
        let time = modified.and_then(|time| ZonedDateTime::try_from(time).ok());
        Some(time.map(|time| time.strftime("%F %R").to_string()).unwrap_or_default())
    }

    fn holds_save(&self, location: &SaveLocation) -> bool {
        holds_save(&location.path)
    }

    fn read(&self, location: &SaveLocation) -> io::Result<Vec<u8>> {
        read(&location.path)
    }

    fn write(
        &mut self,
        location: &SaveLocation,
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeep<'_>,
    ) -> io::Result<Option<KeptFile>> {
        if self.events.as_ref().is_some_and(|events| paths::is_same(events, &location.path)) {
            return Err(io::Error::other("this command writes its events to that file"));
        }
        check_replaceable(&location.path)?;
        // Follow a symbolic link, so that it still points to the save afterwards.
        let path = resolve(&location.path);
        let draft = Draft::write(path.clone(), location.is_named, content)?;
        let _lock = Lock::on_folder(folder_of(&path));
        let reason = match read(&path) {
            Ok(old) => reason_to_keep(&old),
            Err(_) => {
                path.metadata().is_ok_and(|old| old.len() > 0).then(|| "cannot be read".into())
            }
        };
        // The old save has both names until the new one replaces it.
        let link_or_copy =
            |to: &Path| fs::hard_link(&path, to).or_else(|_| fs::copy(&path, to).map(drop));
        let kept = reason.map(|reason| back_up(&path, reason, link_or_copy)).transpose()?;
        draft.commit().map(|()| kept)
    }

    fn rotate(
        &mut self,
        slots: &[SaveLocation],
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeepOldest<'_>,
    ) -> io::Result<Option<KeptFile>> {
        let paths: Vec<_> = slots.iter().map(|location| resolve(&location.path)).collect();
        let [newest, .., oldest] = &paths[..] else { return Err(ErrorKind::InvalidInput.into()) };
        // Write the new save completely before moving any old one.
        let draft = Draft::write(newest.clone(), true, content)?;
        let _lock = Lock::on_folder(&self.folder);
        // Move each autosave down by one slot, up to the first empty slot.
        let gap = paths.iter().position(|path| !path.exists());
        let is_protected = || check_replaceable(oldest).is_err();
        let reason = match gap {
            Some(_) => None,
            // The file must not be destroyed, but it must not block all future autosaves either.
            None if is_protected() => Some("is not a save, or is read-only".into()),
            None => reason_to_keep(self),
        };
        let rename = |to: &Path| fs::rename(oldest, to);
        let kept = reason.map(|reason| back_up(oldest, reason, rename)).transpose()?;
        for [newer, older] in paths[..=gap.unwrap_or(paths.len() - 1)].array_windows().rev() {
            // A symbolic link may point to another disk, where a rename fails.
            fs::rename(newer, older).or_else(|_| fs::copy(newer, older).map(drop))?;
        }
        draft.commit().map(|()| kept)
    }

    fn append_lines(&mut self, location: &SaveLocation, lines: &str) -> Result<(), Problem> {
        let path = resolve(&location.path);
        // Another process may be appending to the same file.
        fs::create_dir_all(folder_of(&path)).map_err(Problem::new)?;
        let _lock = Lock::on_folder(folder_of(&path));
        let old = if path.exists() { lines::read_small(&path)? } else { String::new() };
        let draft = Draft::write(path, false, &|out| write!(out, "{old}{lines}"));
        draft.and_then(Draft::commit).map_err(Problem::new)
    }

    /// Returns a location in the system's temporary folder.
    fn fallback_location(&mut self) -> Option<SaveLocation> {
        let file = tempfile::Builder::new().prefix("tiltyard-").suffix(".json").tempfile().ok()?;
        Some(SaveLocation::at(file.keep().ok()?.1))
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        lines::read_small(path)
    }
}

/// Checks that saving to `location` would work, without changing its file.
pub fn check_writable(location: &SaveLocation) -> io::Result<()> {
    check_replaceable(&location.path)?;
    Draft::write(resolve(&location.path), location.is_named, &|out| out.write_all(b"{}")).map(drop)
}

/// Expands a leading `~`. This is needed because no shell sees a path typed at our prompt.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Returns an error if the file at `path` is read-only or is not a save.
fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() || (old.len() > 0 && !holds_save(path)) => {
            Err(io::Error::other("it is not a Tiltyard save, so it was not replaced"))
        }
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => Ok(()),
    }
}

/// Calls `store` with an unused backup name for `path`, such as `a.kept-1.json` for `a.json`.
fn back_up(
    path: &Path,
    reason: String,
    store: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<KeptFile> {
    let extension = if holds_save(path) { ".json" } else { "" };
    let stem = path.file_stem().unwrap_or_default().display();
    let mut names =
        (1..=u16::MAX).map(|number| path.with_file_name(kept_name(&stem, number) + extension));
    let free =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    store(&free).map(|()| KeptFile { path: free, reason })
}

/// Returns whether the file is a save, even a damaged one.
pub fn holds_save(path: &Path) -> bool {
    let mut start = Vec::new();
    let starts_like_a_save =
        |file: File| file.take(64).read_to_end(&mut start).is_ok() && is_save(&start);
    path.is_file()
        && (File::open(path).is_ok_and(starts_like_a_save)
            || read(path).is_ok_and(|json| is_save(&json)))
}

/// Reads a save file within the size limit, and returns its text as UTF-8.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    let (mut file, mut bytes) = (file.take(MAX_SAVE_BYTES + 1), Vec::new());
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    // Check the start first, so that a huge or endless file does not fill the memory.
    let start = bytes.iter().filter(|byte| !b" \t\r\n\0\xef\xbb\xbf\xfe\xff".contains(byte));
    if !start.take(2).eq(b"{\"") {
        let cause = if bytes.is_empty() { "the file is empty" } else { "not a Tiltyard save" };
        return Err(io::Error::other(cause));
    }
    file.read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    let (text, _, has_errors) = UTF_8.decode(&bytes);
    // A file that ends inside a character or with zeros is truncated, which the parser will report.
    let whole = text.trim_end_matches([char::REPLACEMENT_CHARACTER, '\0']);
    if (has_errors || whole.contains('\0'))
        && let Some(index) = whole.lines().position(is_garbled)
    {
        let line = index + 1;
        return Err(io::Error::other(format!("line {line} is not UTF-8 text; save it as UTF-8")));
    }
    Ok(text.into_owned().into())
}
