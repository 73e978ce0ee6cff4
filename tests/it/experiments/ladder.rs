//! The five reference queens: how they enter a game, and how strong they are.

#[path = "../../../exercises/course/strategy2/solution.rs"]
#[allow(dead_code, clippy::pedantic, reason = "it is a student's file, and its plugin is not used")]
mod solution;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Share, Temperament, TemperamentKind};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Bus, Plugin, Registrar, Seed};
use tiltyard_games::Ants;
use tiltyard_games::contest::{Contest, Rung};
use tiltyard_patterns::engine::build_registry;

use self::solution::Opportunist;
use crate::support::{Folder, column};

#[test]
fn a_rung_plays_only_when_it_is_named() {
    let victors = |flags: &str| {
        let command = format!("ants --rules trails --seed 1 --runs 6 --tournament {flags} --csv -");
        column(&Folder::new().run(&command, "").ok(), "victor")
    };
    assert!(!victors("").concat().contains("rung"));
    assert!(victors("--queens balanced,rung3").contains(&"rung3".into()));
}

#[test]
fn a_contest_is_the_same_game_as_the_one_with_named_queens() {
    let command = "ants --rules trails --queens rung4,rung3 --seed 7 --runs 1 --csv -";
    let table = Folder::new().run(command, "").ok();
    let (cycles, winner) = play(7, [Box::new(Rung::Evade), Box::new(Rung::Raid)]);
    assert_eq!(column(&table, "cycles"), [cycles.to_string()]);
    assert_eq!(column(&table, "winner"), [(winner.unwrap() + 1).to_string()]);
}

#[derive(Serialize, Deserialize)]
struct Namesake;

#[typetag::serde(name = "test.namesake")]
impl Temperament for Namesake {
    fn name(&self) -> &'static str {
        "rung5"
    }

    fn orders(&mut self, _: &Report<'_>) -> Orders {
        Orders::breed(1, 0)
    }
}

impl Plugin for Namesake {
    fn name(&self) -> &'static str {
        "namesake"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("has the name of a rung", || Box::new(Self)));
    }
}

#[test]
fn a_plugins_queen_can_have_the_name_of_a_rung() {
    let gathers = |app| {
        let game = "ants --rules trails --queens rung5,balanced --seed 1";
        Sandbox::new(app).unwrap().play(game, &["run 5"]).text().contains("hill 1 gathers at")
    };
    assert!(gathers(App::new().plugin(Builtins)));
    assert!(!gathers(App::new().plugin(Builtins).plugin(Namesake)));
}

/// The solution of `strategy2`, with other numbers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Retuned {
    first_foragers: usize,
    ratio: (u16, u16),
    /// She marches with this multiple of her rival's warriors, plus this many.
    lead: (usize, usize),
}

#[typetag::serde(name = "test.retuned")]
impl Temperament for Retuned {
    fn name(&self) -> &'static str {
        "retuned"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        Opportunist.share(caste)
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let is_growing = report.foragers() < self.first_foragers;
        let (foragers, warriors) = if is_growing { (1, 0) } else { self.ratio };
        let needed = self.lead.0 * report.nearest().warriors() + self.lead.1;
        Orders::breed(foragers, warriors).march_if(report.guards() >= needed, report.nearest())
    }
}

/// Returns the number of cycles, and the index of the winner.
fn play(seed: u64, queens: [Box<dyn Temperament>; 2]) -> (u64, Option<usize>) {
    let registry = build_registry(&[&Ants]).unwrap();
    let mut contest = Contest::new(Seed::new(seed), queens, &registry, Bus::new()).unwrap();
    while !contest.is_over() {
        contest.step();
    }
    (contest.cycle(), contest.winner())
}

/// Returns the score of `queen` in percent, over 500 seeds that are each played from both seats.
/// The rungs were not designed on these seeds.
fn score<Q, R>(queen: impl Fn() -> Q + Sync, rival: impl Fn() -> R + Sync) -> f64
where
    Q: Temperament + 'static,
    R: Temperament + 'static,
{
    let points = |seed, seat| {
        let mut queens: [Box<dyn Temperament>; 2] = [Box::new(queen()), Box::new(rival())];
        queens.rotate_left(seat);
        play(seed, queens).1.map_or(0.5, |winner| f64::from(winner == seat))
    };
    let seeds = (9_000_001..=9_000_500).into_par_iter();
    seeds.map(|seed| points(seed, 0) + points(seed, 1)).sum::<f64>() / 10.0
}

#[test]
#[ignore = "slow"]
fn the_ladder_is_as_strong_as_the_manual_says() {
    let manual =
        std::fs::read_to_string(crate::support::project("docs/learning/queens.md")).unwrap();
    let mut missing = Vec::new();
    let mut documented = |row: &str, score: f64| {
        let row = format!("| {row} | {score:.1}% |");
        missing.extend((!manual.contains(&row)).then_some(row));
        score
    };
    for &[below, rung] in Rung::ALL.array_windows() {
        let row = format!("`{}` against `{}`", rung.name(), below.name());
        assert!(documented(&row, score(|| rung, || below)) >= 60.0, "{row}");
    }
    let top = || Rung::Blockade;
    let against_solution = score(top, || Opportunist);
    assert!(documented("`rung5` against the solution of `strategy2`", against_solution) >= 80.0);

    let original = Retuned { first_foragers: 20, ratio: (1, 1), lead: (2, 5) };
    assert!((score(top, || original) - against_solution).abs() < 0.01);
    let mut best = 0.0;
    for first_foragers in [0, 6, 12, 20, 40] {
        for ratio in [(2, 1), (1, 2)] {
            for lead in [(0, 1), (0, 5), (1, 2), (2, 5), (3, 10)] {
                best = score(|| Retuned { first_foragers, ratio, lead }, top).max(best);
            }
        }
    }
    assert!(documented("the best of 50 retunings of that solution, against `rung5`", best) < 35.0);
    assert!(missing.is_empty(), "the manual lacks these rows: {missing:#?}");
}
