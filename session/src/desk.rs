//! The desk: all that the modes work with, and the few things that each of them does there.

use tiltyard_patterns::engine::{GameKind, GameName, InPlay, Run, Stage, Values, World};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};
use tiltyard_patterns::{Context, Game, Next, Problem, Problems};

use super::act::Act;
use super::figures::Figures;
use super::host::Host;
use super::identity::Identity;
use super::journal::Journal;
use super::preferences::Preferences;
use super::records::Records;
use super::recovery::Recorder;
use super::saves::Saves;
use super::slot::Slot;
use super::story::{Moment, Story};
use super::timelines::Timelines;
use super::voice::Voice;

pub struct Desk<'a> {
    pub(super) registry: &'a Registry,
    pub(super) host: &'a dyn Host,
    pub(super) voice: &'a mut Voice,
    pub(super) saves: Saves<'a>,
    pub(super) preferences: Preferences,
    pub(super) world: World,
    pub(super) timelines: Timelines,
    /// The cycles that have been run to their end, in any game.
    cycles: u64,
    starts: u64,
    loads: u64,
    /// Present if the game is to be saved even after a plugin fails.
    pub(super) recorder: Option<Recorder>,
    records: Records,
    /// The type of the mode that has the present line, for the x-ray.
    pub(super) line_holder: &'static str,
}

impl<'a> Desk<'a> {
    /// A desk with no game on it.
    pub fn new(
        registry: &'a Registry,
        host: &'a dyn Host,
        voice: &'a mut Voice,
        saves: Saves<'a>,
        preferences: Preferences,
    ) -> Self {
        let (world, timelines) = (World::default(), Timelines::new());
        Self {
            registry,
            host,
            voice,
            saves,
            preferences,
            world,
            timelines,
            cycles: 0,
            starts: 0,
            loads: 0,
            recorder: None,
            records: Records::default(),
            line_holder: "",
        }
    }

    /// Starts a new game. Any other of its name is replaced, once it is safely saved.
    pub(super) fn start(&mut self, kind: &GameKind, values: &Values) -> Result<(), Problems> {
        let name = InPlay::check(kind, values, self.registry)?;
        self.saves.autosave_before_replacing(self.world.get(name), &self.world, self.voice)?;
        self.start_over(kind, values)?;
        *self.saves.identity(name) = Identity::of_new_game();
        self.set_restore_point();
        Ok(())
    }

    /// Takes a game back to its start. It keeps its identity.
    pub(super) fn start_over(&mut self, kind: &GameKind, values: &Values) -> Result<(), Problems> {
        let game = InPlay::start(kind, values, self.registry, &mut self.voice.stage)?;
        self.voice.in_journal(Journal::mark_act);
        self.timelines.begin(game.name, Some(Story::new(kind.clone(), values.clone())));
        self.world.insert(game);
        self.starts += 1;
        self.tell_figures(0);
        Ok(())
    }

    pub(super) fn load(&mut self, slot: Slot) -> Result<(), Problem> {
        let world = self.saves.load(slot, &self.world, self.voice)?;
        self.replace_world(world);
        Ok(())
    }

    pub(super) fn replace_world(&mut self, world: World) {
        self.timelines.forget_all();
        self.world = world;
        self.loads += 1;
    }

    /// Changes the active game. Every change comes through here, so the timeline misses none.
    #[inline]
    pub(super) fn act(&mut self, act: Act<'_>) -> Result<Next, Problems> {
        if self.saves.is_autosaving && !matches!(act, Act::Feed(..)) {
            let game = self.world.playing()?;
            if self.saves.identity(game.name).before_move(game) {
                self.set_restore_point();
            }
        }
        let game = self.world.playing_mut()?;
        let result = self.timelines.perform(&act, game, self.voice, self.host);
        if self.recorder.as_ref().is_some_and(|recorder| recorder.record(act, self.host)) {
            self.set_restore_point();
        }
        result
    }

    /// Call this after any change to the world that is not an [`act`](Self::act).
    pub(super) fn set_restore_point(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.set_restore_point(&self.world, &self.saves, self.registry, self.host);
        }
    }

    /// The commands in `line`, if the active game can parse a line without running it.
    pub(super) fn commands_in(&self, line: &str) -> Option<Result<Vec<String>, Problem>> {
        let InPlay { game, content, .. } = self.world.active()?;
        Some(
            game.abilities().file_grammar?.commands_in(line, &mut Stage::unseen().context(content)),
        )
    }

    /// Refuses a line that came from a file in the wrong encoding, unless only a comment is garbled.
    #[inline]
    pub(super) fn check_encoding(&self, line: &str) -> Result<(), Problem> {
        let are_intact = |commands: Vec<String>| !commands.iter().any(|it| is_garbled(it));
        if is_garbled(line) && !self.commands_in(line).is_some_and(|it| it.is_ok_and(are_intact)) {
            return Err(Problem::new(NOT_UTF_8));
        }
        Ok(())
    }

    /// Runs the next cycle of `run`, if one is due. Says whether it was.
    pub(super) fn step(&mut self, run: &mut Run) -> bool {
        let is_due = self.world.active().is_some_and(|active| run.next_cycle(&*active.game));
        if is_due {
            // A step is never refused.
            _ = self.act(Act::Step);
            self.cycles += 1;
            self.tell_figures(self.cycles);
        }
        is_due
    }

    /// `cycles` stands in for the timeline's count where none is kept, and so nothing is rewound.
    fn tell_figures(&mut self, cycles: u64) {
        let Some(active) = self.world.active().filter(|it| it.kind.is_stepped) else { return };
        let timelines = &self.timelines;
        self.voice.stage.bus.emit(|| Figures {
            game: &*active.game,
            seed: timelines.seed(active),
            cycle: if timelines.are_kept { timelines.now(active) } else { cycles },
        });
    }

    /// Gives the active game the player's best scores, and takes its new ones.
    pub(super) fn exchange_bests(&mut self) {
        if let Some(active) = self.world.active_mut() {
            self.records.exchange(&mut *active.game, self.saves.storage_mut(), self.voice);
        }
    }

    /// Lets the active game tell something, which changes nothing.
    pub(super) fn tell(&mut self, tell: impl FnOnce(&dyn Game, &mut Context<'_>)) {
        if let Some(active) = self.world.active_mut() {
            active.with(&mut self.voice.stage, |game, cx| tell(game, cx));
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn identity(&self, name: GameName) -> Option<&Identity> {
        self.saves.identities.get(&name)
    }

    /// How often a game has been started.
    pub fn starts(&self) -> u64 {
        self.starts
    }

    /// How often a world has been loaded.
    pub fn loads(&self) -> u64 {
        self.loads
    }

    /// All that has led to `game` as it stands, if that is known.
    pub fn story(&self, game: &InPlay) -> Option<Story> {
        self.timelines.story(game)
    }

    /// Whether `game` came from a save, so that its moments are counted from then.
    pub fn is_loaded(&self, game: &InPlay) -> bool {
        self.timelines.seed(game).is_none()
    }

    /// Where in its story `game` stands.
    pub fn moment(&self, game: &InPlay) -> Moment {
        self.timelines.moment(game)
    }

    /// The earliest cycle of its story to which `game` can be rewound.
    pub fn earliest(&self, game: &InPlay) -> Cycle {
        let start = self.timelines.earliest(game).unwrap_or_else(|_| self.timelines.now(game));
        self.timelines.offset(game).cycle + start
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.active().is_none_or(|active| active.game.is_over())
    }

    pub(super) fn is_finished(&self, run: &Run) -> bool {
        self.world.active().is_none_or(|active| run.is_finished(&*active.game))
    }
}
