//! State shared by all modes.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{
    CycleCounter, Environment, GameInstance, GameKind, GameName, SettingValues, World,
};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};
use tiltyard_patterns::{Context, Game, Next, Problem, Problems};

use super::xray;
use crate::commands;
use crate::history::recovery::RecoveryWriter;
use crate::history::{Action, Moment, Playthrough, Recording, Recordings};
use crate::host::{Host, Preferences, SaveLocation};
use crate::output::Output;
use crate::output::events::Figures;
use crate::saves::{BestScores, Identity, Saves};
use crate::xray::CallLog;

/// The games in progress, their saves and recordings, and the services that the host provides.
pub struct SharedState<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) host: &'a dyn Host,
    pub(crate) output: &'a mut Output,
    pub(crate) saves: Saves<'a>,
    pub(crate) preferences: Preferences,
    pub(crate) world: World,
    pub(crate) recordings: Recordings,
    /// Present if the game must be saved even after a plugin fails.
    pub(crate) recovery: Option<RecoveryWriter>,
    /// The type of the mode that is handling the current line, for the x-ray.
    pub(crate) mode_type: &'static str,
    best_scores: BestScores,
    /// The number of cycles completed in this session, in all games.
    cycle_count: u64,
    /// See [`Self::edition`].
    pub(crate) editions: BTreeMap<GameName, u64>,
    latest_edition: u64,
}

impl<'a> SharedState<'a> {
    /// Creates the state of a session with no game in progress.
    pub fn new(
        registry: &'a Registry,
        host: &'a dyn Host,
        output: &'a mut Output,
        saves: Saves<'a>,
        preferences: Preferences,
    ) -> Self {
        Self {
            registry,
            host,
            output,
            saves,
            preferences,
            world: World::default(),
            recordings: Recordings::default(),
            recovery: None,
            mode_type: "",
            best_scores: BestScores::default(),
            cycle_count: 0,
            editions: BTreeMap::new(),
            latest_edition: 0,
        }
    }

    /// Starts a new game. A game of the same name is autosaved if necessary, and then replaced.
    pub(crate) fn start(
        &mut self,
        kind: &GameKind,
        values: &SettingValues,
    ) -> Result<(), Problems> {
        let name = GameInstance::check(kind, values, self.registry)?;
        self.saves.autosave_before_replacing(self.world.get(name), &self.world, self.output)?;
        self.restart(kind, values)?;
        *self.saves.identity(name) = Identity::of_new_game();
        self.set_restore_point();
        Ok(())
    }

    /// Starts a game again from the beginning. It keeps its [`Identity`].
    pub(crate) fn restart(
        &mut self,
        kind: &GameKind,
        values: &SettingValues,
    ) -> Result<(), Problems> {
        let game = GameInstance::start(kind, values, self.registry, &mut self.output.env)?;
        self.output.with_call_log(CallLog::mark_action);
        let start = Playthrough::new(kind.clone(), values.clone());
        self.recordings.insert(game.name, Recording::new(Some(start)));
        self.latest_edition += 1;
        self.editions.insert(game.name, self.latest_edition);
        self.world.insert(game);
        self.emit_figures(0);
        Ok(())
    }

    pub(crate) fn load(&mut self, location: SaveLocation) -> Result<(), Problem> {
        let world = self.saves.load(location, &self.world, self.output)?;
        self.replace_world(world);
        Ok(())
    }

    pub(crate) fn replace_world(&mut self, world: World) {
        self.recordings.clear();
        self.latest_edition += 1;
        self.editions = world.games().map(|game| (game.name, self.latest_edition)).collect();
        self.world = world;
    }

    /// Applies `action` to the active game, and records it.
    #[inline]
    pub(crate) fn perform(&mut self, action: Action<'_>) -> Result<Next, Problems> {
        self.record(action, Action::apply)
    }

    /// Calls `play` with the active game, traces that call, and records that the game played
    /// `line`. `play` must pass exactly that line to [`Game::play`], or replays will differ.
    #[track_caller]
    pub(crate) fn play_and_record(
        &mut self,
        line: &str,
        play: impl FnOnce(&mut dyn Game, &mut Context<'_>) -> Result<Next, Problems>,
    ) -> Result<Next, Problems> {
        let call = xray::begin_play(line, self);
        let result =
            self.record(Action::Play(line.into()), |_, game, env| game.with_context(env, play));
        xray::end_play(call, &result, self);
        result
    }

    /// Every change to the active game goes through this method, so its recording is complete.
    fn record<'line>(
        &mut self,
        action: Action<'line>,
        apply: impl FnOnce(
            &Action<'line>,
            &mut GameInstance,
            &mut Environment,
        ) -> Result<Next, Problems>,
    ) -> Result<Next, Problems> {
        if self.saves.is_autosaving && !matches!(action, Action::Feed(..)) {
            let game = self.world.require_active()?;
            if self.saves.identity(game.name).before_move(game) {
                self.set_restore_point();
            }
        }
        let game = self.world.require_active_mut()?;
        let result = if self.recordings.is_enabled {
            let recording = self.recordings.get_mut(game.name);
            recording.prepare_for_action(game, self.output, self.host);
            recording
                .record(&action, game, self.host, |game| apply(&action, game, &mut self.output.env))
        } else {
            apply(&action, game, &mut self.output.env)
        };
        if self.recovery.as_ref().is_some_and(|writer| writer.record(action, self.host)) {
            self.set_restore_point();
        }
        result
    }

