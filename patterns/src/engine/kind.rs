//! Kinds of game: the extension point through which a plugin adds one.

use std::any::{TypeId, type_name};
use std::fmt::Display;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::context::Context;
use super::game::Game;
use super::game_name::GameName;
use super::setting::{Setting, Setup};
use crate::factory::catalogue;
use crate::plugin::{Claim, Extension, Registry};
use crate::support::{Problem, Problems};
use crate::trace::TypeName;

type Start = dyn Fn(Setup<'_>, &mut Context<'_>) -> Result<Box<dyn Game>, Problems> + Send + Sync;

/// The name of an [offer](GameKind::offer), or `None` for the plain game.
type OfferName = Option<&'static str>;

type Check = fn(Setup<'_>, &mut Context<'_>) -> Result<OfferName, Problems>;

type Skim = fn(&str) -> serde_json::Result<(String, OfferName)>;

/// The few saved fields of a game that a list of saves needs. It displays as [`Game::status`].
pub trait Summary: DeserializeOwned + Display {
    /// The same as [`Game::offer`].
    fn offer(&self) -> OfferName {
        None
    }
}

/// A game that can be started: its name, its settings and the way to start it.
#[derive(Clone)]
pub struct GameKind {
    /// The game's command and menu entry.
    pub name: &'static str,
    /// Its line of help.
    pub about: &'static str,
    /// Its settings.
    pub settings: Vec<Setting>,
    /// Whether it runs in cycles.
    pub is_stepped: bool,
    /// The file that its command reads by default, if it reads one.
    pub reads: Option<&'static str>,
    /// What the page's editor first holds of that file.
    pub sample: &'static str,
    /// What the page's duelling ground has, if there is one.
    pub duels: Option<Duels>,
    /// Who can meet in its tournaments, if it has any.
    pub contest: Option<Contest>,
    /// The other ways in which the main menu offers it.
    pub offers: Vec<Offer>,
    pub(super) start: Arc<Start>,
    pub(super) check: Option<Check>,
    pub(super) skim: Option<Skim>,
    pub(super) state: TypeId,
    /// The type of its games.
    pub state_name: TypeName,
}

/// See [`GameKind::contest`].
#[derive(Debug, Clone, Copy)]
pub struct Contest {
    /// The extension point whose members contend.
    pub point: &'static str,
    /// The setting that seats them.
    pub seats: &'static str,
}

/// See [`GameKind::duels`].
#[derive(Debug, Clone, Copy)]
pub struct Duels {
    /// The extension point whose members are the layers.
    pub point: &'static str,
    /// The name of what they wrap.
    pub core: &'static str,
    /// The stacks that meet first.
    pub stacks: [&'static [&'static str]; 2],
}

/// See [`GameKind::offer`].
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    /// The word that starts it.
    pub name: &'static str,
    /// The flags that it stands for.
    pub flags: &'static str,
    /// Its line on the menu.
    pub about: &'static str,
}

