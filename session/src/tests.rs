//! Tests of the session on an in-memory host, with no terminal, files or real clock.

mod adapter;
mod calls;
mod chain;
mod endings;
mod latest_action;
mod modes;
mod playthroughs;
mod rewinding;
mod saving;

use tiltyard_games::{Ants, Knight, Warriors};
use tiltyard_patterns::engine::{GameKind, SettingValues, build_registry, save};
use tiltyard_patterns::memento::Timeline;
use tiltyard_patterns::observer::{Record, Recorder};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Bus, Plugin, Registrar, Seed};

use super::commands::{PROMPT_WORDS, reserve_names};
use super::history::{Moment, PastEvent, link, recovery};
use super::host::DisplayOptions;
use super::host::memory::{FakeHost, MemoryStorage, NoDisplays};
use super::lessons::Part;
use super::saves::Saves;
use super::{
    AfterLaunch, ExitStatus, FileInput, HostRequest, Input, Launch, Lesson, Output, Preferences,
    Progress, ScreenState, Session, SharedState, Startup, Wait, host, xray,
};

/// Starts a farm on which no hill can win.
const ENDLESS: &str = "ants --size 9x9 --raid-odds 0 --kill-odds 0";

struct Reserved;

impl Plugin for Reserved {
    fn name(&self) -> &'static str {
        "tiltyard"
    }

    fn register(&self, registrar: &mut Registrar) {
        reserve_names(registrar);
        let page = "# Builder\n[the stepper](../learning/xray.md)\n```console\n$ tiltyard explain builder\n```";
        registrar.add(Lesson::new("builder", page).built_in(Part::Full, 0));
        registrar.add(Lesson::new("flyweight", "# Flyweight\n"));
    }
}

/// Owns everything that a session borrows.
struct Fixture {
    registry: Registry,
    host: FakeHost,
    storage: MemoryStorage,
    output: Output,
    events: Recorder,
    preferences: Preferences,
}

impl Fixture {
    fn new() -> Self {
        Self::of(&[&Reserved, &Ants, &Knight, &Warriors])
    }

    fn with(plugin: &dyn Plugin) -> Self {
        Self::of(&[&Reserved, &Ants, &Knight, &Warriors, plugin])
    }

    fn of(plugins: &[&dyn Plugin]) -> Self {
        static GAMES: [&tiltyard_patterns::trace::EmbeddedSource; 1] = [&tiltyard_games::SOURCE];
        let registry = build_registry(plugins).unwrap();
        let mut bus = Bus::new();
        let events = Recorder::attach(&mut bus);
        let output = Output::new(
            bus,
            xray::sources(&GAMES, &registry, |_| Vec::new()),
            Box::new(NoDisplays),
            DisplayOptions::default(),
            true,
        );
        let (host, storage) = Default::default();
        let preferences = Preferences { show_every: None, ..Preferences::default() };
        Self { registry, host, storage, output, events, preferences }
    }

    fn open(&mut self, startup: Startup) -> Player<'_> {
        let Self { registry, host, storage, output, events, preferences } = self;
        let shared = SharedState::new(
            registry,
            host,
            output,
            Saves::new(storage, registry),
            preferences.clone(),
        );
        Player {
            session: Session::open(
                shared,
                None,
                startup,
                None,
                Some(recovery::Recovery::default()),
            ),
            registry,
            events,
        }
    }

    /// Opens a session at the main menu, and types `lines`.
    fn after(&mut self, lines: &[&str]) -> Player<'_> {
        let mut player = self.open(Startup::Menu);
        assert_eq!(player.type_lines(lines).errors(), [""; 0]);
        player
    }

    fn launch(&mut self, game: &str, file: Option<&str>, after_launch: AfterLaunch) -> Player<'_> {
        let kind = GameKind::all(&self.registry).find(|kind| kind.name == game).unwrap().clone();
        let values = SettingValues { seed: Seed::new(7), ..SettingValues::default() };
        let launch = Launch {
            kind,
            values,
            resumed: None,
            file: file.map(Into::into),
            submission: None,
            after_launch,
        };
        self.open(Startup::Game(Box::new(launch)))
    }
}

struct Player<'a> {
    session: Session<'a>,
    registry: &'a Registry,
    events: &'a Recorder,
}

impl Player<'_> {
    /// Sends one input, and returns the events that were emitted since the last call.
    fn send(&mut self, input: Input<'_>) -> Emitted {
        self.session.handle_input(input);
        Emitted(self.events.take())
    }

    /// Types each line, and sends ticks until its task is done.
    fn type_lines(&mut self, lines: &[&str]) -> Emitted {
        for line in lines {
            self.session.handle_input(Input::Line(line));
            self.finish_ticks();
        }
        Emitted(self.events.take())
    }

    fn finish_ticks(&mut self) {
        while let Wait::Tick(_) = self.session.waits_for() {
            self.session.handle_input(Input::Tick);
        }
    }

    #[track_caller]
    fn prompt(&self) -> String {
        match self.session.waits_for() {
            Wait::Line(prompt) => prompt.lines().last().unwrap().into(),
            other => panic!("unexpected wait: {other:?}"),
        }
    }

    /// Limits the size of the active game's timeline. Call it before the game's first action.
    fn set_budget(&mut self, bytes: usize) {
        let name = self.session.game().unwrap().name;
        self.session.shared.recordings.get_mut(name).timeline = Timeline::new(bytes);
    }

    fn status(&self) -> String {
        self.session.game().unwrap().game.status()
    }

    fn save(&mut self) -> String {
        let mut bytes = Vec::new();
        save::write(&self.session.shared.world, self.registry, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}

struct Emitted(Vec<Record>);

impl Emitted {
    fn texts(&self, prefix: &str) -> Vec<&str> {
        self.0.iter().filter(|event| event.name().starts_with(prefix)).map(Record::text).collect()
    }

    fn said(&self) -> Vec<&str> {
        self.texts("shell::said")
    }

    fn errors(&self) -> Vec<&str> {
        self.texts("shell::error")
    }
}
