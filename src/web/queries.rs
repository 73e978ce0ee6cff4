//! Answers to the page's queries. None changes anything.

use std::rc::Rc;

use serde::Serialize;
use tiltyard_patterns::engine::{InPlay, Stage, save};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Sources;

use super::catalogue::Catalogue;
use super::course;
use super::files::Files;
use super::picture::{Picture, ROOM};
use super::platform::Platform;
use super::protocol::{Checkpoint, Json, Query, json};
use super::trace::Trace;
use crate::session::host::Storage;
use crate::session::{Session, lessons, link};
use crate::{Extension, Position, Problem};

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
            Query::Checkpoint => json(self.checkpoint()?),
            Query::Games => {
                json(world.games().map(|it| (it.kind.name, it.game.status())).collect::<Vec<_>>())
            }
            Query::Saves => {
                let names = self.files.names().map_err(Problem::new)?;
                json(names.into_iter().filter_map(|name| self.stored(name)).collect::<Vec<_>>())
            }
            Query::Save { name } => json(self.files.read_text(&self.files.slot(&name).path)?.0),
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
                let (share, line) =
                    game.odds([&first, &second], &mut Stage::unseen().context(content))?;
                json((share.get(), line))
            }
            Query::Completions { before, typed } => {
                json(self.session.vocabulary().fitting(&before, &typed))
            }
        }
    }

    fn checkpoint(&self) -> Result<Option<Checkpoint>, Problem> {
        let (desk, mut bytes) = (self.session.desk(), Vec::new());
        if desk.world().active().is_none() {
            return Ok(None);
        }
        save::write(desk.world(), self.registry, &mut bytes).map_err(Problem::new)?;
        let link = |game: &InPlay| Some((game.kind.name.into(), link::write(&desk.story(game)?)?));
        let links = desk.world().games().filter_map(link).collect();
        Ok(Some(Checkpoint { world: String::from_utf8(bytes).map_err(Problem::new)?, links }))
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
    let (nearest, name) = active.game.sights().min_by_key(|(to, _)| steps(*to))?;
    (steps(nearest) <= REACH).then_some(name)
}
