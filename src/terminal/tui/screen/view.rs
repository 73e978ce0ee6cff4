//! The state of the game screen, as plain data.

use std::collections::VecDeque;

use tiltyard_patterns::engine::{GameInstance, Key};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_session::{Progress, ScreenState};
use tui_input::Input;

use super::board::Board;
use super::chart::Chart;
use super::clock::Clock;
use super::cursor::Cursor;
use super::observer::Update;
use crate::{Scene, Tint};

/// The number of lines that a pane stores, which is more than it can show.
const MAX_LINES: usize = 200;

/// Lines with the cycle of each, oldest first.
pub type Pane = VecDeque<(Cycle, Span)>;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "the flags are independent of each other")]
pub struct View {
    pub title: String,
    pub state: ScreenState,
    /// The progress of a slow replay, such as a rewind.
    pub replaying: Option<Progress>,
    pub scene: Scene,
    pub keys: Vec<Key>,
    /// The current cycle, which is stored with each new line.
    pub now: Cycle,
    pub events: Pane,
    /// The events since the last key, each with whether it came from the game.
    pub recent_events: VecDeque<(Span, bool)>,
    pub xray: Pane,
    pub chart: Chart,
    /// The clock, if the game is stepped.
    pub clock: Option<Clock>,
    /// Whether the game has anything that the cursor can select.
    pub has_targets: bool,
    pub cursor: Option<Cursor>,
    /// Whether the clock pauses at a turning point.
    pub auto_pauses: bool,
    /// Whether a turning point has occurred in the cycles just run.
    pub saw_turning_point: bool,
    /// A scene that covers the game until a key is pressed, and its scroll position.
    pub page: Option<(Scene, u16)>,
    /// How many lines of the page did not fit when it was last drawn.
    pub hidden_lines: u16,
    /// The input line, while it is open.
    pub input: Option<Input>,
    pub history: History,
    /// A message about the last key, shown until the next key.
    pub remark: Option<String>,
    /// A key's line, shown as a preview until it is confirmed.
    pub proposed: Option<String>,
    /// Whether the input line is always open, because the game has no keys and no clock.
    pub is_input_always_open: bool,
    pub shows_xray: bool,
    pub has_color: bool,
}

impl View {
    /// Resets the view for a game that was not on screen before.
    pub fn start(&mut self, active: &GameInstance) {
        self.clock = active.kind.is_stepped.then(Clock::new);
        (self.chart, self.cursor) = Default::default();
        self.is_input_always_open = active.game.keys().is_empty() && !active.kind.is_stepped;
        self.input = self.is_input_always_open.then(Input::default);
    }

    /// Updates the title, the keys and the cursor from the game.
    pub fn refresh(&mut self, active: &GameInstance, state: ScreenState) {
        if let Some(clock) = &mut self.clock {
            clock.follow(state.cycles_left);
        }
        if state.question.is_some() {
            self.input.get_or_insert_default();
        }
        (self.state, self.replaying) = (state, None);
        self.title = format!("{}: {}", active.name, active.game.status());
        self.has_targets = active.game.targets().next().is_some();
        if let Some(cursor) = &mut self.cursor {
            cursor.follow(&*active.game);
        }
        self.keys = active.game.keys();
    }

    /// Sets the current cycle. After a rewind, this drops the lines from later cycles.
    pub fn set_cycle(&mut self, cycle: Cycle) {
        self.now = cycle;
        for pane in [&mut self.events, &mut self.xray] {
            while pane.pop_back_if(|(when, _)| *when > cycle).is_some() {}
        }
    }

    pub fn apply(&mut self, update: Update, active: &GameInstance) {
        match update {
            Update::Opened => self.start(active),
            Update::Frame(scene) => {
                self.chart.sample(self.state.cycle, &scene);
                // A turn-based game shows its scene after each move, which only repeats the frame.
                // A stepped game shows it only on request, to display its tables in full.
                let is_turn_based = self.clock.is_none();
                self.page
                    .take_if(|(page, _)| is_turn_based && page.to_string() == scene.to_string());
                // New text below a board summarises the game's events, except the bad ones.
                if text_below_board(&scene)
                    .is_some_and(|new| Some(new) != text_below_board(&self.scene))
                {
                    self.recent_events
                        .retain(|(line, is_from_game)| !is_from_game || line.tint == Tint::Bad);
                }
                self.scene = scene;
            }
            // The frame shows the same board, with more information.
            Update::Page(scene) if Board::of(&scene).is_some() => {}
            Update::Page(scene) | Update::Milestone(scene) => self.page = Some((scene, 0)),
            Update::Line(line) => self.add_event(line, true),
            Update::Remark(line) => self.add_event(line, false),
            Update::TurningPoint(line) => {
                self.saw_turning_point = true;
                self.add_event(line, true);
            }
            Update::Xray(line) => push(&mut self.xray, (self.now, line)),
        }
    }

    fn add_event(&mut self, line: Span, is_from_game: bool) {
        push(&mut self.recent_events, (line.clone(), is_from_game));
        push(&mut self.events, (self.now, line));
    }

    pub fn has_board(&self) -> bool {
        Board::of(&self.scene).is_some()
    }

    /// Returns the line to preview: a key's unconfirmed line or, on a board, the line being typed.
    pub fn previewed(&self) -> Option<&str> {
        let input =
            self.input.as_ref().filter(|_| self.state.question.is_none() && self.has_board());
        let input = input.map(|line| line.value().trim()).filter(|line| !line.is_empty());
        self.proposed.as_deref().or(input)
    }
}

/// The lines that were entered earlier.
#[derive(Default)]
pub struct History {
    lines: Vec<String>,
    /// How many lines back the recalled line is, or 0 for a new line.
    back: usize,
}

impl History {
    pub fn add(&mut self, line: &str) {
        if !line.is_empty() && self.lines.last().is_none_or(|last| last != line) {
            self.lines.push(line.into());
        }
        self.back = 0;
    }

    /// Moves `by` lines back in the history, or forward if it is negative, and returns that line.
    pub fn recall(&mut self, by: isize) -> Input {
        self.back = self.back.saturating_add_signed(by).min(self.lines.len());
        let line = self.lines.get(self.lines.len() - self.back);
        line.cloned().map(Input::new).unwrap_or_default()
    }
}

fn text_below_board(scene: &Scene) -> Option<&[Part]> {
    Board::of(scene).map(|(_, _, below)| below).filter(|below| !below.is_empty())
}

fn push<T>(pane: &mut VecDeque<T>, line: T) {
    if pane.len() == MAX_LINES {
        pane.pop_front();
    }
    pane.push_back(line);
}
