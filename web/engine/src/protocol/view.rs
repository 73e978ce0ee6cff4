//! The current state of a game, as the page shows it.

use serde::Serialize;
use tiltyard_patterns::engine::{GameInstance, Key};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::support::scene::{Gauge, MIN_GRID_SIZE, Part};
use tiltyard_patterns::{Direction, Game, KeyControls, Press, Tint};
use tiltyard_session::history::link;
use tiltyard_session::{Session, Wait};
use ts_rs::TS;

use super::picture::{Cell, MAX_SIZE, Picture, cell};
use crate::host::observers::summary_of;

const MAX_TARGETS: usize = 10;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The name of the game's kind.
    game: &'static str,
    /// `KIND` or `KIND/VARIANT`. Only one game with each name can be in progress.
    name: String,
    /// Distinguishes successive games with the same name. It is 0 for a restored checkpoint.
    edition: u64,
    status: String,
    is_over: bool,
    cycle: Cycle,
    /// Whether the game was loaded from a save. Its cycles are then counted from the load.
    is_loaded: bool,
    /// `None` if the game's moves are unknown, or too many for a link.
    link: Option<String>,
    /// The earliest cycle that the game can go back to.
    earliest: Cycle,
    question: Option<String>,
    picture: Picture,
    /// The results of a game that ran in cycles and has ended.
    summary: Option<Picture>,
    keys: Vec<KeyInfo>,
    /// The layers that the duel simulator can use in this game.
    layers: Vec<String>,
    /// The names of the most important targets that can be shown in close-up.
    targets: Vec<String>,
    close_up: Option<CloseUp>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Key")]
#[serde(rename_all = "camelCase")]
struct KeyInfo {
    /// The key, as `KeyboardEvent.key` names it.
    press: String,
    label: String,
    line: String,
    is_instant: bool,
    is_irreversible: bool,
    /// Whether it can be pressed now.
    is_enabled: bool,
}

#[derive(Serialize, TS)]
struct CloseUp {
    name: String,
    /// `None` if the target no longer exists.
    seen: Option<(Cell, Picture)>,
}

impl View {
    pub fn new(active: &GameInstance, session: &Session<'_>, target: Option<&str>) -> Self {
        let (shared, game) = (session.shared(), &*active.game);
        let playthrough = shared.playthrough(active);
        let scene = match game.abilities().page_view {
            Some(view) => view.page_scene(MAX_SIZE),
            None => game.scene(MAX_SIZE),
        };
        let close_up = |name: &str| CloseUp {
            name: name.into(),
            seen: game.details(name).map(|(at, scene)| (cell(at), (&scene).into())),
        };
        let point = active.kind.duel_simulator.map(|duels| duels.point);
        let layers = active.content.entries().iter().filter(|entry| Some(entry.point) == point);
        Self {
            game: active.kind.name,
            name: active.name.path(),
            edition: shared.edition(active),
            status: game.status(),
            is_over: game.is_over(),
            cycle: shared.moment(active).cycle,
            is_loaded: shared.is_loaded(active),
            earliest: if playthrough.is_some() { 0 } else { shared.earliest_cycle(active) },
            link: playthrough.as_ref().and_then(link::write),
            question: match session.waits_for() {
                Wait::Screen(watched) => watched.question,
                _ => None,
            },
            picture: (&scene).into(),
            summary: summary_of(active).as_ref().map(Picture::from),
            keys: keys_of(game),
            layers: layers.map(|entry| entry.name.clone()).collect(),
            targets: game.targets().take(MAX_TARGETS).map(|(_, name)| name).collect(),
            close_up: target.map(close_up),
        }
    }
}

/// A point on the chart.
#[derive(Serialize, TS)]
pub struct Sample {
    cycle: Cycle,
    /// The name, mark, tint and value of each gauge.
    gauges: Vec<(&'static str, char, Tint, u64)>,
}

impl Sample {
    pub fn new(game: &dyn Game, cycle: Cycle) -> Self {
        let convert = |Gauge { what, style: (mark, tint), value }| (what, mark, tint, value);
        Self { cycle, gauges: Part::gauges(&game.scene(MIN_GRID_SIZE)).map(convert).collect() }
    }
}

/// Returns the keys of the game's layout in their order, and then any others that can be pressed.
fn keys_of(game: &dyn Game) -> Vec<KeyInfo> {
    let mut enabled = game.keys();
    let mut keys = Vec::new();
    for key in game.abilities().keyboard.map(KeyControls::layout).unwrap_or_default() {
        keys.extend(match enabled.iter().position(|other| other.press == key.press) {
            Some(index) => KeyInfo::new(enabled.remove(index), true),
            None => KeyInfo::new(key, false),
        });
    }
    keys.extend(enabled.into_iter().filter_map(|key| KeyInfo::new(key, true)));
    keys
}

impl KeyInfo {
    fn new(key: Key, is_enabled: bool) -> Option<Self> {
        let Key { press, label, line, is_instant, is_irreversible } = key;
        let press = match press {
            Press::Arrow(Direction::Up) => "ArrowUp".into(),
            Press::Arrow(Direction::Down) => "ArrowDown".into(),
            Press::Arrow(Direction::Left) => "ArrowLeft".into(),
            Press::Arrow(Direction::Right) => "ArrowRight".into(),
            Press::Char(c) => c.into(),
            Press::Enter => "Enter".into(),
            _ => return None,
        };
        Some(Self { press, label, line, is_instant, is_irreversible, is_enabled })
    }
}