impl GameKind {
    /// A kind of game. `start` checks the settings, and reports every wrong one.
    ///
    /// It is also called unseen, to check settings and once at start-up with none given, so it
    /// should be quick and do nothing but build the game and emit events.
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
            sample: "",
            duels: None,
            contest: None,
            offers: Vec::new(),
            start: Arc::new(move |setup, cx| Ok(Box::new(start(setup, cx)?))),
            check: None,
            skim: None,
            state: TypeId::of::<G>(),
            state_name: TypeName(type_name::<G>()),
        }
    }

    /// Adds a setting.
    #[must_use]
    pub fn setting(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Gives a way to check settings without building the game, for one that is slow to build.
    /// It must refuse all that `start` would, and returns what [`Game::offer`] would.
    #[must_use]
    pub fn checked_by(mut self, check: Check) -> Self {
        self.check = Some(check);
        self
    }

    /// Lets lists of saves describe the game without loading it. A kind with offers needs this.
    #[must_use]
    pub fn skimmed_as<S: Summary>(mut self) -> Self {
        self.skim = Some(|json| {
            serde_json::from_str(json).map(|summary: S| (summary.to_string(), summary.offer()))
        });
        self
    }

    /// Marks a game that runs in cycles. It gets `--cycles`, `--runs`, `rewind` and the live full
    /// screen.
    #[must_use]
    pub fn stepped(mut self) -> Self {
        self.is_stepped = true;
        self
    }

    /// Marks a game whose command runs a file, `default_file` if none is named, and has no prompt.
    #[must_use]
    pub fn reads(mut self, default_file: &'static str) -> Self {
        self.reads = Some(default_file);
        self
    }

    /// Gives the text with which the page's editor opens, for a game that [reads](Self::reads).
    #[must_use]
    pub fn sample(mut self, text: &'static str) -> Self {
        self.sample = text;
        self
    }

    /// Gives the page a duelling ground, where two stacks of the registered extensions of type `T`
    /// are wrapped around a `core`, and [`DuelOdds`](super::DuelOdds) is asked. It opens with these `stacks`, each
    /// outermost first.
    #[must_use]
    pub fn duels<T: Extension>(
        mut self,
        core: &'static str,
        stacks: [&'static [&'static str]; 2],
    ) -> Self {
        self.duels = Some(Duels { point: T::POINT, core, stacks });
        self
    }

    /// Gives a stepped game `--tournament`, among the registered extensions of type `T`. The
    /// setting `seats` takes their names, as in `a,b`, and the [outcome](super::Outcome::tally)
    /// tallies their wins in the group [`T::POINT`](Extension::POINT).
    #[must_use]
    pub fn contest<T: Extension>(mut self, seats: &'static str) -> Self {
        self.contest = Some(Contest { point: T::POINT, seats });
        self
    }

    /// Has the main menu offer the game once more, as `name`, which starts it with these `flags`.
    #[must_use]
    pub fn offer(mut self, name: &'static str, flags: &'static str, about: &'static str) -> Self {
        self.offers.push(Offer { name, flags, about });
        self
    }

    /// Every registered kind of game, in order of name.
    pub fn all(registry: &Registry) -> impl Iterator<Item = &Self> {
        catalogue(registry).iter()
    }

    /// The kind that has exactly this `name`.
    pub fn named<'a>(name: &str, registry: &'a Registry) -> Option<&'a Self> {
        Self::all(registry).find(|kind| kind.name == name)
    }

    /// The name of the game of this kind that `offer` starts.
    pub fn named_by(&self, offer: OfferName) -> GameName {
        GameName { kind: self.name, offer }
    }

    /// Refuses what only a game that runs in cycles can do.
    ///
    /// # Errors
    /// If this one does not.
    pub fn require_cycles(&self) -> Result<(), Problem> {
        if self.is_stepped { Ok(()) } else { Err(Problem::new("this game does not run in cycles")) }
    }

    /// All that plugins have registered for this game.
    pub(super) fn content(&self, registry: &Registry) -> Registry {
        registry.filtered(|entry| entry.game == Some(self.name))
    }

    /// The same, but for what is named in `without`.
    ///
    /// # Errors
    /// Each name that is not of this game's content.
    pub fn content_without(
        &self,
        without: &[String],
        registry: &Registry,
    ) -> Result<Registry, Problems> {
        let (all, mut problems) = (self.content(registry), Problems::new());
        for name in without {
            if !all.entries().iter().any(|entry| entry.is_called(name)) {
                let known = all.entries().iter().map(|entry| entry.name.as_str());
                problems.push(Problem::unknown("name", name, known).at("--without"));
            }
        }
        problems.finish()?;
        Ok(all.filtered(|entry| !without.iter().any(|name| entry.is_called(name))))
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
        let GameKind { name, settings, .. } = self;
        let flags = settings.iter().map(|flag| Claim::name("flag", flag.name).within(Some(name)));
        let others = settings.iter().flat_map(|flag| flag.unless.iter().copied());
        let strays = others.filter(|other| settings.iter().all(|flag| flag.name != *other));
        let strays = strays.map(|other| Claim::faulty("flag", other, "is not one of the game's"));
        flags.chain(strays).chain([Claim::name("command", name)]).collect()
    }
}
