//! Playing under the trails rules, and the balance that the manual promises for them.

use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins};

use crate::support::{Folder, column};

#[test]
fn the_main_menu_offers_both_rule_sets() {
    let outcome = Folder::new().run(
        "--seed 1",
        "4\n1\nmenu\ntrails\nrun 1\nmenu\nnew trails --hills 2\nmenu\nnew 1\n\n\nmenu\ntrails\n",
    );
    assert!(outcome.out.contains("  1) ants  ") && outcome.out.contains("  4) trails  "));
    let farms: Vec<_> = outcome
        .out
        .lines()
        .filter_map(|line| Some(line.split_once("an ant farm of ")?.1))
        .collect();
    assert_eq!(
        farms,
        [
            "40x60 with 4 hills. Seed: 1",
            "40x60 with 2 hills. Seed: 1",
            "20x20 with 4 hills. Seed: 1"
        ]
    );
    assert!(outcome.out.contains("The meadow at cycle 0\n") && outcome.out.contains("░ trail"));
    assert_eq!(outcome.err, "");
    assert!(outcome.out.trim_end().rsplit("menu>").next().unwrap().contains("2 hills left"));
}

#[test]
fn a_war_saves_loads_and_rewinds_to_the_same_bytes() {
    let (folder, war) = (Folder::new(), "ants --rules trails --seed 3 --show-every 0");
    folder.run(&format!("{war} --cycles 140 --save a"), "").ok();
    folder.run(&format!("{war} --save b"), "run 300\nrewind 160").ok();
    folder.run(&format!("{war} --save c"), "run 135\nsave d\nload d\nrun 9\nrewind 4").ok();
    let save = folder.read("saves/a.json");
    assert!(["marching", "scents", "campaign"].iter().all(|part| save.contains(part)));
    assert!(folder.read("saves/b.json") == save && folder.read("saves/c.json") == save);

    let sandbox = Sandbox::new(App::new().plugin(Builtins)).unwrap();
    sandbox.check_game("trails --size 15x20", &["run 20", "run 30"]).unwrap();
}

#[cfg(all(unix, feature = "tui"))]
#[test]
fn a_run_can_pause_in_the_cycle_in_which_a_hill_falls() {
    let (folder, war) = (Folder::new(), "ants --rules trails --seed 3");
    let events =
        crate::support::events(&folder.run(&format!("{war} --cycles all --events -"), "").ok());
    let falls: Vec<_> =
        events.iter().filter(|event| event["event"] == "ants::hill_destroyed").collect();
    let mut terminal = crate::pty::Terminal::start(&folder, &format!("{war} --tui"));
    terminal.wait_for("[paused").press("p+++++");
    for ((keys, fall), left) in [" ", ":run all\r"].into_iter().zip(&falls).zip([3, 2]) {
        let paused =
            format!("cycle {}, {left} hills left  [paused, full speed, auto-pause]", fall["cycle"]);
        terminal.press(keys).wait_for(&paused).wait_for(&format!("hill {} falls", fall["hill"]));
    }
    // The chart includes the cycles between two frames, in which hill 3 lost and rebuilt its army.
    terminal.wait_until(|screen| {
        let rows = screen.lines().filter_map(|line| Some(line.split_once("│3 ")?.1));
        let bars: Vec<_> = rows.flat_map(str::chars).filter(|c| ('▁'..='█').contains(c)).collect();
        bars.chunk_by(|a, b| a == b).count() > 3
    });
    // The event list explains each fall, and the map shows the ruins. A rewind removes the last fall
    // from both.
    let ruins = |screen: &str| {
        screen
            .lines()
            .filter_map(|line| line.split_once('│'))
            .flat_map(|(map, _)| map.matches('†'))
            .count()
    };
    let fall = format!("{}: hill {} falls,", falls[1]["cycle"], falls[1]["hill"]);
    terminal.wait_for(&format!("│{fall}")).wait_until(|screen| ruins(screen) == 2).press(",");
    terminal.wait_until(|screen| {
        screen.contains("Rewound") && !screen.contains(&fall) && ruins(screen) == 1
    });
}

/// Each statistic is measured over 1,000 games, starting from seed 1.
#[test]
#[ignore = "slow"]
fn the_game_is_balanced() {
    let table = |flags: &str| {
        Folder::new().run(&format!("ants --rules trails --seed 1 --runs 1000 {flags} -"), "").ok()
    };
    let count = |table: &str, name, value: &str| {
        column(table, name).iter().filter(|cell| *cell == value).count()
    };

    let games = table("--cycles 20000 --csv");
    assert!(count(&games, "ended", "true") >= 990);
    // The range is 250 plus or minus three standard deviations.
    let wins = ["1", "2", "3", "4"].map(|hill| count(&games, "winner", hill));
    assert!(wins.iter().all(|wins| (209..=291).contains(wins)), "{wins:?}");

    let wins = |[winner, loser]: [&str; 2], food: u8| {
        count(
            &table(&format!("--tournament --queens {winner},{loser} --food {food} --csv")),
            "victor",
            winner,
        )
    };
    for pair in [["warlike", "industrious"], ["industrious", "balanced"], ["balanced", "warlike"]] {
        assert!(wins(pair, 2) >= 550, "{pair:?}");
    }
    assert!(
        wins(["industrious", "balanced"], 1).abs_diff(wins(["industrious", "balanced"], 6)) >= 100
    );

    let delivered = |scent: u8| {
        let series = table(&format!("--without warrior --cycles 300 --scent {scent} --series"));
        let rows = column(&series, "cycle").into_iter().zip(column(&series, "delivered"));
        rows.filter(|(cycle, _)| cycle == "300")
            .map(|(_, food)| food.parse::<u32>().unwrap())
            .sum::<u32>()
    };
    assert!(10 * delivered(30) >= 14 * delivered(0));
}
