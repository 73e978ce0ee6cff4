//! The engine's two extension points, through which plugins add games and observers.

use std::any::{TypeId, type_name};
use std::fmt::Display;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::game::{Context, Game};
use super::setting::{Setting, Setup};
use super::world::GameName;
use crate::observer::{Bus, Observer};
use crate::plugin::{Claim, Extension, Registry};
use crate::support::{Problem, Problems};
use crate::trace::{Pattern, TypeName};

type StartFn = dyn Fn(Setup<'_>, &mut Context<'_>) -> Result<Box<dyn Game>, Problems> + Send + Sync;

/// The name of a [variant](GameKind::variant), or `None` for the plain game.
type VariantName = Option<&'static str>;

type CheckFn = fn(Setup<'_>, &mut Context<'_>) -> Result<VariantName, Problems>;

type SummaryFn = fn(&str) -> serde_json::Result<(String, VariantName)>;

/// The few saved fields of a game that the list of saves needs.
///
/// Its `Display` must write the same text as [`Game::status`]. See [`GameKind::summary`].
pub trait Summary: DeserializeOwned + Display {
    /// Returns the same value as [`Game::variant`].
    fn variant(&self) -> VariantName {
        None
    }
}

/// The extension point for games: a name, some settings, and a function that starts the game.
#[derive(Clone)]
#[must_use]
pub struct GameKind {
    /// The name of its command and of its menu entry.
    pub name: &'static str,
    /// A one-line description.
    pub about: &'static str,
    /// Its settings.
    pub settings: Vec<Setting>,
    /// Whether it runs in cycles.
    pub is_stepped: bool,
    /// The default input file, if the game's command runs a file.
    pub reads: Option<&'static str>,
    /// The initial text of the web page's editor.
    pub sample_file: &'static str,
    /// The configuration of the web page's duel simulator, if the game has one.
    pub duel_simulator: Option<DuelConfig>,
    /// The configuration of its tournaments, if it has any.
    pub tournament: Option<TournamentConfig>,
    /// Its variants, each of which has its own entry in the main menu.
    pub variants: Vec<GameVariant>,
    /// How the web page's list of games presents the plain game and its variants.
    pub showcases: Vec<Showcase>,
    pub(super) start: Arc<StartFn>,
    pub(super) check: Option<CheckFn>,
    pub(super) read_summary: Option<SummaryFn>,
    pub(super) game_type: TypeId,
    /// The name of the type that implements [`Game`].
    pub game_type_name: TypeName,
}

/// The configuration of a game's tournaments. See [`GameKind::tournament`].
#[derive(Debug, Clone, Copy)]
pub struct TournamentConfig {
    /// The extension point whose members compete.
    pub point: &'static str,
    /// The setting that lists the contenders of one game.
    pub seats: &'static str,
}

/// The configuration of a duel simulator. See [`GameKind::duel_simulator`].
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DuelConfig {
    /// The extension point whose members are the layers.
    pub point: &'static str,
    /// The name of the innermost value, which the layers wrap.
    pub core: &'static str,
    /// The two stacks of layers that the simulator starts with.
    pub stacks: [&'static [&'static str]; 2],
}

/// A variant of a game, with preset flags. See [`GameKind::variant`].
#[derive(Debug, Clone, Copy)]
pub struct GameVariant {
    /// The word that starts it.
    pub name: &'static str,
    /// The flags that it starts the game with.
    pub flags: &'static str,
    /// Its description in the menu.
    pub about: &'static str,
}

/// How the web page's list of games presents a game. See [`GameKind::showcase`].
#[derive(Debug, Clone, Copy)]
pub struct Showcase {
    /// The variant, or `None` for the plain game.
    pub variant: VariantName,
    /// The settings and moves that lead to its picture.
    pub link: &'static str,
    /// The patterns that it demonstrates.
    pub patterns: &'static [Pattern],
}

impl GameKind {
    /// Creates a kind of game. `start` must validate the settings and report every invalid one.
    ///
    /// `start` is also called without output, to check settings, and with default settings at
    /// start-up. So it should be fast, and do nothing except build the game and emit events.
    pub fn new<G: Game>(
        name: &'static str,
        about: &'static str,
        start: fn(Setup<'_>, &mut Context<'_>) -> Result<G, Problems>,
    ) -> Self {
        Self {
            name,
            about,
            settings: Vec::new(),
            is_stepped: false,
            reads: None,
            sample_file: "",
            duel_simulator: None,
            tournament: None,
            variants: Vec::new(),
            showcases: Vec::new(),
            start: Arc::new(move |setup, cx| Ok(Box::new(start(setup, cx)?))),
            check: None,
            read_summary: None,
            game_type: TypeId::of::<G>(),
            game_type_name: TypeName(type_name::<G>()),
        }
    }

