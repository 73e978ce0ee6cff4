//! The least that a host can be.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Tape;
use tiltyard_patterns::{Bus, Pattern, Problem, Seed};

use crate::host::{Content, Displays, Host, Keeps, KeepsOldest, Kept, Loss, Showing, Storage};
use crate::{Cue, Slot};

/// Its clock moves a `tick` each time that it is read.
pub struct Ticking {
    pub tick: Duration,
    now: Cell<Duration>,
}

impl Default for Ticking {
    fn default() -> Self {
        Self { tick: Duration::from_millis(1), now: Cell::default() }
    }
}

impl Host for Ticking {
    fn now(&self) -> Duration {
        self.now.replace(self.now.get() + self.tick)
    }

    fn fresh_seed(&self) -> Seed {
        Seed::new(41)
    }

    fn demonstrator(&self) -> Box<dyn FnMut(&str) -> String + '_> {
        Box::new(|command| format!("ran {command}"))
    }

    fn perform(&self, _: &[Cue], _: Pattern, _: &Registry) -> Result<Tape, Problem> {
        Err(Problem::new("there is no stage"))
    }
}

#[derive(Default)]
pub struct Memory {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Whether nothing can be written in the saves folder.
    pub is_full: bool,
}

impl Storage for Memory {
    fn folder(&self) -> &Path {
        "".as_ref()
    }

    fn expand(&self, typed: &Path) -> PathBuf {
        typed.into()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let names = self.files.keys().filter_map(|path| path.to_str()?.strip_suffix(".json"));
        Ok(names.map(String::from).collect())
    }

    fn date(&self, slot: &Slot) -> Option<String> {
        self.holds_save(slot).then(|| "today".into())
    }

    fn holds_save(&self, slot: &Slot) -> bool {
        self.files.contains_key(&slot.path)
    }

    fn read(&self, slot: &Slot) -> io::Result<Vec<u8>> {
        self.files.get(&slot.path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(
        &mut self,
        slot: &Slot,
        content: Content<'_>,
        keeps: Keeps<'_>,
    ) -> io::Result<Option<Kept>> {
        if self.is_full && slot.is_named {
            return Err(io::Error::other("no room"));
        }
        let mut bytes = Vec::new();
        content(&mut bytes)?;
        let old = self.files.insert(slot.path.clone(), bytes);
        Ok(old.and_then(|old| keeps(&old)).map(|reason| Kept { path: "nowhere".into(), reason }))
    }

    fn push(
        &mut self,
        slots: &[Slot],
        content: Content<'_>,
        _: KeepsOldest<'_>,
    ) -> io::Result<Option<Kept>> {
        for [newer, older] in slots.array_windows().rev() {
            let moved = self.files.remove(&newer.path);
            self.files.extend(moved.map(|bytes| (older.path.clone(), bytes)));
        }
        self.write(&slots[0], content, &|_| None)
    }

    fn add_lines(&mut self, slot: &Slot, lines: &str) -> Result<(), Problem> {
        if self.is_full {
            return Err(Problem::new("no room"));
        }
        self.files.entry(slot.path.clone()).or_default().extend(lines.bytes());
        Ok(())
    }

    fn spare_slot(&mut self) -> Option<Slot> {
        Some(Slot::at("spare"))
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        let bytes = self.read(&Slot::at(path)).map_err(Problem::new)?;
        Ok(String::from_utf8(bytes).unwrap())
    }
}

pub struct NoDisplays;

impl Displays for NoDisplays {
    fn attach(&mut self, _: Showing, _: &mut Bus) -> Result<(), Problem> {
        Ok(())
    }

    fn lose(&mut self, _: &str) -> Option<Loss> {
        None
    }
}
