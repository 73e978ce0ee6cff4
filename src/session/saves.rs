//! Saving and loading the world, and the autosave that keeps a game from being lost.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tiltyard_patterns::engine::{Contents, World, save};
use tiltyard_patterns::plugin::Registry;

use super::fingerprint::Fingerprint;
use super::host::{Kept, Storage};
use super::mementos;
use super::slot::{self, Slot};
use super::survey::{self, AUTOSAVES};
use super::voice::{Status, Voice};
use crate::{Pattern, Problem, text};

/// Further keys that mean nothing are only counted.
const MOST_STRAYS: usize = 10;

/// A world that has been read and checked, and has not yet replaced the current one.
pub struct Loaded {
    pub world: World,
    pub(super) slot: Slot,
    /// The places of keys that mean nothing.
    strays: Vec<String>,
}

/// What has been saved, and what still has to be.
pub struct Saves<'a> {
    storage: &'a mut dyn Storage,
    registry: &'a Registry,
    /// What a bare `save` or `load` uses.
    latest: Option<Slot>,
    is_autosaving: bool,
    /// The saves that this session has loaded or written.
    own: BTreeSet<PathBuf>,
    /// The world when it was last loaded or saved in any way.
    saved: Option<Fingerprint>,
    /// The world when it was last loaded or autosaved. `continue` should find any later one.
    resumable: Option<Fingerprint>,
}

