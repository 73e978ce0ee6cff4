//! Saving and loading the world.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tiltyard_patterns::engine::save::{self, Contents, Fingerprint, GameSummary};
use tiltyard_patterns::engine::{GameName, InPlay, World};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Pattern, Problem, text};

use super::host::Storage;
use super::identity::{Identities, Identity};
use super::slot::{self, Slot};
use super::voice::{Status, Voice};
use super::{autosave, mementos};

/// Further keys that mean nothing are only counted.
const MOST_STRAYS: usize = 10;

/// A world that has been read and checked, and has not yet replaced the current one.
pub struct Loaded {
    pub world: World,
    pub(super) slot: Slot,
    /// The places of keys that mean nothing.
    strays: Vec<String>,
    json: Vec<u8>,
}

/// Which games in an old save the new one may replace.
#[derive(Clone, Copy)]
pub(super) enum Overwrite {
    /// The user named the save, so a game replaces any other game of its name.
    SameName,
    /// A game replaces only its own earlier states.
    SameGame,
}

/// What has been saved, and what still has to be.
pub struct Saves<'a> {
    storage: &'a mut dyn Storage,
    registry: &'a Registry,
    /// What a bare `save` or `load` uses.
    latest: Option<Slot>,
    /// The saves that this session has loaded or written.
    own: BTreeSet<PathBuf>,
    pub(super) identities: Identities,
    /// Whether anyone can type `save`. If not, identities are not worth their cost.
    pub(super) is_interactive: bool,
    /// Only play by hand is autosaved.
    pub(super) is_autosaving: bool,
}

