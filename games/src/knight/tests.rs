//! Helpers for the knight's tests, most of which compare a board before and after a command.

mod attacks;
mod boards;
mod groups;
mod playing;
mod previews;
mod puzzles;
mod scoring;
mod solving;

use super::game::KnightGame;
use super::plugin;
use crate::Knight;
use crate::fixtures::Workbench;

type Bench = Workbench<KnightGame>;

/// Starts a game on a board whose rows are separated by spaces.
fn on(board: &str) -> Bench {
    Workbench::start(&[&Knight], plugin::start, 1, &[("board", &board.replace(' ', "\n"))]).unwrap()
}

fn generated(seed: u64, size: &str, difficulty: &str) -> Bench {
    Workbench::start(&[&Knight], plugin::start, seed, &[("size", size), ("difficulty", difficulty)])
        .unwrap()
}

impl Bench {
    /// Returns the board as it is printed at the prompt.
    fn board(&self) -> String {
        super::view::board(&self.game.quest).to_string()
    }

    /// Returns the board in the form that `on` accepts.
    fn rows(&self) -> String {
        let picture = self.board();
        let rows = picture.lines().filter_map(|line| line.split_once('|'));
        rows.map(|(_, row)| row.replace(' ', "")).collect::<Vec<_>>().join(" ")
    }

    fn spent(&self) -> u32 {
        self.game.quest.spent.game.get()
    }

    /// Plays a line, and returns the text of its events, without the boards.
    fn output(&mut self, line: &str) -> String {
        self.play(line).unwrap();
        let events = self.events.take();
        let output = events.iter().filter(|event| event.name().starts_with("knight::"));
        output.map(tiltyard_patterns::observer::Record::text).collect::<Vec<_>>().join("\n")
    }

    fn solution(&mut self) -> (String, u32, bool) {
        self.play("solve").unwrap();
        let event = self
            .events
            .take()
            .into_iter()
            .find(|event| event.name() == "knight::solution")
            .unwrap();
        (
            event.field("commands").unwrap(),
            event.field("cost").unwrap(),
            event.field("proved").unwrap(),
        )
    }
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
