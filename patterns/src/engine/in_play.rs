//! A game in play. It is the originator of the snapshots that a timeline keeps.

use std::io::{self, BufWriter, Write};

use super::context::{Context, Stage};
use super::game::Game;
use super::game_name::GameName;
use super::kind::GameKind;
use super::setting::Values;
use crate::memento::{Originator, Weight};
use crate::plugin::Registry;
use crate::support::{Problem, Problems};

/// A game in progress, with the content that it was started with.
pub struct InPlay {
    /// Its name in the world.
    pub name: GameName,
    /// What kind of game it is.
    pub kind: GameKind,
    /// The game.
    pub game: Box<dyn Game>,
    /// Its content.
    pub content: Registry,
}

impl InPlay {
    /// Starts a game.
    ///
    /// # Errors
    /// What is wrong with the settings.
    pub fn start(
        kind: &GameKind,
        values: &Values,
        registry: &Registry,
        stage: &mut Stage,
    ) -> Result<Self, Problems> {
        let content = kind.content_without(&values.without, registry)?;
        stage.bus.let_act(kind.state_name);
        let cx = &mut stage.context(&content);
        let game = values.read_with(&kind.settings, |setup| (kind.start)(setup, cx))?;
        Ok(Self::new(kind.clone(), game, content))
    }

    /// Checks settings, and returns the name of the game that they would start. This starts a game
    /// that nobody sees, unless the kind has a quicker way.
    ///
    /// # Errors
    /// What is wrong with them.
    pub fn check(
        kind: &GameKind,
        values: &Values,
        registry: &Registry,
    ) -> Result<GameName, Problems> {
        let stage = &mut Stage::unseen();
        let Some(check) = kind.check else {
            return Self::start(kind, values, registry, stage).map(|game| game.name);
        };
        let content = kind.content_without(&values.without, registry)?;
        let cx = &mut stage.context(&content);
        values.read_with(&kind.settings, |setup| check(setup, cx)).map(|offer| kind.named_by(offer))
    }

    fn new(kind: GameKind, game: Box<dyn Game>, content: Registry) -> Self {
        Self { name: kind.named_by(game.offer()), kind, game, content }
    }

    /// Takes up a game that was just read, once it has checked itself.
    pub(super) fn resume(
        kind: GameKind,
        mut game: Box<dyn Game>,
        content: Registry,
    ) -> Result<Self, Problems> {
        game.resume(&mut Stage::unseen().context(&content))?;
        Ok(Self::new(kind, game, content))
    }

    /// Runs one cycle.
    #[inline]
    pub fn step(&mut self, stage: &mut Stage) {
        self.with(stage, Game::step);
    }

    /// Lets `act` call the game, with the context that it needs.
    #[inline]
    pub fn with<T>(
        &mut self,
        stage: &mut Stage,
        act: impl FnOnce(&mut dyn Game, &mut Context<'_>) -> T,
    ) -> T {
        stage.bus.let_act(self.kind.state_name);
        act(&mut *self.game, &mut stage.context(&self.content))
    }
}

// ANCHOR: snapshot
/// A game at one moment. The field is private, so only this file can make or read one.
pub struct GameSnapshot(Box<[u8]>);

impl Originator for InPlay {
    type Snapshot = GameSnapshot;

    fn snapshot(&self, most: usize) -> Result<GameSnapshot, Problem> {
        let mut json = Bounded { bytes: Vec::new(), most };
        json.fill(&*self.game).map_err(Problem::new)?;
        Ok(GameSnapshot(json.bytes.into()))
    }

    fn restore(&self, GameSnapshot(json): &GameSnapshot) -> Result<Self, Problem> {
        let game = serde_json::from_slice(json).map_err(Problem::new)?;
        Self::resume(self.kind.clone(), game, self.content.clone()).map_err(Problem::new)
    }
}
// ANCHOR_END: snapshot

impl Weight for GameSnapshot {
    fn bytes(&self) -> usize {
        self.0.len()
    }
}

/// Gives up as soon as it is full, so that a huge game is never copied whole.
struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Bounded {
    fn fill(&mut self, game: &dyn Game) -> io::Result<()> {
        let mut out = BufWriter::new(self);
        serde_json::to_writer(&mut out, game)?;
        out.flush()
    }
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + more.len() > self.most {
            let megabytes = self.most / 1_000_000;
            return Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")));
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
