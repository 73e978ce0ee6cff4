//! `--runs`, `--vary` and `--csv`.

use crate::support::Folder;

const SMALL: &str = "ants --size 8x8 --vary hills=2,3 --vary raid-odds=10,50";

#[test]
fn the_table_is_the_same_for_any_jobs_and_ranges_of_seeds_join_into_it() {
    let folder = Folder::new();
    let report = folder.run(&format!("{SMALL} --seed 5 --runs 12 --jobs 1 --csv a.csv"), "").ok();
    assert_eq!(
        folder.run(&format!("{SMALL} --seed 5 --runs 12 --jobs 7 --csv b.csv"), "").ok(),
        report
    );
    let table = folder.read("a.csv");
    assert_eq!((table.lines().count(), &table), (49, &folder.read("b.csv")));

    let [first, second] = ["5 --runs 4", "9 --runs 8"]
        .map(|range| folder.run(&format!("{SMALL} --seed {range} --csv -"), "").ok());
    assert_eq!(first + second.split_once('\n').unwrap().1, table);
    for expected in [
        "12 runs --hills 3 --raid-odds 50: 12 ended",
        "95% interval",
        "\nwarlike ",
        "\narmour ",
        "#\n",
        "median",
    ] {
        assert!(report.contains(expected), "{expected}");
    }
}

#[test]
fn any_row_can_be_replayed() {
    let folder = Folder::new();
    let table = folder.run(&format!("{SMALL} --seed 1 --runs 2 --csv -"), "").ok();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][7..11], ["max-cycles", "cycles", "ended", "winner"]);
    for row in &rows[1..] {
        let flags: Vec<_> = rows[0]
            .iter()
            .zip(row)
            .take(8)
            .map(|(flag, value)| format!("--{flag} {value}"))
            .collect();
        let summary =
            folder.run(&format!("ants {} --cycles all --quiet", flags.join(" ")), "").ok();
        assert!(
            summary.starts_with(&format!("Winner: hill {} ", row[10]))
                && summary.contains(&format!("Cycles run: {}\n", row[8]))
        );
    }
}

#[test]
fn games_that_do_not_end_are_counted() {
    assert!(
        Folder::new()
            .run("ants --runs 3 --cycles 10 --raid-odds 0", "")
            .ok()
            .contains("3 runs: 0 ended, 3 did not end")
    );
}

#[test]
fn a_wrong_experiment_is_refused_before_any_run() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--vary hils=2,3", "did you mean 'hills'?"),
        ("--vary hills", "is not FLAG=A,B,.."),
        ("--vary hills=2,,3", "'' is not a whole number"),
        (
            "--vary hills=2,9 --vary size=20x20,4x4",
            "'9' is not a whole number from 2 to 2, with --hills 9 --size 4x4",
        ),
        ("--vary hills=2 --hills 3", "already given"),
        ("--seed 18446744073709551615", "seeds and runs end at"),
        ("--jobs 0", "from 1 to 1024"),
        ("--save a", "cannot be used with '--runs'"),
    ] {
        folder.run(&format!("ants --runs 1000000000 --csv a.csv {flags}"), "").fails(2, cause);
    }
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn nearly_all_default_games_end_and_no_hill_number_is_favoured() {
    let table = Folder::new().run("ants --seed 1 --runs 1000 --cycles 50000 --csv -", "").ok();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert!(rows.iter().filter(|row| row[9] == "true").count() >= 990);
    // Three standard deviations either side of 250.
    let wins = ["1", "2", "3", "4"].map(|hill| rows.iter().filter(|row| row[10] == hill).count());
    assert!(wins.iter().all(|wins| (209..=291).contains(wins)), "{wins:?}");
}

#[test]
fn every_figure_says_what_it_covers() {
    let report = Folder::new().run("ants --seed 1 --runs 40 --cycles 200", "").ok();
    let ended = report.split_once("40 runs: ").unwrap().1.split_once(' ').unwrap().0;
    for words in [&format!("only the {ended} games that ended"), "Duels only", "median over 200"] {
        assert!(report.contains(words), "{words:?} in {report}");
    }
    // An unfinished game is no loss: one of the four hills wins each game that is counted.
    let temperaments = report.lines().skip_while(|line| !line.starts_with("temperament")).skip(1);
    let column = |index| {
        let cell = |line: &str| line.split_whitespace().nth(index).unwrap().parse::<u32>().unwrap();
        temperaments.clone().take(3).map(cell).sum::<u32>()
    };
    assert_eq!([column(1), column(2)], [1, 4].map(|hills| hills * ended.parse::<u32>().unwrap()));
}

#[test]
fn a_value_that_is_given_twice_is_played_once() {
    let run =
        |vary| Folder::new().run(&format!("ants --seed 1 --runs 2 --vary {vary} --csv -"), "");
    for (twice, once) in
        [("hills=2,3,2", "hills=2,3"), ("hills=2,02", "hills=2"), ("size=9x9,9X9", "size=9x9")]
    {
        let ran = run(twice);
        ran.fails(0, "given twice");
        assert_eq!(ran.out, run(once).ok());
    }
}
