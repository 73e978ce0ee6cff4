//! Saves and loads the world, and makes sure that doing so never loses another game.

pub(crate) mod autosave;
mod best_scores;
mod identity;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tiltyard_patterns::engine::save::{self, Fingerprint, GameSummary, SaveContents};
use tiltyard_patterns::engine::{GameInstance, GameName, World};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Pattern, Problem, text};

use crate::host::{SaveLocation, Storage, check_windows_name};
use crate::output::{ExitStatus, Output};
use crate::xray::memento;

pub(crate) use self::best_scores::BestScores;
pub(crate) use self::identity::Identities;
pub use self::identity::Identity;

/// Any further unknown keys in a save are only counted.
const MAX_UNKNOWN_KEYS: usize = 10;

/// A world that has been read and validated, but has not yet replaced the current one.
pub struct LoadedSave {
    pub world: World,
    pub(crate) location: SaveLocation,
    /// The paths of the keys in the file that were not recognised.
    unknown_keys: Vec<String>,
    json: Vec<u8>,
}

/// Which games in an old save the new one may replace.
#[derive(Clone, Copy)]
pub(crate) enum Overwrite {
    /// The user named the save, so a game replaces any other game of its name.
    SameName,
    /// A game replaces only its own earlier states.
    SameGame,
}

/// Tracks which games have been saved, and where.
pub struct Saves<'a> {
    pub(crate) storage: &'a mut dyn Storage,
    pub(crate) registry: &'a Registry,
    /// The location that `save` and `load` use when no name is given.
    latest: Option<SaveLocation>,
    /// The saves that this session has loaded or written.
    used_paths: BTreeSet<PathBuf>,
    pub(crate) identities: Identities,
    /// Whether the player can type `save`. If not, identities are not tracked, which saves time.
    pub(crate) is_interactive: bool,
    /// True only if a person is playing.
    pub(crate) is_autosaving: bool,
}