impl<'a> Saves<'a> {
    pub fn new(storage: &'a mut dyn Storage, registry: &'a Registry) -> Self {
        Self {
            storage,
            registry,
            latest: None,
            own: BTreeSet::new(),
            identities: Identities::new(),
            is_interactive: false,
            is_autosaving: false,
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
        let refusal = |cause: String| slot.problem(format_args!("cannot load: {cause}"));
        let json =
            self.storage.read(&slot).map_err(|error| refusal(self.with_guess(&slot, &error)))?;
        let read = save::read(&json, self.registry);
        let (world, strays) = read.map_err(|error| refusal(error.to_string()))?;
        Ok(Loaded { world, slot, strays, json })
    }

    pub(super) fn save(
        &mut self,
        slot: &Slot,
        overwrite: Overwrite,
        world: &World,
        voice: &mut Voice,
    ) -> Result<(), Problem> {
        if world.active().is_none() && self.storage.holds_save(slot) {
            return Err(slot.problem("no game is in progress, so the save was left alone"));
        }
        // After a failure, the world may lack what it was meant to hold.
        let is_doubtful = voice.has_failed() && !self.own.contains(&slot.path);
        let states = if self.is_interactive { states_of(world) } else { Vec::new() };
        let covered = self.covered_by(&states);
        let can_be_lost = |old: &GameSummary| match overwrite {
            Overwrite::SameName => !is_doubtful && world.get(old.name).is_some(),
            Overwrite::SameGame => covered.contains(&old.state),
        };
        let kept = self.storage.write(
            slot,
            &|out| save::write(world, self.registry, buffered(out)),
            &|old| autosave::reason_to_keep(old, self.registry, can_be_lost),
        );
        if let Some(kept) = kept.map_err(|error| slot.unwritable(&error))? {
            voice.warn(&slot.problem(kept));
        }
        voice.trace(Pattern::Memento, || mementos::file::<Self>("save", slot, "captured", world));
        self.own.insert(slot.path.clone());
        self.latest = Some(slot.clone());
        for (name, state) in states {
            self.identity(name).saved_states.insert(state);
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
        let has_moved = self.autosave_before_replacing(present.games(), present, voice)?
            && autosave::slots(self.storage).iter().any(|old| old.path == loaded.slot.path);
        voice.say(format_args!("Loaded {}: {}", loaded.slot.path.display(), loaded.world.status()));
        let world = self.adopt(loaded, voice);
        if has_moved {
            // That name now stands for another world, which is also what `continue` would resume.
            self.latest = None;
            self.identities.values_mut().for_each(|identity| identity.resumable_state = None);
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
        Loaded { world, slot, strays, json }: Loaded,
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
        self.identities.clear();
        if self.is_interactive {
            // The file's own fingerprints differ from the games' if it has been reformatted.
            for game in save::skim(&json, self.registry).unwrap_or_default().games {
                self.identity(game.name).saved_states.insert(game.state);
            }
        }
        if self.is_autosaving {
            self.note_resumable(states_of(&world));
        }
        world
    }

    /// Call this before the `replaced` games of `world` are dropped. If one has been played and
    /// is in no save, this writes an autosave and returns true.
    pub(super) fn autosave_before_replacing<'w>(
        &mut self,
        replaced: impl IntoIterator<Item = &'w InPlay>,
        world: &World,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        let is_needed = self.needs_autosave(replaced, |_, state| self.is_in_a_save(state));
        if is_needed {
            self.autosave(world, voice).map_err(|problem| {
                Problem::new(format!(
                    "the game in progress stays, since it is not saved ({problem}); 'save PATH' first"
                ))
            })?;
        }
        Ok(is_needed)
    }

    /// The saves on the way out: to `slot` if one is given, and the autosave.
    pub(super) fn close(&mut self, slot: Option<&Slot>, world: &World, voice: &mut Voice) {
        if let Some(slot) = slot {
            match self.save(slot, Overwrite::SameName, world, voice) {
                Err(problem) => voice.fail(Status::Failed, problem),
                Ok(()) if voice.check_heard() => {}
                Ok(()) => voice.warn(&slot.problem(format_args!(
                    "the output was closed early; saved as it stood: {}",
                    world.status()
                ))),
            }
        }
        let is_resumable = |identity: &Identity, state| identity.resumable_state == Some(state);
        if self.needs_autosave(world.games(), is_resumable)
            && let Err(problem) = self.autosave(world, voice)
        {
            voice.fail(Status::Failed, problem);
            if let Some(spare) = self.storage.spare_slot()
                && self.save(&spare, Overwrite::SameName, world, voice).is_ok()
            {
                voice.warn(&spare.problem("the game was saved here instead"));
            }
        }
    }

    /// The autosaves that hold some other game than those in progress, by name.
    pub(super) fn autosaves_with_other_games(&self) -> Vec<(String, Contents)> {
        autosave::with_other_games(self.covered_by(&[]), self.storage, self.registry)
    }

    pub(super) fn identity(&mut self, name: GameName) -> &mut Identity {
        self.identities.entry(name).or_default()
    }

    /// Whether one of `games` has been played, and `is_safe` is false for its present state.
    fn needs_autosave<'w>(
        &self,
        games: impl IntoIterator<Item = &'w InPlay>,
        is_safe: impl Fn(&Identity, Fingerprint) -> bool,
    ) -> bool {
        let is_at_risk = |game: &InPlay| {
            let identity = self.identities.get(&game.name).cloned().unwrap_or_default();
            // A game without a fingerprint cannot be saved, and the attempt will say why.
            Fingerprint::of(game)
                .is_none_or(|now| identity.is_played(now) && !is_safe(&identity, now))
        };
        self.is_autosaving && games.into_iter().any(is_at_risk)
    }

    /// Whether a recent autosave, or a save that this session has used, holds a game in `state`.
    /// The files are read again, since they may have been replaced or deleted.
    fn is_in_a_save(&self, state: Fingerprint) -> bool {
        let autosaves = autosave::recent_names(self.storage);
        let autosaves = autosaves.iter().map(|name| Slot::named(self.storage.folder(), name));
        let slots = self.own.iter().map(Slot::at).chain(autosaves);
        let contents =
            slots.filter_map(|slot| autosave::contents(&slot, self.storage, self.registry));
        contents.flat_map(|contents| contents.games).any(|game| game.state == state)
    }

    /// The states that a save of the games in their present `states` makes redundant.
    fn covered_by(&self, states: &[(GameName, Fingerprint)]) -> BTreeSet<Fingerprint> {
        let earlier = self.identities.values().flat_map(|identity| &identity.saved_states);
        earlier.chain(states.iter().map(|(_, state)| state)).copied().collect()
    }

    fn autosave(&mut self, world: &World, voice: &mut Voice) -> Result<(), Problem> {
        let (registry, states) = (self.registry, states_of(world));
        let (slots, covered) = (autosave::slots(self.storage), self.covered_by(&states));
        let [newest, .., oldest] = &slots;
        let mut earlier = covered.clone();
        earlier.retain(|old| states.iter().all(|(_, present)| old != present));
        let kept = self.storage.push(
            &slots,
            &|out| save::write_autosave(world, earlier.clone(), registry, buffered(out)),
            &|storage| autosave::reason_to_keep_oldest(covered.clone(), storage, registry),
        );
        let kept = kept.map_err(|error| newest.unwritable(&error))?;
        voice.trace(Pattern::Memento, || {
            mementos::file::<Self>("autosave", newest, "captured", world)
        });
        self.note_resumable(states);

        let way_back = self.storage.way_back();
        voice.say(format_args!("Autosaved to {}; {way_back}.", newest.path.display()));
        if let Some((name, contents)) = self.autosaves_with_other_games().first() {
            voice.say(format_args!("'load {name}' has {contents}."));
        }
        if let Some(kept) = kept {
            voice.say(format_args!("{}: {kept}.", oldest.path.display()));
        }
        Ok(())
    }

    fn note_resumable(&mut self, states: Vec<(GameName, Fingerprint)>) {
        for (name, state) in states {
            let identity = self.identity(name);
            identity.saved_states.insert(state);
            identity.resumable_state = Some(state);
        }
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

fn states_of(world: &World) -> Vec<(GameName, Fingerprint)> {
    world.games().filter_map(|game| Some((game.name, Fingerprint::of(game)?))).collect()
}

fn buffered(out: &mut dyn Write) -> impl Write {
    BufWriter::with_capacity(1 << 16, out)
}
