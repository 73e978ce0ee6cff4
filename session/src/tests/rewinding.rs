//! The guarantees of `rewind`.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[expect(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../examples/game.rs"]
mod life;

#[derive(Debug, Clone)]
enum Move {
    Run(usize),
    Rewind(usize),
    Type(&'static str),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let lines = &["flip 1 1", "flip 4 5", "flip 5 5", "undo", "redo", "nonsense", "state"][..];
    let next_move = prop_oneof![
        3 => (1..40_usize).prop_map(Move::Run),
        2 => (1..50_usize).prop_map(Move::Rewind),
        3 => prop::sample::select(lines).prop_map(Move::Type),
    ];
    prop::collection::vec(next_move, 1..16)
}

fn cycle(player: &mut Player<'_>) -> usize {
    let shared = &mut player.session.shared;
    shared.recordings.get(shared.world.active().unwrap()).cycle().try_into().unwrap()
}

/// Runs up to `count` cycles, and returns each cycle's events whose names start with `prefix`.
fn run(player: &mut Player<'_>, count: usize, prefix: &str) -> Vec<Vec<String>> {
    player.send(Input::Line(&format!("run {count}")));
    let mut cycles = Vec::new();
    while let Wait::Tick(Some(_)) = player.session.waits_for() {
        let emitted = player.send(Input::Tick);
        cycles.push(emitted.texts(prefix).into_iter().map(String::from).collect());
    }
    player.send(Input::Tick);
    cycles
}

/// Snapshots are taken at various rates, and a small budget removes some of them.
#[derive(Debug)]
struct Case {
    seed: u64,
    tick: u64,
    budget: usize,
    moves: Vec<Move>,
}

fn cases() -> impl Strategy<Value = Case> {
    let ticks = prop::sample::select(&[0, 100, 5000][..]);
    let budgets = prop::sample::select(&[15_000, usize::MAX][..]);
    (0..1000_u64, ticks, budgets, moves()).prop_map(|(seed, tick, budget, moves)| Case {
        seed,
        tick,
        budget,
        moves,
    })
}

/// Asserts that rewinding and running again equals an uninterrupted run.
fn check_rewinding(start: &str, prefix: &str, Case { seed, tick, budget, moves }: Case) {
    let start = format!("{start} --seed {seed}");
    let mut fixture = Fixture::with(&life::Conway);
    fixture.host.tick = Duration::from_micros(tick);
    let mut player = fixture.after(&[&start]);
    player.set_budget(budget);
    // For each cycle that is not rewound: the lines typed in it, and the events of its step.
    let mut cycles = vec![(Vec::new(), Vec::new())];
    for next_move in moves.into_iter().chain([Move::Run(20)]) {
        match next_move {
            Move::Type(line) => {
                player.type_lines(&[line]);
                cycles.last_mut().unwrap().0.push(line);
            }
            Move::Run(count) => {
                for events in run(&mut player, count, prefix) {
                    cycles.last_mut().unwrap().1 = events;
                    cycles.push(Default::default());
                }
            }
            Move::Rewind(count) => {
                let emitted = player.type_lines(&[&format!("rewind {count}")]);
                assert_eq!((emitted.texts(prefix), emitted.errors()), (vec![], vec![]));
                cycles.truncate(cycles.len().saturating_sub(count).max(1));
                assert_eq!(cycle(&mut player), cycles.len() - 1);
            }
        }
    }

    let mut unbroken = Fixture::with(&life::Conway);
    let mut unbroken = unbroken.after(&[&start]);
    let (last, _) = cycles.pop().unwrap();
    for (lines, events) in cycles {
        unbroken.type_lines(&lines);
        assert_eq!(run(&mut unbroken, 1, prefix), [events]);
    }
    unbroken.type_lines(&last);
    assert_eq!(player.save(), unbroken.save());
}

proptest! {
    #![proptest_config(Config { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_rewound_farm_equals_an_uninterrupted_one(case in cases()) {
        check_rewinding("ants --size 9x9 --raid-odds 5", "ants::", case);
    }

