//! A fixture for the games' unit tests. It runs one game without a session, and records its events.

use derive_more::Display;
use serde::Serialize;
use serde_json::Value;
use tiltyard_patterns::engine::{Environment, GameKind, Help, SettingValues, build_registry};
use tiltyard_patterns::observer::Recorder;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{
    Bus, Context, Event, Game, Level, Next, Plugin, Problems, Seed, Setup, Size, Topic,
};

pub struct Workbench<G> {
    pub game: G,
    pub events: Recorder,
    env: Environment,
    content: Registry,
}

/// Wraps a rendered scene in an event, so that the recorder stores it.
#[derive(Display, Serialize)]
struct Picture(String);

impl Event for Picture {
    const TOPIC: Topic = Topic::new("shell::picture", Level::Info);
}

fn env(bus: Bus) -> Environment {
    Environment {
        bus,
        show: |bus, draw| bus.emit(|| Picture(draw(Size::new(40, 40)).to_string())),
        contender: None,
    }
}

pub type Start<G> = fn(Setup<'_>, &mut Context<'_>) -> Result<G, Problems>;

impl<G: Game + Serialize + serde::de::DeserializeOwned> Workbench<G> {
    /// Starts a game. For a setting that names a file, the value is also the file's content.
    pub fn start(
        plugins: &[&dyn Plugin],
        start: Start<G>,
        seed: u64,
        settings: &[(&'static str, &str)],
    ) -> Result<Self, Problems> {
        let (content, mut env) = (build_registry(plugins)?, env(Bus::new()));
        let events = Recorder::attach(&mut env.bus);
        let given = settings.iter().map(|&(name, value)| (name, value.to_owned()));
        let values = SettingValues {
            seed: Seed::new(seed),
            given: given.clone().collect(),
            files: given.collect(),
            without: Vec::new(),
        };
        let declared: Vec<_> =
            GameKind::all(&content).flat_map(|kind| kind.settings.clone()).collect();
        let game = values.read_with(&declared, |setup| start(setup, &mut env.context(&content)))?;
        Ok(Self { game, events, env, content })
    }

    /// Stops recording, which makes long runs much faster.
    pub fn unseen(mut self) -> Self {
        self.env = Environment::silent();
        self
    }

    /// Calls `action` with the game and a context.
    pub fn with<T>(&mut self, action: impl FnOnce(&mut G, &mut Context<'_>) -> T) -> T {
        action(&mut self.game, &mut self.env.context(&self.content))
    }

    /// Discards the recorded events, and then plays a line.
    pub fn play(&mut self, line: &str) -> Result<Next, String> {
        self.events.take();
        self.with(|game, cx| game.play(line, cx)).map_err(|problems| problems.to_string())
    }

    pub fn picture(&self) -> String {
        self.game.scene(Size::new(40, 40)).to_string()
    }

    pub fn help(&self) -> Help {
        self.game.help()
    }

    pub fn saved(&self) -> Value {
        serde_json::to_value(&self.game).unwrap()
    }

    /// Saves the game, calls `edit` to change the JSON, and loads the result.
    pub fn reload(&mut self, edit: impl FnOnce(&mut Value)) -> Result<(), String> {
        let mut saved = self.saved();
        edit(&mut saved);
        let mut game: G = serde_json::from_value(saved).map_err(|error| error.to_string())?;
        game.resume(&mut Environment::silent().context(&self.content))
            .map_err(|error| error.to_string())?;
        self.game = game;
        Ok(())
    }

    /// Stores `value` at the JSON `pointer` in a save, and returns the error from loading it.
    pub fn refusal(&mut self, pointer: &str, value: Value) -> String {
        self.reload(|saved| *saved.pointer_mut(pointer).unwrap() = value).unwrap_err()
    }
}
