//! Answers the page's queries. No query changes a game or a file.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{Environment, GameInstance, GameName, save};
use tiltyard_patterns::{Extension, PageView, Position, Problem};
use tiltyard_session::history::link;
use tiltyard_session::host::{Host, Storage};
use tiltyard_session::lessons;

use super::Engine;
use crate::host::files::write_to_string;
use crate::protocol::catalogue::Catalogue;
use crate::protocol::costs::DesignCosts;
use crate::protocol::picture::{MAX_SIZE, Picture};
use crate::protocol::{Answer, Checkpoint, GameInProgress, LessonPage, Query, SaveInfo, SavedGame};

/// A click selects a target at most this many cells away, on a map that is not scaled down.
const MAX_CLICK_DISTANCE: u16 = 4;

impl Engine {
    pub(super) fn answer_query(&mut self, query: Query) -> Result<Answer, Problem> {
        let sources = self.runner.session.output().sources.clone();
        let (world, registry) = (self.runner.session.shared().world(), self.registry);
        Ok(match query {
            Query::Catalogue => Answer::Catalogue(Catalogue::new(registry)),
            Query::Lesson { name } => {
                let lesson = lessons::find(&name, registry)?;
                let nodes = lessons::read(lesson, registry, &self.platform)?;
                let (name, has_scene) = (lesson.name().into(), lesson.has_scene());
                Answer::Lesson(LessonPage { name, nodes, has_scene })
            }
            Query::Markdown { folder, markdown } => {
                Answer::Markdown(lessons::markdown::parse(&markdown, Some(&folder), registry))
            }
            Query::Scene { name } => {
                let calls = lessons::scene(&name, registry, &self.platform, &sources)?;
                Answer::Scene((&calls).into())
            }
            Query::Checkpoints => {
                let mut checkpoints = BTreeMap::new();
                for game in world.games() {
                    checkpoints.insert(game.name.path(), self.checkpoint(game)?);
                }
                Answer::Checkpoints(checkpoints)
            }
            Query::World => {
                let text = write_to_string(&|out| save::write(world, registry, out));
                Answer::World(text.map_err(Problem::new)?)
            }
            Query::Games => Answer::Games(world.games().map(game_in_progress).collect()),
            Query::GameOf { link } => Answer::GameOf(self.game_of(&link).map(GameName::path)),
            Query::Saves => {
                let names = self.files.names().map_err(Problem::new)?;
                Answer::Saves(names.into_iter().filter_map(|name| self.save_info(name)).collect())
            }
            Query::Save { name } => {
                Answer::Save(self.files.read_text(&self.files.location(&name).path)?)
            }
            Query::Preview { line } => {
                let scene = world.require_active()?.game.preview(&line, MAX_SIZE);
                Answer::Preview(scene.as_ref().map(Picture::from))
            }
            Query::LineFor { cell: (row, column) } => {
                Answer::LineFor(world.require_active()?.game.line_for(Position::new(row, column)))
            }
            Query::TargetAt { cell: (row, column) } => Answer::TargetAt(nearest_target(
                Position::new(row, column),
                world.require_active()?,
            )),
            Query::Odds { stacks } => duel_odds(&stacks, world.require_active()?)?,
            Query::Completions { before, typed } => {
                Answer::Completions(self.runner.session.completions().matching(&before, &typed))
            }
            Query::Costs { versions } => {
                Answer::Costs(DesignCosts::measure(&versions).map_err(Problem::new)?)
            }
        })
    }

    fn checkpoint(&self, game: &GameInstance) -> Result<Checkpoint, Problem> {
        let (shared, kind) = (self.runner.session.shared(), game.name.kind);
        let world = write_to_string(&|out| save::write_game(game, self.registry, out));
        let link = shared.playthrough(game).as_ref().and_then(link::write);
        let identity = shared.identity(game.name);
        Ok(Checkpoint {
            world: world.map_err(Problem::new)?,
            links: link.into_iter().map(|link| (kind.into(), link)).collect(),
            identities: identity.into_iter().map(|id| (kind.into(), id.clone())).collect(),
        })
    }

    fn game_of(&self, link: &str) -> Option<GameName> {
        let playthrough = link::read(link, self.platform.new_seed(), self.registry).ok()?;
        GameInstance::check(&playthrough.kind, &playthrough.values, self.registry).ok()
    }

    fn save_info(&self, name: String) -> Option<SaveInfo> {
        let file = self.files.get(&self.files.location(&name).path)?;
        let games = save::summarise(file.text.as_bytes(), self.registry).map(|summary| {
            let games = summary.games.into_iter();
            games.map(|game| SavedGame { name: game.name.path(), status: game.status }).collect()
        });
        let contents = games.map_err(|error| error.to_string());
        Some(SaveInfo { name, date: file.date, contents })
    }
}

fn game_in_progress(GameInstance { name, game, .. }: &GameInstance) -> GameInProgress {
    let completion = game.abilities().page_view.and_then(PageView::completion);
    GameInProgress { name: name.path(), status: game.status(), completion }
}

/// Returns the name of the nearest target within reach. A tie goes to the more important one.
fn nearest_target(at: Position, active: &GameInstance) -> Option<String> {
    let distance =
        |to: Position| to.row().abs_diff(at.row()).max(to.column().abs_diff(at.column()));
    let (nearest, name) = active.game.targets().min_by_key(|(to, _)| distance(*to))?;
    (distance(nearest) <= MAX_CLICK_DISTANCE).then_some(name)
}

fn duel_odds(stacks: &[Vec<String>; 2], active: &GameInstance) -> Result<Answer, Problem> {
    let [first, second]: [Vec<_>; 2] =
        stacks.each_ref().map(|names| names.iter().map(String::as_str).collect());
    let Some(duels) = active.game.abilities().duel_odds else {
        return Err(Problem::new("this game has no duels"));
    };
    duels
        .odds([&first, &second], &mut Environment::silent().context(&active.content))
        .map(Answer::Odds)
}
