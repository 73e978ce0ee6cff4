//! A minimal host with no terminal, files or real clock, for tests and the exercises' checks.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::StepLog;
use tiltyard_patterns::{Bus, Pattern, Problem, Seed};

use super::{
    DisplayOptions, Displays, FailedStream, Host, KeptFile, ReasonToKeep, ReasonToKeepOldest,
    Storage, WriteSave,
};
use crate::{Cue, SaveLocation};

/// A host whose clock advances by `tick` each time it is read.
pub struct FakeHost {
    pub tick: Duration,
    now: Cell<Duration>,
}

impl Default for FakeHost {
    fn default() -> Self {
        Self { tick: Duration::from_millis(1), now: Cell::default() }
    }
}

impl Host for FakeHost {
    fn now(&self) -> Duration {
        self.now.replace(self.now.get() + self.tick)
    }

    fn new_seed(&self) -> Seed {
        Seed::new(41)
    }

    fn example_runner(&self) -> Box<dyn FnMut(&str) -> String + '_> {
        Box::new(|command| format!("ran {command}"))
    }

    fn run_scene(&self, _: &[Cue], _: Pattern, _: &Registry) -> Result<StepLog, Problem> {
        Err(Problem::new("this host cannot run scenes"))
    }
}

#[derive(Default)]
pub struct MemoryStorage {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// If true, writing to the saves folder fails.
    pub is_full: bool,
}

impl Storage for MemoryStorage {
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

    fn date(&self, location: &SaveLocation) -> Option<String> {
        self.holds_save(location).then(|| "today".into())
    }

    fn holds_save(&self, location: &SaveLocation) -> bool {
        self.files.contains_key(&location.path)
    }

    fn read(&self, location: &SaveLocation) -> io::Result<Vec<u8>> {
        self.files.get(&location.path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(
        &mut self,
        location: &SaveLocation,
        content: WriteSave<'_>,
        reason_to_keep: ReasonToKeep<'_>,
    ) -> io::Result<Option<KeptFile>> {
        if self.is_full && location.is_named {
            return Err(io::Error::other("no room"));
        }
        let mut bytes = Vec::new();
        content(&mut bytes)?;
        let old = self.files.insert(location.path.clone(), bytes);
        Ok(old
            .and_then(|old| reason_to_keep(&old))
            .map(|reason| KeptFile { path: "nowhere".into(), reason }))
    }

    fn rotate(
        &mut self,
        locations: &[SaveLocation],
        content: WriteSave<'_>,
        _: ReasonToKeepOldest<'_>,
    ) -> io::Result<Option<KeptFile>> {
        for [newer, older] in locations.array_windows().rev() {
            let moved = self.files.remove(&newer.path);
            self.files.extend(moved.map(|bytes| (older.path.clone(), bytes)));
        }
        self.write(&locations[0], content, &|_| None)
    }

    fn append_lines(&mut self, location: &SaveLocation, lines: &str) -> Result<(), Problem> {
        if self.is_full {
            return Err(Problem::new("no room"));
        }
        self.files.entry(location.path.clone()).or_default().extend(lines.bytes());
        Ok(())
    }

    fn fallback_location(&mut self) -> Option<SaveLocation> {
        Some(SaveLocation::at("spare"))
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        let bytes = self.read(&SaveLocation::at(path)).map_err(Problem::new)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

pub struct NoDisplays;

impl Displays for NoDisplays {
    fn attach(&mut self, _: DisplayOptions, _: &mut Bus) -> Result<(), Problem> {
        Ok(())
    }

    fn remove_failed(&mut self, observer: &str) -> Option<FailedStream> {
        Some(FailedStream { stream: observer.into(), is_main_output: false })
    }
}
