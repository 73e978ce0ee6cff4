//! What `rewind` promises.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[expect(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../examples/game.rs"]
mod life;

/// The ants only run. Life, a plugin's game, also takes lines that change it between two cycles.
const GAMES: [(&str, &str); 2] =
    [("ants --size 9x9 --raid-odds 5", "ants::"), ("life --size 9x9 --density 40", "life::")];

#[derive(Debug, Clone)]
enum Deed {
    Run(usize),
    Rewind(usize),
    Type(&'static str),
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let lines = &["flip 1 1", "flip 4 5", "flip 5 5", "undo", "redo", "nonsense", "state"][..];
    let deed = prop_oneof![
        3 => (1..40_usize).prop_map(Deed::Run),
        2 => (1..50_usize).prop_map(Deed::Rewind),
        3 => prop::sample::select(lines).prop_map(Deed::Type),
    ];
    prop::collection::vec(deed, 1..16)
}

fn cycle(player: &mut Player<'_>) -> usize {
    let desk = player.session.desk_mut();
    desk.timelines.now(desk.world.active().unwrap()).try_into().unwrap()
}

/// Runs up to `count` cycles, and gives the events of each whose names start with `prefix`.
fn run(player: &mut Player<'_>, count: usize, prefix: &str) -> Vec<Vec<String>> {
    player.gives(Input::Line(&format!("run {count}")));
    let mut cycles = Vec::new();
    while let Wait::Tick(Some(_)) = player.session.waits_for() {
        let told = player.gives(Input::Tick);
        cycles.push(told.texts(prefix).into_iter().map(String::from).collect());
    }
    player.gives(Input::Tick);
    cycles
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Snapshots come at any pace, and a small budget thins them out.
    #[test]
    fn run_rewind_and_run_again_is_an_unbroken_run(
        (start, prefix) in prop::sample::select(&GAMES[..]),
        seed in 0..1000_u64,
        tick in prop::sample::select(&[0, 100, 5000][..]),
        budget in prop::sample::select(&[15_000, usize::MAX][..]),
        deeds in deeds(),
    ) {
        let start = format!("{start} --seed {seed}");
        let mut rig = Rig::with(life::Conway);
        rig.host.tick = Duration::from_micros(tick);
        let mut player = rig.after(&[&start]);
        player.session.desk_mut().timelines.budget = budget;
        // For each cycle that stands, the lines typed in it and the events of the step after it.
        let mut cycles = vec![(Vec::new(), Vec::new())];
        for deed in deeds.into_iter().chain([Deed::Run(20)]) {
            match deed {
                Deed::Type(line) => {
                    player.types(&[line]);
                    cycles.last_mut().unwrap().0.push(line);
                }
                Deed::Run(count) => for events in run(&mut player, count, prefix) {
                    cycles.last_mut().unwrap().1 = events;
                    cycles.push(Default::default());
                },
                Deed::Rewind(count) => {
                    let told = player.types(&[&format!("rewind {count}")]);
                    prop_assert_eq!((told.texts(prefix), told.errors()), (vec![], vec![]));
                    cycles.truncate(cycles.len().saturating_sub(count).max(1));
                    prop_assert_eq!(cycle(&mut player), cycles.len() - 1);
                }
            }
        }

        let mut unbroken = Rig::with(life::Conway);
        let mut unbroken = unbroken.after(&[&start]);
        let (last, _) = cycles.pop().unwrap();
        for (lines, events) in cycles {
            unbroken.types(&lines);
            prop_assert_eq!(run(&mut unbroken, 1, prefix), [events]);
        }
        unbroken.types(&last);
        prop_assert_eq!(player.save(), unbroken.save());
    }
}

#[test]
fn rewinding_past_the_start_stops_there_and_says_so() {
    const STOPPED: &str = "Stopped at the start, where the game began or was loaded.";
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    let start = player.save();
    assert_eq!(
        player.types(&["run 30", "rewind"]).said(),
        ["Rewound 1 cycle: cycle 29, 4 hills left."]
    );
    assert_eq!(
        player.types(&["rewind 99"]).said(),
        ["Rewound 29 cycles: cycle 0, 4 hills left.", STOPPED]
    );
    assert_eq!(player.types(&["rewind"]).said(), [STOPPED]);
    assert_eq!(player.save(), start);
}

#[test]
fn a_load_or_a_new_game_is_a_new_start_and_another_game_is_not() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 10", "save", "run 5", "load", "run 3", "rewind 8"]);
    assert_eq!(player.status(), "cycle 10, 4 hills left");
    player.types(&["run 4", "menu", "warriors", "menu", "ants", "rewind 3"]);
    assert_eq!(player.status(), "cycle 11, 4 hills left");
    player.types(&["menu", "new ants --hills 2", "rewind"]);
    assert_eq!(player.status(), "cycle 0, 2 hills left");
}

#[test]
fn a_replay_starts_from_a_recent_snapshot_and_can_be_stopped_with_nothing_lost() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 100"]);
    let before = player.save();
    player.gives(Input::Line("rewind 10"));
    let Wait::Tick(Some(Progress { total, .. })) = player.session.waits_for() else { panic!() };
    assert!((1..=16).contains(&total.unwrap()), "{total:?}");
    player.gives(Input::Tick);
    assert_eq!(player.gives(Input::Interrupt).said(), ["Not rewound; the game is where it was."]);
    assert_eq!(player.save(), before);
    player.types(&["rewind 2"]);
    assert_eq!(player.status(), "cycle 98, 4 hills left");
}

#[test]
fn a_game_plays_sixteen_times_as_long_as_a_snapshot_takes_before_the_next() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 100"]);
    let replays = (1..40).filter_map(|cycles| {
        player.gives(Input::Line(&format!("rewind {cycles}")));
        let Wait::Tick(progress) = player.session.waits_for() else { panic!() };
        player.gives(Input::Interrupt);
        progress.inspect(|progress| assert_eq!(progress.cycles, 0))?.total
    });
    assert!((15..=16).contains(&replays.max().unwrap()));
}

#[test]
fn a_game_too_large_for_the_budget_plays_on_and_says_why_it_cannot_be_rewound() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    player.session.desk_mut().timelines.budget = 100;
    let told = player.types(&["run 5", "rewind"]);
    assert!(
        told.errors()[0].starts_with("error: cannot rewind this game: it is larger than the limit")
    );
    assert_eq!(player.status(), "cycle 5, 4 hills left");
}

#[test]
fn lines_that_outgrow_the_budget_move_the_start_and_that_is_said() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    player.session.desk_mut().timelines.budget = 20_000;
    let told = player.types(&["run 5", &"x".repeat(20_000), "run 40", "rewind 99"]);
    assert_eq!(told.said()[1], "Stopped at the start of what the timeline has room for.");
    assert_eq!(cycle(&mut player), 5);

    // A link without the lost line would lead to another game.
    let desk = player.session.desk_mut();
    assert!(desk.story(desk.world.active().unwrap()).is_none());
}