    /// Adds a setting.
    pub fn setting(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Sets a function that validates settings without building the game, for a game that is slow
    /// to build. It must reject everything that `start` rejects, and return what [`Game::variant`]
    /// would.
    pub fn validate_with(mut self, check: CheckFn) -> Self {
        self.check = Some(check);
        self
    }

    /// Lets the list of saves describe a game by deserializing only an `S`. This is required for a
    /// kind that has variants.
    pub fn summary<S: Summary>(mut self) -> Self {
        self.read_summary = Some(|json| {
            serde_json::from_str(json).map(|summary: S| (summary.to_string(), summary.variant()))
        });
        self
    }

    /// Declares that the game runs in cycles, by [`Game::step`]. This enables `--cycles`, `--runs`,
    /// `rewind` and the live full screen.
    pub fn stepped(mut self) -> Self {
        self.is_stepped = true;
        self
    }

    /// Declares that the game's command runs a file through [`Game::feed`] instead of showing a
    /// prompt. `default_file` is used if the user names no file.
    pub fn reads(mut self, default_file: &'static str) -> Self {
        self.reads = Some(default_file);
        self
    }

    /// Sets the initial text of the web page's editor, for a game that [reads](Self::reads) a file.
    pub fn sample_file(mut self, text: &'static str) -> Self {
        self.sample_file = text;
        self
    }

    /// Adds a duel simulator to the web page. The player wraps extensions of type `T` around a
    /// `core`, and [`DuelOdds`](super::DuelOdds) computes the result. The simulator starts with the
    /// two `stacks`, which list the outermost layer first.
    pub fn duel_simulator<T: Extension>(
        mut self,
        core: &'static str,
        stacks: [&'static [&'static str]; 2],
    ) -> Self {
        self.duel_simulator = Some(DuelConfig { point: T::POINT, core, stacks });
        self
    }

    /// Enables `--tournament` for a stepped game, among the extensions of type `T`.
    ///
    /// The setting named `seats` must accept a list of their names, such as `a,b`. The game must
    /// [tally](super::Outcome::tally) their wins in the group [`T::POINT`](Extension::POINT).
    pub fn tournament<T: Extension>(mut self, seats: &'static str) -> Self {
        self.tournament = Some(TournamentConfig { point: T::POINT, seats });
        self
    }

    /// Adds a variant: an entry `name` in the main menu that starts the game with these `flags`.
    pub fn variant(mut self, name: &'static str, flags: &'static str, about: &'static str) -> Self {
        self.variants.push(GameVariant { name, flags, about });
        self
    }

    /// Sets the picture and the `patterns` that the web page's list of games shows for a `variant`,
    /// or for the plain game. `link` is the part of a link after the game's name, such as
    /// `seed=1/cycle=50`. By default, the picture is the start of a game.
    pub fn showcase(
        mut self,
        variant: VariantName,
        link: &'static str,
        patterns: &'static [Pattern],
    ) -> Self {
        self.showcases.push(Showcase { variant, link, patterns });
        self
    }

    /// Returns every registered kind of game, sorted by name.
    pub fn all(registry: &Registry) -> impl Iterator<Item = &Self> {
        registry.catalogue().iter()
    }

    /// Returns the kind that has exactly this `name`.
    pub fn named<'a>(name: &str, registry: &'a Registry) -> Option<&'a Self> {
        Self::all(registry).find(|kind| kind.name == name)
    }

    /// Returns the name of one variant of this kind, or of the plain game for `None`.
    pub fn game_name(&self, variant: VariantName) -> GameName {
        GameName { kind: self.name, variant }
    }

    /// Returns whether the game declares a setting called `name`.
    pub fn has_setting(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| setting.name == name)
    }

    /// Returns an error unless the game runs in cycles.
    pub fn require_cycles(&self) -> Result<(), Problem> {
        if self.is_stepped { Ok(()) } else { Err(Problem::new("this game does not run in cycles")) }
    }

    /// Returns all extensions that are registered for this game.
    pub(super) fn content(&self, registry: &Registry) -> Registry {
        registry.filtered(|entry| entry.game == Some(self.name))
    }

    /// Returns the game's extensions, except those named in `without`.
    pub fn content_without(
        &self,
        without: &[String],
        registry: &Registry,
    ) -> Result<Registry, Problems> {
        let (all, mut problems) = (self.content(registry), Problems::new());
        for name in without {
            if !all.entries().iter().any(|entry| entry.has_name(name)) {
                let known = all.entries().iter().map(|entry| entry.name.as_str());
                problems.push(Problem::unknown("name", name, known).at("--without"));
            }
        }
        problems.finish()?;
        Ok(all.filtered(|entry| !without.iter().any(|name| entry.has_name(name))))
    }
}

impl Extension for GameKind {
    const POINT: &'static str = "game";

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        for setting in &self.settings {
            claims.push(Claim::name("flag", setting.name).within(Some(self.name)));
        }
        for other in self.settings.iter().flat_map(|setting| &setting.unless) {
            if self.settings.iter().all(|setting| setting.name != *other) {
                claims.push(Claim::invalid(
                    "flag",
                    other,
                    "is named in `unless`, but is not declared",
                ));
            }
        }
        claims.push(Claim::name("command", self.name));
        claims
    }
}

/// The extension point for observers. Each one is attached for all play, but not for experiments.
pub struct ObserverKind {
    name: &'static str,
    about: &'static str,
    create: Box<dyn Fn() -> Box<dyn Observer> + Send + Sync>,
}

impl ObserverKind {
    /// Creates a kind of observer. `create` is called whenever a new observer is needed.
    pub fn new<O: Observer + 'static>(
        name: &'static str,
        about: &'static str,
        create: impl Fn() -> O + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, create: Box::new(move || Box::new(create())) }
    }

    /// Attaches a new observer of this kind to `bus`.
    pub fn attach(&self, bus: &mut Bus) {
        bus.attach(self.name, (self.create)());
    }
}

impl Extension for ObserverKind {
    const POINT: &'static str = "observer";

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }
}
