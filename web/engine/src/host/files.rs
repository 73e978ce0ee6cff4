//! The session's storage. Files are kept in memory, and the page copies them to browser storage.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiltyard_patterns::Problem;
use tiltyard_session::SaveLocation;
use tiltyard_session::host::{
    KeptFile, ReasonToKeep, ReasonToKeepOldest, Storage, WriteSave, kept_name,
};

use crate::protocol::{Changes, StoredFile};

/// A handle to the files. The session and the engine each have a clone, and share the contents.
#[derive(Clone)]
pub struct Files {
    folder: Rc<RefCell<Folder>>,
    date: fn() -> String,
}

#[derive(Default)]
struct Folder {
    files: BTreeMap<String, StoredFile>,
    changed: BTreeSet<String>,
}

impl Files {
    pub fn new(date: fn() -> String) -> Self {
        Self { folder: Rc::default(), date }
    }

    /// Applies changes that are already in the browser's storage, so they are not reported back.
    pub fn sync(&self, changes: Changes) {
        let files = &mut self.folder.borrow_mut().files;
        for (name, file) in changes {
            match file {
                Some(file) => files.insert(name, file),
                None => files.remove(&name),
            };
        }
    }

    /// Returns the changes since the last call.
    pub fn take_changes(&self) -> Changes {
        let changed = std::mem::take(&mut self.folder.borrow_mut().changed);
        changed.into_iter().map(|name| (name.clone(), self.get(name.as_ref()))).collect()
    }

    pub fn get(&self, path: &Path) -> Option<StoredFile> {
        self.folder.borrow().files.get(&*path.to_string_lossy()).cloned()
    }

    pub fn remove(&self, path: &Path) -> Option<StoredFile> {
        self.set(path, None)
    }

    /// Stores a save under `name`. If the name is taken, a number is appended.
    pub fn add(&self, name: &str, text: String) -> SaveLocation {
        let location = self.free_location(|number| match number {
            1 => name.into(),
            _ => format!("{name}-{number}"),
        });
        self.put(&location.path, text);
        location
    }

    pub fn location(&self, name: &str) -> SaveLocation {
        SaveLocation::named(self.folder(), name)
    }

    /// Returns the first free location among `name(1)`, `name(2)` and so on.
    fn free_location(&self, name: impl Fn(usize) -> String) -> SaveLocation {
        let mut number = 1;
        while self.holds_save(&self.location(&name(number))) {
            number += 1;
        }
        self.location(&name(number))
    }

    fn put(&self, path: &Path, text: String) {
        self.set(path, Some(StoredFile { text, date: (self.date)() }));
    }

    fn set(&self, path: &Path, file: Option<StoredFile>) -> Option<StoredFile> {
        let (name, mut folder) = (path.to_string_lossy().into_owned(), self.folder.borrow_mut());
        folder.changed.insert(name.clone());
        match file {
            Some(file) => folder.files.insert(name, file),
            None => folder.files.remove(&name),
        }
    }

    /// Copies the file in `location` to a free location, if `reason_to_keep` returns a reason.
    fn back_up(
        &self,
        location: &SaveLocation,
        reason_to_keep: ReasonToKeep<'_>,
    ) -> Option<KeptFile> {
        let old = self.get(&location.path)?;
        let reason = reason_to_keep(old.text.as_bytes())?;
        let name = location.path.file_stem()?;
        let path = self.free_location(|number| kept_name(name.display(), number)).path;
        self.set(&path, Some(old));
        Some(KeptFile { path, reason })
    }
}

/// Calls `content`, and returns the text that it writes.
pub fn write_to_string(content: WriteSave<'_>) -> io::Result<String> {
    let mut bytes = Vec::new();
    content(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

impl Storage for Files {
    fn folder(&self) -> &Path {
        "".as_ref()
    }

    fn expand(&self, typed: &Path) -> PathBuf {
        typed.into()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let files = &self.folder.borrow().files;
        Ok(files.keys().filter_map(|name| name.strip_suffix(".json")).map(String::from).collect())
    }

    fn date(&self, location: &SaveLocation) -> Option<String> {
        Some(self.folder.borrow().files.get(&*location.path.to_string_lossy())?.date.clone())
    }

    fn holds_save(&self, location: &SaveLocation) -> bool {
        self.date(location).is_some()
    }

    fn read(&self, location: &SaveLocation) -> io::Result<Vec<u8>> {
        Ok(self.get(&location.path).ok_or(ErrorKind::NotFound)?.text.into())
    }

    fn write(
        &mut self,
        location: &SaveLocation,
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeep<'_>,
    ) -> io::Result<Option<KeptFile>> {
        if location.path.extension() != Some("json".as_ref()) {
            return Err(io::Error::other("the page has no folders, so give it a plain name"));
        }
        let (text, kept) = (write_to_string(content)?, self.back_up(location, reason_to_keep));
        self.put(&location.path, text);
        Ok(kept)
    }

    fn rotate(
        &mut self,
        locations: &[SaveLocation],
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeepOldest<'_>,
    ) -> io::Result<Option<KeptFile>> {
        let text = write_to_string(content)?;
        // Each save moves to the next location, but only up to the first empty location.
        let gap = locations.iter().position(|location| !self.holds_save(location));
        let moving = gap.map_or(locations, |gap| &locations[..=gap]);
        let kept = moving.last().and_then(|oldest| self.back_up(oldest, &|_| reason_to_keep(self)));
        for [newer, older] in moving.array_windows().rev() {
            self.set(&older.path, self.remove(&newer.path));
        }
        if let Some(first) = locations.first() {
            self.put(&first.path, text);
        }
        Ok(kept)
    }

    fn append_lines(&mut self, location: &SaveLocation, lines: &str) -> Result<(), Problem> {
        let old = self.get(&location.path).map(|file| file.text).unwrap_or_default();
        self.put(&location.path, old + lines);
        Ok(())
    }

    fn autosave_message(&self) -> Option<&'static str> {
        Some("Your previous game is under Saves, as “autosave”.")
    }

    fn fallback_location(&mut self) -> Option<SaveLocation> {
        None
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        let missing = || Problem::new("cannot read: there is no such file").in_file(path.display());
        Ok(self.get(path).ok_or_else(missing)?.text)
    }
}
