//! The session on a host that is all in memory: no terminal, no file and no real clock.

mod adapter;
mod asking_for_calls;
mod chain;
mod endings;
mod latest_act;
mod memory;
mod modes;
mod rewinding;
mod saving;
mod stories;

use tiltyard_games::{Ants, Knight, Warriors};
use tiltyard_patterns::engine::{GameKind, Values, assemble, save};
use tiltyard_patterns::observer::{Record, Recorder};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Bus, Plugin, Registrar, Seed};

use self::memory::{Memory, NoDisplays, Ticking};
use super::host::Showing;
use super::saves::Saves;
use super::*;

/// Nobody can win on this farm.
const ENDLESS: &str = "ants --size 9x9 --raid-odds 0 --kill-odds 0";

struct Reserved;

impl Plugin for Reserved {
    fn name(&self) -> &'static str {
        "tiltyard"
    }

    fn register(&self, registrar: &mut Registrar) {
        reserve_names(registrar);
        registrar
            .add(Lesson::new("builder", include_str!("../../docs/lessons/builder.md")).built_in(0));
        registrar.add(Lesson::new("flyweight", "# Flyweight\n"));
    }
}

/// All that a session borrows.
struct Rig {
    registry: Registry,
    host: Ticking,
    storage: Memory,
    voice: Voice,
    events: Recorder,
    preferences: Preferences,
}

impl Rig {
    fn new() -> Self {
        Self::of(&[&Reserved, &Ants, &Knight, &Warriors])
    }

    fn with(plugin: impl Plugin + 'static) -> Self {
        Self::of(&[&Reserved, &Ants, &Knight, &Warriors, &plugin])
    }

    fn of(plugins: &[&dyn Plugin]) -> Self {
        static GAMES: [&tiltyard_patterns::trace::EmbeddedSource; 1] = [&tiltyard_games::SOURCE];
        let registry = assemble(plugins).unwrap();
        let mut bus = Bus::new();
        let events = Recorder::attach(&mut bus);
        let voice = Voice::new(
            bus,
            calls::sources(&GAMES, &registry, |_| Vec::new()),
            Box::new(NoDisplays),
            Showing::default(),
            true,
        );
        let (host, storage) = Default::default();
        let preferences = Preferences { show_every: None, ..Preferences::default() };
        Self { registry, host, storage, voice, events, preferences }
    }

    fn open(&mut self, opening: Opening) -> Player<'_> {
        let Self { registry, host, storage, voice, events, preferences } = self;
        let desk =
            Desk::new(registry, host, voice, Saves::new(storage, registry), preferences.clone());
        Player {
            session: Session::open(desk, None, opening, None, Some(recovery::Recovery::default())),
            registry,
            events,
        }
    }

    /// A session at the main menu, where these `lines` have been typed.
    fn after(&mut self, lines: &[&str]) -> Player<'_> {
        let mut player = self.open(Opening::Menu);
        assert_eq!(player.types(lines).errors(), [""; 0]);
        player
    }

    fn launch(&mut self, game: &str, file: Option<&str>, afterwards: Afterwards) -> Player<'_> {
        let kind = GameKind::all(&self.registry).find(|kind| kind.name == game).unwrap().clone();
        let values = Values { seed: Seed::new(7), ..Values::default() };
        let launch = Launch {
            kind,
            values,
            resumed: None,
            file: file.map(Into::into),
            theirs: None,
            afterwards,
        };
        self.open(Opening::Game(Box::new(launch)))
    }
}

struct Player<'a> {
    session: Session<'a>,
    registry: &'a Registry,
    events: &'a Recorder,
}

impl Player<'_> {
    /// Gives one input, and what was told since the last call.
    fn gives(&mut self, input: Input<'_>) -> Told {
        self.session.take(input);
        Told(self.events.take())
    }

    /// Types each line, and ticks until its work is done.
    fn types(&mut self, lines: &[&str]) -> Told {
        for line in lines {
            self.session.take(Input::Line(line));
            self.tick_on();
        }
        Told(self.events.take())
    }

    fn tick_on(&mut self) {
        while let Wait::Tick(_) = self.session.waits_for() {
            self.session.take(Input::Tick);
        }
    }

    #[track_caller]
    fn prompt(&self) -> String {
        match self.session.waits_for() {
            Wait::Line(prompt) => prompt.lines().last().unwrap().into(),
            other => panic!("it waits for {other:?}"),
        }
    }

    fn status(&self) -> String {
        self.session.game().unwrap().game.status()
    }

    fn save(&mut self) -> String {
        let mut bytes = Vec::new();
        save::write(&self.session.desk_mut().world, self.registry, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}

struct Told(Vec<Record>);

impl Told {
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
