//! The game as it stands, with all that the page shows around its picture.

use serde::Serialize;
use tiltyard_patterns::engine::{InPlay, Key};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::{Direction, Press};
use tiltyard_session::{Session, Wait, link};

use super::editions::Edition;
use super::picture::{Cell, Picture, ROOM, cell};

/// So many of the most notable sights are offered by name.
const MOST_SIGHTS: usize = 10;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// The name of its kind.
    game: &'static str,
    /// `KIND` or `KIND/OFFER`.
    name: String,
    edition: Edition,
    status: String,
    is_over: bool,
    cycle: Cycle,
    /// Whether cycles are counted from when it was loaded.
    is_loaded: bool,
    /// `None` if the game's story is not known, or is too long.
    link: Option<String>,
    /// The first cycle to which it can go back.
    earliest: Cycle,
    question: Option<String>,
    picture: Picture,
    keys: Vec<KeyInfo>,
    sights: Vec<String>,
    close_up: Option<CloseUp>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeyInfo {
    /// As a browser names it.
    press: String,
    label: String,
    line: String,
    is_instant: bool,
    is_irreversible: bool,
}

#[derive(Serialize)]
struct CloseUp {
    name: String,
    /// `None` once the sight is gone.
    seen: Option<(Cell, Picture)>,
}

impl View {
    pub fn of(
        active: &InPlay,
        session: &Session<'_>,
        edition: Edition,
        sight: Option<&str>,
    ) -> Self {
        let (desk, game) = (session.desk(), &*active.game);
        let story = desk.story(active);
        let scene = match game.abilities().page_view {
            Some(view) => view.page_scene(ROOM),
            None => game.scene(ROOM),
        };
        let close_up = |name: &str| CloseUp {
            name: name.into(),
            seen: game.details(name).map(|(at, scene)| (cell(at), (&scene).into())),
        };
        Self {
            game: active.kind.name,
            name: active.name.path(),
            edition,
            status: game.status(),
            is_over: game.is_over(),
            cycle: desk.moment(active).cycle,
            is_loaded: desk.is_loaded(active),
            earliest: if story.is_some() { 0 } else { desk.earliest(active) },
            link: story.as_ref().and_then(link::write),
            question: match session.waits_for() {
                Wait::Screen(watched) => watched.question,
                _ => None,
            },
            picture: (&scene).into(),
            keys: game.keys().into_iter().filter_map(|key| KeyInfo::of(key.into())).collect(),
            sights: game.targets().take(MOST_SIGHTS).map(|(_, name)| name).collect(),
            close_up: sight.map(close_up),
        }
    }
}

impl KeyInfo {
    fn of(Key { press, label, line, is_instant, is_irreversible }: Key) -> Option<Self> {
        let press = match press {
            Press::Arrow(Direction::Up) => "ArrowUp".into(),
            Press::Arrow(Direction::Down) => "ArrowDown".into(),
            Press::Arrow(Direction::Left) => "ArrowLeft".into(),
            Press::Arrow(Direction::Right) => "ArrowRight".into(),
            Press::Char(c) => c.into(),
            Press::Enter => "Enter".into(),
            _ => return None,
        };
        Some(Self { press, label, line, is_instant, is_irreversible })
    }
}