impl<'a> Saves<'a> {
    pub fn new(storage: &'a mut dyn Storage, registry: &'a Registry) -> Self {
        Self {
            storage,
            registry,
            latest: None,
            used_paths: BTreeSet::new(),
            identities: Identities::new(),
            is_interactive: false,
            is_autosaving: false,
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        self.storage
    }

    pub fn location(&self, name: &Path) -> Result<SaveLocation, Problem> {
        let typed = name.to_string_lossy();
        if typed.contains(text::is_control) {
            let name = text::quoted(&typed);
            return Err(Problem::new(format!("the name {name} has a control character")));
        }
        if typed.contains(std::path::is_separator) || typed.strip_suffix(".json").is_some() {
            return Ok(SaveLocation::at(self.storage.expand(name)));
        }
        if cfg!(windows) {
            check_windows_name(&typed)?;
        }
        Ok(SaveLocation::named(self.storage.folder(), &typed))
    }

    /// Returns the location for the text after `save` or `load`, which may be empty.
    pub(crate) fn location_or_latest(&self, typed: &str) -> Result<SaveLocation, Problem> {
        match (typed, &self.latest) {
            ("", Some(latest)) => Ok(latest.clone()),
            ("", None) => self.location("quicksave".as_ref()),
            _ => self.location(typed.as_ref()),
        }
    }

    pub fn read(&self, location: SaveLocation) -> Result<LoadedSave, Problem> {
        let load_error = |cause: String| location.problem(format_args!("cannot load: {cause}"));
        let json = self.storage.read(&location);
        let json = json.map_err(|error| load_error(self.describe_read_error(&location, &error)))?;
        let read = save::read(&json, self.registry);
        let (world, unknown_keys) = read.map_err(|error| load_error(error.to_string()))?;
        Ok(LoadedSave { world, location, unknown_keys, json })
    }

    pub(crate) fn save(
        &mut self,
        location: &SaveLocation,
        overwrite: Overwrite,
        world: &World,
        output: &mut Output,
    ) -> Result<(), Problem> {
        if world.active().is_none() && self.storage.holds_save(location) {
            return Err(location.problem("no game is in progress, so the save was not replaced"));
        }
        // After a failure or an early stop, the world may lack something that it should contain.
        let was_cut_short = !output.check_observers() || output.has_failed();
        let may_be_incomplete = was_cut_short && !self.used_paths.contains(&location.path);
        let states = if self.is_interactive { states_of(world) } else { Vec::new() };
        let covered = self.covered_by(&states);
        let is_redundant = |old: &GameSummary| match overwrite {
            Overwrite::SameName => !may_be_incomplete && world.get(old.name).is_some(),
            Overwrite::SameGame => covered.contains(&old.state),
        };
        let kept = self.storage.write(
            location,
            &|out| save::write(world, self.registry, buffered(out)),
            &|old| autosave::reason_to_keep(old, self.registry, is_redundant),
        );
        if let Some(kept) = kept.map_err(|error| location.write_error(&error))? {
            output.warn(&location.problem(kept));
        }
        output.trace(Pattern::Memento, || memento::file("save", &location.path, "captured", world));
        self.used_paths.insert(location.path.clone());
        self.latest = Some(location.clone());
        for (name, state) in states {
            self.identity(name).saved_states.insert(state);
        }
        Ok(())
    }

    /// Implements `load`. It fails if the save is invalid, or if the `current` world needs an
    /// autosave and that cannot be written.
    pub(crate) fn load(
        &mut self,
        location: SaveLocation,
        current: &World,
        output: &mut Output,
    ) -> Result<World, Problem> {
        let loaded = self.read(location)?;
        let has_moved = self.autosave_before_replacing(current.games(), current, output)?
            && autosave::locations(self.storage).iter().any(|old| old.path == loaded.location.path);
        let (path, status) = (loaded.location.path.display(), loaded.world.status());
        output.say(format_args!("Loaded {path}: {status}"));
        let world = self.adopt(loaded, output);
        if has_moved {
            // The autosaves have moved, so that name and `continue` now refer to another world.
            self.latest = None;
            self.identities.values_mut().for_each(|identity| identity.resumable_state = None);
        }
        Ok(world)
    }

    /// Implements `continue`. A later `save` with no name goes to a file that autosaves never move.
    pub(crate) fn load_autosave(
        &mut self,
        location: SaveLocation,
        output: &mut Output,
    ) -> Result<World, Problem> {
        let world = self.load(location, &World::default(), output).map_err(|problem| {
            Problem::new(format!("{problem}; 'saves' lists the older autosaves"))
        })?;
        self.latest = None;
        Ok(world)
    }

    /// Records that a loaded world is now the current one, and returns it.
    pub(crate) fn adopt(
        &mut self,
        LoadedSave { world, location, unknown_keys, json }: LoadedSave,
        output: &mut Output,
    ) -> World {
        output
            .trace(Pattern::Memento, || memento::file("read", &location.path, "restored", &world));
        for key in unknown_keys.iter().take(MAX_UNKNOWN_KEYS) {
            output.warn(&location.problem(format!("{key}: this key is unknown, and is ignored")));
        }
        if let Some(rest @ 1..) = unknown_keys.len().checked_sub(MAX_UNKNOWN_KEYS) {
            output.warn(&location.problem(format!("{} ignored", text::counted(rest, "more key"))));
        }
        let unused = save::unused_plugins(&world, self.registry);
        if !unused.is_empty() {
            let plugins = unused.into_iter().collect::<Vec<_>>().join(", ");
            output.warn(&Problem::new(format!(
                "a saved game keeps its content, so these plugins apply only to new games: {plugins}"
            )));
        }
        self.used_paths.insert(location.path.clone());
        self.latest = Some(location);
        self.identities.clear();
        if self.is_interactive {
            // If the file has been reformatted, its fingerprints differ from those of the games.
            for game in save::summarise(&json, self.registry).unwrap_or_default().games {
                self.identity(game.name).saved_states.insert(game.state);
            }
        }
        if self.is_autosaving {
            self.mark_resumable(states_of(&world));
        }
        world
    }

    /// Call this before the `replaced` games of `world` are dropped. If one has been played and
    /// is in no save, this writes an autosave and returns true.
    pub(crate) fn autosave_before_replacing<'w>(
        &mut self,
        replaced: impl IntoIterator<Item = &'w GameInstance>,
        world: &World,
        output: &mut Output,
    ) -> Result<bool, Problem> {
        let is_needed = self.needs_autosave(replaced, |_, state| self.is_in_a_save(state));
        if is_needed {
            self.autosave(world, output).map_err(|problem| {
                Problem::new(format!(
                    "the game in progress was not replaced, because it is not saved ({problem}); 'save PATH' first"
                ))
            })?;
        }
        Ok(is_needed)
    }