    /// The ants only run. Life, a plugin's game, also accepts lines that change it between cycles.
    #[test]
    fn a_rewound_game_of_life_equals_an_uninterrupted_one(case in cases()) {
        check_rewinding("life --size 9x9 --density 40", "life::", case);
    }
}

#[test]
fn rewinding_past_the_start_stops_there_and_says_so() {
    const STOPPED: &str = "Stopped at the start, where the game began or was loaded.";
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    let start = player.save();
    assert_eq!(
        player.type_lines(&["run 30", "rewind"]).said(),
        ["Rewound 1 cycle: cycle 29, 4 hills left."]
    );
    assert_eq!(
        player.type_lines(&["rewind 99"]).said(),
        ["Rewound 29 cycles: cycle 0, 4 hills left.", STOPPED]
    );
    assert_eq!(player.type_lines(&["rewind"]).said(), [STOPPED]);
    assert_eq!(player.save(), start);
}

#[test]
fn loading_or_restarting_clears_the_history_but_switching_games_does_not() {
    let mut fixture = Fixture::new();
    let mut player =
        fixture.after(&[ENDLESS, "run 10", "save", "run 5", "load", "run 3", "rewind 8"]);
    assert_eq!(player.status(), "cycle 10, 4 hills left");
    player.type_lines(&["run 4", "menu", "warriors", "menu", "ants", "rewind 3"]);
    assert_eq!(player.status(), "cycle 11, 4 hills left");
    player.type_lines(&["menu", "new ants --hills 2", "rewind"]);
    assert_eq!(player.status(), "cycle 0, 2 hills left");
}

#[test]
fn a_replay_starts_from_a_recent_snapshot_and_can_be_stopped_with_nothing_lost() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 100"]);
    let before = player.save();
    player.send(Input::Line("rewind 10"));
    let Wait::Tick(Some(Progress { total, .. })) = player.session.waits_for() else { panic!() };
    assert!((1..=16).contains(&total.unwrap()), "{total:?}");
    player.send(Input::Tick);
    assert_eq!(
        player.send(Input::Interrupt).said(),
        ["The rewind was cancelled; the game is unchanged."]
    );
    assert_eq!(player.save(), before);
    player.type_lines(&["rewind 2"]);
    assert_eq!(player.status(), "cycle 98, 4 hills left");
}

#[test]
fn a_game_plays_sixteen_times_as_long_as_a_snapshot_takes_before_the_next() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 100"]);
    let replays = (1..40).filter_map(|cycles| {
        player.send(Input::Line(&format!("rewind {cycles}")));
        let Wait::Tick(progress) = player.session.waits_for() else { panic!() };
        player.send(Input::Interrupt);
        progress.inspect(|progress| assert_eq!(progress.cycles, 0))?.total
    });
    assert!((15..=16).contains(&replays.max().unwrap()));
}

#[test]
fn a_game_too_large_for_the_budget_plays_on_and_says_why_it_cannot_be_rewound() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    player.set_budget(100);
    let emitted = player.type_lines(&["run 5", "rewind"]);
    assert!(
        emitted.errors()[0]
            .starts_with("error: cannot rewind this game: it is larger than the limit")
    );
    assert_eq!(player.status(), "cycle 5, 4 hills left");
}

#[test]
fn rewind_reports_history_that_was_dropped_for_the_budget() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    player.set_budget(20_000);
    let emitted = player.type_lines(&["run 5", &"x".repeat(20_000), "run 40", "rewind 99"]);
    assert_eq!(emitted.said()[1], "Stopped at the oldest cycle that is still stored.");
    assert_eq!(cycle(&mut player), 5);

    // A link without the lost line would lead to another game.
    let shared = &mut player.session.shared;
    assert!(shared.playthrough(shared.world.active().unwrap()).is_none());
}
