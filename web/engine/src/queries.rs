//! Answers to the page's queries. None changes anything.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use tiltyard_patterns::engine::{GameName, InPlay, Stage, save};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Sources;
use tiltyard_patterns::{Extension, Position, Problem};
use tiltyard_session::host::{Host, Storage};
use tiltyard_session::{Session, lessons, link};

use super::catalogue::Catalogue;
use super::course;
use super::files::{Files, text_of};
use super::picture::{Picture, ROOM};
use super::platform::Platform;
use super::protocol::{Checkpoint, Json, Query, json};
use super::trace::Trace;

/// A click picks no sight that is more steps away than this, on a map that is not scaled down.
const REACH: u16 = 4;

pub(super) struct Oracle<'a> {
    pub session: &'a Session<'static>,
    pub registry: &'a Registry,
    pub files: &'a Files,
    pub platform: Platform,
    pub sources: Rc<Sources>,
}

#[derive(Serialize)]
struct Stored {
    name: String,
    date: String,
    /// What it holds, or why it cannot be read.
    contents: Result<String, String>,
}

impl Oracle<'_> {
    pub fn answer(&self, query: Query) -> Result<Json, Problem> {
        let (world, registry) = (self.session.desk().world(), self.registry);
        match query {
            Query::Catalogue => json(Catalogue::of(registry)),
            Query::Lesson { name } => {
                let lesson = lessons::find(&name, registry)?;
                json((lesson.name(), course::page(lesson, registry)))
            }
            Query::Scene { name } => {
                json(Trace::from(&lessons::scene(&name, registry, &self.platform, &self.sources)?))
            }
            Query::Checkpoints => {
                let all = world.games().map(|game| Ok((game.name.path(), self.checkpoint(game)?)));
                json(all.collect::<Result<BTreeMap<_, _>, Problem>>()?)
            }
            Query::World => {
                json(text_of(&|out| save::write(world, registry, out)).map_err(Problem::new)?)
            }
            Query::Games => {
                json(world.games().map(|it| (it.name.path(), it.game.status())).collect::<Vec<_>>())
            }
            Query::GameOf { link } => {
                let story = link::read(&link, self.platform.fresh_seed(), registry).ok();
                let name = story.and_then(|it| InPlay::check(&it.kind, &it.values, registry).ok());
                json(name.map(GameName::path))
            }
            Query::Saves => {
                let names = self.files.names().map_err(Problem::new)?;
                json(names.into_iter().filter_map(|name| self.stored(name)).collect::<Vec<_>>())
            }
            Query::Save { name } => json(self.files.read_text(&self.files.slot(&name).path)?),
            Query::Preview { line } => {
                json(world.playing()?.game.preview(&line, ROOM).as_ref().map(Picture::from))
            }
            Query::LineFor { cell } => {
                json(world.playing()?.game.line_for(Position::new(cell.0, cell.1)))
            }
            Query::SightAt { cell } => {
                json(sight_near(Position::new(cell.0, cell.1), world.playing()?))
            }
            Query::Odds { stacks } => {
                let [first, second]: [Vec<_>; 2] =
                    stacks.each_ref().map(|names| names.iter().map(String::as_str).collect());
                let InPlay { game, content, .. } = world.playing()?;
                let game = game
                    .abilities()
                    .duel_odds
                    .ok_or_else(|| Problem::new("this game has no duels"))?;
                let (share, line) =
                    game.odds([&first, &second], &mut Stage::unseen().context(content))?;
                json((share.get(), line))
            }
            Query::Completions { before, typed } => {
                json(self.session.vocabulary().fitting(&before, &typed))
            }
        }
    }

    fn checkpoint(&self, game: &InPlay) -> Result<Checkpoint, Problem> {
        let (desk, kind) = (self.session.desk(), game.name.kind);
        let link = desk.story(game).as_ref().and_then(link::write);
        Ok(Checkpoint {
            world: text_of(&|out| save::write_game(game, self.registry, out))
                .map_err(Problem::new)?,
            links: link.map(|link| (kind.into(), link)).into_iter().collect(),
            identities: desk
                .identity(game.name)
                .map(|it| (kind.into(), it.clone()))
                .into_iter()
                .collect(),
        })
    }

    fn stored(&self, name: String) -> Option<Stored> {
        let file = self.files.get(&self.files.slot(&name).path)?;
        let contents = save::skim(file.text.as_bytes(), self.registry);
        let contents = contents.map(|it| it.to_string()).map_err(|error| error.to_string());
        Some(Stored { name, date: file.date, contents })
    }
}

/// Of sights that are equally near, the most notable.
fn sight_near(at: Position, active: &InPlay) -> Option<String> {
    let steps = |to: Position| to.row().abs_diff(at.row()).max(to.column().abs_diff(at.column()));
    let (nearest, name) = active.game.targets().min_by_key(|(to, _)| steps(*to))?;
    (steps(nearest) <= REACH).then_some(name)
}