    /// Writes the final saves of a session: to `location` if there is one, and the autosave.
    pub(crate) fn close(
        &mut self,
        location: Option<&SaveLocation>,
        world: &World,
        output: &mut Output,
    ) {
        if let Some(location) = location {
            match self.save(location, Overwrite::SameName, world, output) {
                Err(problem) => output.fail(ExitStatus::Failed, problem),
                Ok(()) if output.check_observers() => {}
                Ok(()) => output.warn(&location.problem(format_args!(
                    "the output was closed early; saved in this state: {}",
                    world.status()
                ))),
            }
        }
        let is_resumable = |identity: &Identity, state| identity.resumable_state == Some(state);
        if self.needs_autosave(world.games(), is_resumable)
            && let Err(problem) = self.autosave(world, output)
        {
            output.fail(ExitStatus::Failed, problem);
            if let Some(fallback) = self.storage.fallback_location()
                && self.save(&fallback, Overwrite::SameName, world, output).is_ok()
            {
                output.warn(&fallback.problem("the game was saved here instead"));
            }
        }
    }

    /// Returns the name and contents of each autosave that holds a game that is not in progress.
    pub(crate) fn autosaves_with_other_games(&self) -> Vec<(String, SaveContents)> {
        autosave::with_other_games(self.covered_by(&[]), self.storage, self.registry)
    }

    pub(crate) fn identity(&mut self, name: GameName) -> &mut Identity {
        self.identities.entry(name).or_default()
    }

    /// Returns whether any of `games` has been played, and its state fails the `is_safe` test.
    fn needs_autosave<'w>(
        &self,
        games: impl IntoIterator<Item = &'w GameInstance>,
        is_safe: impl Fn(&Identity, Fingerprint) -> bool,
    ) -> bool {
        let is_at_risk = |game: &GameInstance| {
            let identity = self.identities.get(&game.name).cloned().unwrap_or_default();
            // A game without a fingerprint cannot be saved, and trying to will report the reason.
            Fingerprint::of(game)
                .is_none_or(|now| identity.is_played(now) && !is_safe(&identity, now))
        };
        self.is_autosaving && games.into_iter().any(is_at_risk)
    }

    /// Returns whether a recent autosave, or a save that this session has used, holds a game in
    /// `state`. The files are read again, because they may have been replaced or deleted.
    fn is_in_a_save(&self, state: Fingerprint) -> bool {
        let mut locations: Vec<_> = self.used_paths.iter().map(SaveLocation::at).collect();
        for name in autosave::recent_names(self.storage) {
            locations.push(SaveLocation::named(self.storage.folder(), &name));
        }
        let contents = |location| autosave::contents(location, self.storage, self.registry);
        let mut games = locations.iter().filter_map(contents).flat_map(|save| save.games);
        games.any(|game| game.state == state)
    }

    /// Returns the states that become redundant when the games are saved in their current `states`.
    fn covered_by(&self, states: &[(GameName, Fingerprint)]) -> BTreeSet<Fingerprint> {
        let earlier = self.identities.values().flat_map(|identity| &identity.saved_states);
        earlier.chain(states.iter().map(|(_, state)| state)).copied().collect()
    }

    fn autosave(&mut self, world: &World, output: &mut Output) -> Result<(), Problem> {
        let (registry, states) = (self.registry, states_of(world));
        let (locations, covered) = (autosave::locations(self.storage), self.covered_by(&states));
        let [newest, .., oldest] = &locations;
        let mut earlier = covered.clone();
        earlier.retain(|old| states.iter().all(|(_, current)| old != current));
        let kept = self.storage.rotate(
            &locations,
            &|out| save::write_autosave(world, earlier.clone(), registry, buffered(out)),
            &|storage| autosave::reason_to_keep_oldest(covered.clone(), storage, registry),
        );
        let kept = kept.map_err(|error| newest.write_error(&error))?;
        output
            .trace(Pattern::Memento, || memento::file("autosave", &newest.path, "captured", world));
        self.mark_resumable(states);

        if let Some(message) = self.storage.autosave_message() {
            output.say(message);
            return Ok(());
        }
        let path = newest.path.display();
        output.say(format_args!("Autosaved to {path}; 'continue' at the main menu resumes it."));
        if let Some((name, contents)) = self.autosaves_with_other_games().first() {
            output.say(format_args!("'load {name}' has {contents}."));
        }
        if let Some(kept) = kept {
            output.say(format_args!("{}: {kept}.", oldest.path.display()));
        }
        Ok(())
    }

    fn mark_resumable(&mut self, states: Vec<(GameName, Fingerprint)>) {
        for (name, state) in states {
            let identity = self.identity(name);
            identity.saved_states.insert(state);
            identity.resumable_state = Some(state);
        }
    }

    fn describe_read_error(&self, location: &SaveLocation, error: &io::Error) -> String {
        if error.kind() != ErrorKind::NotFound {
            return error.to_string();
        }
        let (name, names) = (location.path.file_stem().unwrap_or_default(), self.storage.names());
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