impl<'a> Saves<'a> {
    pub fn new(storage: &'a mut dyn Storage, registry: &'a Registry) -> Self {
        Self {
            storage,
            registry,
            latest: None,
            is_autosaving: false,
            own: BTreeSet::new(),
            saved: None,
            resumable: None,
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        self.storage
    }

    pub(super) fn storage_mut(&mut self) -> &mut dyn Storage {
        self.storage
    }

    /// The slot for a NAME or a PATH.
    pub fn slot(&self, name: &Path) -> Result<Slot, Problem> {
        let typed = name.to_string_lossy();
        if typed.contains(text::is_control) {
            let name = text::quoted(&typed);
            return Err(Problem::new(format!("the name {name} has a control character")));
        }
        if typed.contains(std::path::is_separator) || typed.strip_suffix(".json").is_some() {
            return Ok(Slot::at(self.storage.expand(name)));
        }
        if cfg!(windows) {
            slot::check_windows_name(&typed)?;
        }
        Ok(Slot::named(self.storage.folder(), &typed))
    }

    /// The slot for what was typed after `save` or `load`, which may be nothing.
    pub(super) fn slot_or_latest(&self, typed: &str) -> Result<Slot, Problem> {
        match (typed, &self.latest) {
            ("", Some(latest)) => Ok(latest.clone()),
            ("", None) => self.slot("quicksave".as_ref()),
            _ => self.slot(typed.as_ref()),
        }
    }

    pub fn read(&self, slot: Slot) -> Result<Loaded, Problem> {
        let json = self.storage.read(&slot).map_err(|error| self.with_guess(&slot, &error));
        match json.and_then(|json| save::read(&json, self.registry).map_err(|e| e.to_string())) {
            Ok((world, strays)) => Ok(Loaded { world, slot, strays }),
            Err(cause) => Err(slot.problem(format_args!("cannot load: {cause}"))),
        }
    }

    pub(super) fn save(
        &mut self,
        slot: &Slot,
        world: &World,
        voice: &mut Voice,
    ) -> Result<(), Problem> {
        if world.active().is_none() && self.storage.holds_save(slot) {
            return Err(slot.problem("no game is in progress, so the save was left alone"));
        }
        // After a failure, the world may lack what it was meant to hold.
        let is_doubtful = voice.has_failed() && !self.own.contains(&slot.path);
        let games = if is_doubtful { survey::Games::new() } else { survey::games_in(world) };
        let keeps = &|old: &[u8]| survey::reason_to_keep(old, &games, self.registry);
        let written = self.storage.write(slot, &|out| write(world, self.registry, out), keeps);
        tell_kept(slot, written.map_err(|error| unwritable(slot, &error))?, voice);
        voice.trace(Pattern::Memento, || mementos::file::<Self>("save", slot, "captured", world));
        self.own.insert(slot.path.clone());
        self.latest = Some(slot.clone());
        self.saved = self.fingerprint(world);
        Ok(())
    }

    /// Answers `load`. It gives the new world only if that is sound and the `present` one is safe.
    pub(super) fn load(
        &mut self,
        slot: Slot,
        present: &World,
        voice: &mut Voice,
    ) -> Result<World, Problem> {
        let loaded = self.read(slot)?;
        let has_moved = self.autosave_if_unsaved(present, voice)?
            && self.autosaves().iter().any(|old| old.path == loaded.slot.path);
        voice.say(format_args!("Loaded {}: {}", loaded.slot.path.display(), loaded.world.status()));
        let world = self.adopt(loaded, voice);
        if has_moved {
            // That name now stands for another world, and this one may have dropped off the end.
            (self.latest, self.saved, self.resumable) = (None, None, None);
        }
        Ok(world)
    }

    /// Answers `continue`. A bare `save` afterwards goes to a file that no autosave will push out.
    pub(super) fn load_autosave(
        &mut self,
        slot: Slot,
        voice: &mut Voice,
    ) -> Result<World, Problem> {
        let world = self.load(slot, &World::default(), voice).map_err(|problem| {
            Problem::new(format!("{problem}; 'saves' lists the older autosaves"))
        })?;
        self.latest = None;
        Ok(world)
    }

    /// Notes that a loaded world is now the current one, and gives it.
    pub(super) fn adopt(
        &mut self,
        Loaded { world, slot, strays }: Loaded,
        voice: &mut Voice,
    ) -> World {
        voice.trace(Pattern::Memento, || mementos::file::<Self>("read", &slot, "restored", &world));
        for place in strays.iter().take(MOST_STRAYS) {
            voice.warn(
                &slot.problem(format_args!("{place}: this key means nothing, and is ignored")),
            );
        }
        if let Some(rest @ 1..) = strays.len().checked_sub(MOST_STRAYS) {
            voice.warn(&slot.problem(format_args!("{} ignored", text::counted(rest, "more key"))));
        }
        let unused = save::unused_plugins(&world, self.registry);
        if !unused.is_empty() {
            let plugins = unused.into_iter().collect::<Vec<_>>().join(", ");
            voice.warn(&Problem::new(format!(
                "a saved game keeps its content, so only new games get that of: {plugins}"
            )));
        }
        self.own.insert(slot.path.clone());
        self.latest = Some(slot);
        self.mark_resumable(&world);
        world
    }

    pub(super) fn start_autosaving(&mut self) {
        self.is_autosaving = true;
    }

    pub(super) fn is_autosaving(&self) -> bool {
        self.is_autosaving
    }

    /// The autosaves that hold a game which neither `world` nor a newer one does, by name.
    pub(super) fn resumable(&self, world: &World) -> Vec<(String, Contents)> {
        let names = survey::every_autosave(self.storage);
        survey::further_games(&names, &mut survey::games_in(world), self.storage, self.registry)
    }

    pub(super) fn newest_autosave(&self) -> Option<Slot> {
        self.autosaves().into_iter().find(|slot| self.storage.date(slot).is_some())
    }

    /// To be called before a game in `world` is replaced. Says whether it wrote an autosave.
    pub(super) fn autosave_if_unsaved(
        &mut self,
        world: &World,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        self.autosave_unless(self.saved, world, voice).map_err(|problem| {
            Problem::new(format!(
                "the game in progress stays, since it is not saved ({problem}); 'save PATH' first"
            ))
        })
    }

    /// The saves on the way out: to `slot` if one is given, and the autosave.
    pub(super) fn close(&mut self, slot: Option<&Slot>, world: &World, voice: &mut Voice) {
        if let Some(slot) = slot {
            match self.save(slot, world, voice) {
                Err(problem) => voice.fail(Status::Failed, problem),
                Ok(()) if voice.check_heard() => {}
                Ok(()) => voice.warn(&slot.problem(format_args!(
                    "the output was closed early; saved as it stood: {}",
                    world.status()
                ))),
            }
        }
        if let Err(problem) = self.autosave_unless(self.resumable, world, voice) {
            voice.fail(Status::Failed, problem);
            if let Some(spare) = self.storage.spare_slot()
                && self.save(&spare, world, voice).is_ok()
            {
                voice.warn(&spare.problem("the game was saved here instead"));
            }
        }
    }

    fn autosaves(&self) -> [Slot; 5] {
        AUTOSAVES.map(|name| Slot::named(self.storage.folder(), name))
    }

    fn autosave_unless(
        &mut self,
        kept: Option<Fingerprint>,
        world: &World,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        let is_kept = || kept.is_some() && self.fingerprint(world) == kept;
        if !self.is_autosaving || world.active().is_none() || is_kept() {
            return Ok(false);
        }
        let (slots, mut games) = (self.autosaves(), survey::games_in(world));
        let [staying @ .., _] = &AUTOSAVES;
        let others = survey::further_games(staying, &mut games, self.storage, self.registry);
        let keeps = &|oldest: &[u8]| survey::reason_to_keep(oldest, &games, self.registry);
        let written = self.storage.push(&slots, &|out| write(world, self.registry, out), keeps);
        let kept = written.map_err(|error| unwritable(&slots[0], &error))?;
        let call = || mementos::file::<Self>("autosave_unless", &slots[0], "captured", world);
        voice.trace(Pattern::Memento, call);
        let (path, way_back) = (slots[0].path.display(), self.storage.way_back());
        voice.say(format_args!("Autosaved to {path}; {way_back}."));
        if !others.is_empty() {
            for (name, contents) in self.resumable(world) {
                voice.say(format_args!("'load {name}' has {contents}."));
            }
        }
        tell_kept(&slots[staying.len()], kept, voice);
        self.mark_resumable(world);
        Ok(true)
    }

    fn mark_resumable(&mut self, world: &World) {
        self.saved = self.fingerprint(world);
        self.resumable = self.saved;
    }

    /// It costs as much as a save, so it is taken only where autosave needs it.
    fn fingerprint(&self, world: &World) -> Option<Fingerprint> {
        self.is_autosaving.then(|| Fingerprint::of(world, self.registry))?
    }

    fn with_guess(&self, slot: &Slot, error: &io::Error) -> String {
        if error.kind() != ErrorKind::NotFound {
            return error.to_string();
        }
        let (name, names) = (slot.path.file_stem().unwrap_or_default(), self.storage.names());
        let names = names.iter().flatten().map(String::as_str);
        format!("there is no such file{}", text::did_you_mean(&name.to_string_lossy(), names))
    }
}

pub fn unwritable(slot: &Slot, error: &io::Error) -> Problem {
    slot.problem(format_args!("cannot save: {error}"))
}

fn tell_kept(slot: &Slot, kept: Option<Kept>, voice: &mut Voice) {
    if let Some(Kept { path, reason }) = kept {
        voice.warn(
            &slot.problem(format_args!(
                "what was here {reason}, so it is kept as {}",
                path.display()
            )),
        );
    }
}

fn write(world: &World, registry: &Registry, out: &mut dyn Write) -> io::Result<()> {
    save::write(world, registry, BufWriter::with_capacity(1 << 16, out))
}