    /// Call this after any change to the world that is not an [`Action`].
    pub(crate) fn set_restore_point(&mut self) {
        if let Some(writer) = &mut self.recovery {
            writer.set_restore_point(&self.world, &self.saves, self.host);
        }
    }

    /// Rejects a line from a file with the wrong encoding, unless only a comment is affected.
    #[inline]
    pub(crate) fn check_encoding(&self, line: &str) -> Result<(), Problem> {
        if !is_garbled(line) {
            return Ok(());
        }
        match commands::parse_file_line(line, &self.world) {
            Some(parsed) if !parsed.iter().any(|command| is_garbled(command)) => Ok(()),
            _ => Err(Problem::new(NOT_UTF_8)),
        }
    }

    /// Runs the next cycle of `run`. Returns false if the run was already finished.
    pub(crate) fn step(&mut self, run: &mut CycleCounter) -> bool {
        let is_due = self.world.active().is_some_and(|active| run.next_cycle(&*active.game));
        if is_due {
            // A step cannot fail.
            _ = self.perform(Action::Step);
            self.cycle_count += 1;
            self.emit_figures(self.cycle_count);
        }
        is_due
    }

    /// `cycles` is used if recording is disabled. Nothing can be rewound then, so it is correct.
    fn emit_figures(&mut self, cycles: u64) {
        let Some(active) = self.world.active().filter(|game| game.kind.is_stepped) else { return };
        let recordings = &self.recordings;
        self.output.env.bus.emit(|| Figures {
            game: &*active.game,
            seed: recordings.get(active).seed(),
            cycle: if recordings.is_enabled { recordings.get(active).cycle() } else { cycles },
        });
    }

    /// Copies the player's best scores to the active game, and stores any new ones.
    pub(crate) fn sync_best_scores(&mut self) {
        if let Some(active) = self.world.active_mut() {
            self.best_scores.sync(&mut *active.game, self.saves.storage, self.output);
        }
    }

    /// Reads the best scores again, and copies them to every game.
    pub(crate) fn reload_best_scores(&mut self) {
        self.best_scores = BestScores::default();
        for game in self.world.games_mut() {
            self.best_scores.sync(&mut *game.game, self.saves.storage, self.output);
        }
    }

    /// Calls `emit` with the active game, if there is one. It can emit events but change nothing.
    pub(crate) fn with_game(&mut self, emit: impl FnOnce(&dyn Game, &mut Context<'_>)) {
        if let Some(active) = self.world.active_mut() {
            active.with_context(&mut self.output.env, |game, cx| emit(game, cx));
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn identity(&self, name: GameName) -> Option<&Identity> {
        self.saves.identities.get(&name)
    }

    /// Returns a number that grows whenever `game` is started or loaded, so that a host can tell
    /// successive games with the same name apart. It is 0 for a game that the host restored.
    pub fn edition(&self, game: &GameInstance) -> u64 {
        self.editions.get(&game.name).copied().unwrap_or(0)
    }

    /// Returns everything that led to the current state of `game`, if that is known.
    pub fn playthrough(&self, game: &GameInstance) -> Option<Playthrough> {
        self.recordings.get(game).playthrough()
    }

    /// Returns whether `game` came from a save. If so, its moments are counted from the load.
    pub fn is_loaded(&self, game: &GameInstance) -> bool {
        self.recordings.get(game).seed().is_none()
    }

    pub fn moment(&self, game: &GameInstance) -> Moment {
        self.recordings.get(game).moment()
    }

    /// Returns the earliest cycle of its playthrough to which `game` can be rewound.
    pub fn earliest_cycle(&self, game: &GameInstance) -> Cycle {
        let recording = self.recordings.get(game);
        recording.offset().cycle + recording.earliest_cycle().unwrap_or(recording.cycle())
    }

    /// Returns whether the active game has its own command called `word`.
    pub(crate) fn game_declares(&self, word: &str) -> bool {
        let game = self.world.active();
        game.is_some_and(|game| commands::is_declared_by_game(word, game, self.registry))
    }

    pub(crate) fn is_game_over(&self) -> bool {
        self.world.active().is_none_or(|active| active.game.is_over())
    }

    pub(crate) fn is_finished(&self, run: &CycleCounter) -> bool {
        self.world.active().is_none_or(|active| run.is_finished(&*active.game))
    }
}
