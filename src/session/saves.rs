//! Saving and loading the world.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use tiltyard_patterns::engine::{World, save};
use tiltyard_patterns::plugin::Registry;

use super::autosave::{self, Autosave, Danger};
use super::host::Storage;
use super::mementos;
use super::slot::{self, Slot};
use super::survey;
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
    /// The saves that this session has loaded or written.
    own: BTreeSet<PathBuf>,
    /// Only play by hand has one.
    autosave: Option<Autosave>,
}

impl<'a> Saves<'a> {
    pub fn new(storage: &'a mut dyn Storage, registry: &'a Registry) -> Self {
        Self { storage, registry, latest: None, own: BTreeSet::new(), autosave: None }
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
        let kept = self.storage.write(
            slot,
            &|out| save::write(world, self.registry, BufWriter::with_capacity(1 << 16, out)),
            &|old| survey::reason_to_keep(old, &games, self.registry),
        );
        if let Some(kept) = kept.map_err(|error| slot.unwritable(&error))? {
            voice.warn(&slot.problem(kept));
        }
        voice.trace(Pattern::Memento, || mementos::file::<Self>("save", slot, "captured", world));
        self.own.insert(slot.path.clone());
        self.latest = Some(slot.clone());
        if let Some(autosave) = &mut self.autosave {
            autosave.note_saved(world, self.registry);
        }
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
            && autosave::slots(self.storage).iter().any(|old| old.path == loaded.slot.path);
        voice.say(format_args!("Loaded {}: {}", loaded.slot.path.display(), loaded.world.status()));
        let world = self.adopt(loaded, voice);
        if has_moved {
            // That name now stands for another world, and this one may have dropped off the end.
            (self.latest, self.autosave) = (None, Some(Autosave::default()));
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
        if let Some(autosave) = &mut self.autosave {
            autosave.note_resumable(&world, self.registry);
        }
        world
    }

    pub(super) fn start_autosaving(&mut self) {
        self.autosave = Some(Autosave::default());
    }

    pub(super) fn is_autosaving(&self) -> bool {
        self.autosave.is_some()
    }

    /// To be called before a game in `world` is replaced. Says whether it wrote an autosave.
    pub(super) fn autosave_if_unsaved(
        &mut self,
        world: &World,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        self.autosave(world, Danger::Replacing, voice).map_err(|problem| {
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
        if let Err(problem) = self.autosave(world, Danger::Leaving, voice) {
            voice.fail(Status::Failed, problem);
            if let Some(spare) = self.storage.spare_slot()
                && self.save(&spare, world, voice).is_ok()
            {
                voice.warn(&spare.problem("the game was saved here instead"));
            }
        }
    }

    fn autosave(
        &mut self,
        world: &World,
        danger: Danger,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        let Some(autosave) = &mut self.autosave else { return Ok(false) };
        autosave.guard(world, danger, self.storage, self.registry, voice)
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
