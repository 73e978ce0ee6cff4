//! What is on the full screen, as plain data.

use std::collections::VecDeque;

use tiltyard_patterns::engine::{InPlay, Key};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_session::{Progress, Watched};
use tui_input::Input;

use super::board::Board;
use super::chart::Chart;
use super::clock::Clock;
use super::cursor::Cursor;
use super::line::History;
use super::watcher::Seen;
use crate::{Scene, Tint};

/// More lines than any pane shows.
const MOST_LINES: usize = 200;

/// Lines with the cycle of each, the oldest first.
pub(super) type Pane = VecDeque<(Cycle, Span)>;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each holds or not whatever the others do")]
pub(super) struct View {
    pub title: String,
    pub watched: Watched,
    /// How far a slow rewind, or a search for calls, has come.
    pub replaying: Option<Progress>,
    pub scene: Scene,
    pub keys: Vec<Key>,
    /// The cycle in which lines now come to the panes.
    pub now: Cycle,
    pub events: Pane,
    /// Those of them since the latest key, each with whether it is the game's own.
    pub fresh: VecDeque<(Span, bool)>,
    pub xray: Pane,
    pub chart: Chart,
    /// Only a stepped game has one.
    pub clock: Option<Clock>,
    /// Whether the game has anything for a cursor to pick.
    pub has_sights: bool,
    pub cursor: Option<Cursor>,
    /// Whether the clock stops at a turning point.
    pub auto_pauses: bool,
    /// Whether one has come since the clock last looked.
    pub has_turned: bool,
    /// A picture that lies over the game until a key is pressed, and how far it is scrolled.
    pub page: Option<(Scene, u16)>,
    /// How many lines of the page did not fit when it was last drawn.
    pub hidden_lines: u16,
    /// The line that is being typed.
    pub typed: Option<Input>,
    pub history: History,
    /// A remark on the latest key, shown until the next.
    pub remark: Option<String>,
    /// A key's line, shown as a preview until it is confirmed.
    pub proposed: Option<String>,
    /// A game with no keys and no clock is played by typing alone.
    pub always_types: bool,
    pub shows_xray: bool,
    pub has_color: bool,
}

impl View {
    pub fn new(has_color: bool) -> Self {
        Self { has_color, ..Self::default() }
    }

    /// Makes ready for a game that was not on screen before.
    pub fn start(&mut self, active: &InPlay) {
        self.clock = active.kind.is_stepped.then(Clock::new);
        (self.chart, self.cursor) = Default::default();
        self.always_types = active.game.keys().is_empty() && !active.kind.is_stepped;
        self.typed = self.always_types.then(Input::default);
    }

    pub fn describe(&mut self, active: &InPlay, watched: Watched) {
        if let Some(clock) = &mut self.clock {
            clock.follow(watched.cycles_left);
        }
        if watched.question.is_some() {
            self.typed.get_or_insert_default();
        }
        (self.watched, self.replaying) = (watched, None);
        self.title = format!("{}: {}", active.name, active.game.status());
        self.has_sights = active.game.targets().next().is_some();
        if let Some(cursor) = &mut self.cursor {
            cursor.follow(&*active.game);
        }
        self.keys = active.game.keys().into_iter().map(Into::into).collect();
    }

    /// After a rewind, what lay ahead has not happened.
    pub fn come_to(&mut self, cycle: Cycle) {
        self.now = cycle;
        for pane in [&mut self.events, &mut self.xray] {
            while pane.pop_back_if(|(when, _)| *when > cycle).is_some() {}
        }
    }

    pub fn take(&mut self, seen: Seen, active: &InPlay) {
        match seen {
            Seen::Opened => self.start(active),
            Seen::Frame(scene) => {
                self.chart.sample(self.watched.cycle, &scene);
                // A game that shows itself after each move has nothing to add to the frame.
                // A stepped one shows itself only when asked, and then for its whole tables.
                let is_played = self.clock.is_none();
                self.page.take_if(|(page, _)| is_played && page.to_string() == scene.to_string());
                // A new verdict below a board says what the game's events would, mishaps apart.
                if verdict(&scene).is_some_and(|new| Some(new) != verdict(&self.scene)) {
                    self.fresh.retain(|(line, is_games)| !is_games || line.tint == Tint::Bad);
                }
                self.scene = scene;
            }
            // The frame has the same board, and more to say of it.
            Seen::Page(scene) if Board::of(&scene).is_some() => {}
            Seen::Page(scene) | Seen::Milestone(scene) => self.page = Some((scene, 0)),
            Seen::Line(line) => self.tell(line, true),
            Seen::Remark(line) => self.tell(line, false),
            Seen::TurningPoint(line) => {
                self.has_turned = true;
                self.tell(line, true);
            }
            Seen::Xray(line) => push(&mut self.xray, (self.now, line)),
        }
    }

    fn tell(&mut self, line: Span, is_games: bool) {
        push(&mut self.fresh, (line.clone(), is_games));
        push(&mut self.events, (self.now, line));
    }

    pub fn has_board(&self) -> bool {
        Board::of(&self.scene).is_some()
    }

    /// The line whose preview is wanted. On a board that is also one which is being typed.
    pub fn previewed(&self) -> Option<&str> {
        let typed =
            self.typed.as_ref().filter(|_| self.watched.question.is_none() && self.has_board());
        let typed = typed.map(|line| line.value().trim()).filter(|line| !line.is_empty());
        self.proposed.as_deref().or(typed)
    }
}

fn verdict(scene: &Scene) -> Option<&[Part]> {
    Board::of(scene).map(|(_, _, below)| below).filter(|below| !below.is_empty())
}

fn push<T>(pane: &mut VecDeque<T>, line: T) {
    if pane.len() == MOST_LINES {
        pane.pop_front();
    }
    pane.push_back(line);
}
