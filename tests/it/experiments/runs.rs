//! `--runs`, `--vary`, `--csv`, `--series` and `--without`.

use crate::support::{Folder, column};

const SMALL: &str = "ants --size 8x8 --vary hills=2,3 --vary raid-odds=10,50";

#[test]
fn the_table_does_not_depend_on_jobs_or_on_how_the_seeds_are_split() {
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
    let rows: Vec<Vec<_>> = report.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[2].join(" "), "hills raid-odds runs ended median 90%");
    assert_eq!(rows[8].join(" "), "hills raid-odds balanced industrious warlike");
    assert!(rows.len() == 15 && report.lines().all(|row| row.len() <= 80), "{report}");
    assert_eq!(rows[6][..4], ["3", "50", "12", "12"]);

    // A row of the comparison matches a run with only that setting.
    let alone = folder.run("ants --size 8x8 --hills 3 --raid-odds 50 --seed 5 --runs 12", "").ok();
    let warlike = alone.lines().find(|line| line.starts_with("warlike ")).unwrap();
    let rate: f64 =
        warlike.split_whitespace().nth(3).unwrap().trim_end_matches('%').parse().unwrap();
    assert!(
        format!("{rate:.0}%") == rows[12][6] && alone.contains(&format!("median {},", rows[6][4]))
    );
    assert!(["95% interval", "\narmour ", "#\n"].iter().all(|part| alone.contains(part)));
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
fn an_invalid_experiment_is_rejected_before_any_run() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--vary hils=2,3", "did you mean 'hills'?"),
        ("--vary hills", "is not FLAG=A,B,.."),
        ("--vary hills=2,,3", "'' is not a whole number"),
        (
            "--vary hills=2,9 --vary size=20x20,4x4",
            "'9' is not allowed: the only possible value is 2, with --hills 9 --size 4x4",
        ),
        ("--vary hills=2 --hills 3", "already given"),
        ("--seed 18446744073709551615", "the last seed and the number of runs cannot exceed"),
        ("--vary food=3..1", "runs backward"),
        ("--vary hills=1..3", "'1' is not a whole number from 2 to 45, with --hills 1"),
        ("--vary without=blade,blad", "did you mean 'blade'?"),
        ("--tournament --hills 3", "--hills: must be 2"),
        ("--tournament --queens warlike", "needs two or more contenders, but has 1 temperament"),
        ("--tournament --vary queens=warlike+balanced", "cannot be varied"),
        ("--tournament --vary without=,Warlike", "'warlike' plays in the tournament"),
        ("--series - --resume", "--resume: needs --csv FILE"),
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
    // The range is 250 plus or minus three standard deviations.
    let wins = ["1", "2", "3", "4"].map(|hill| rows.iter().filter(|row| row[10] == hill).count());
    assert!(wins.iter().all(|wins| (209..=291).contains(wins)), "{wins:?}");
}

#[test]
fn every_statistic_says_which_games_it_covers() {
    let report = Folder::new().run("ants --seed 1 --runs 40 --cycles 200", "").ok();
    let ended = report.split_once("40 runs: ").unwrap().1.split_once(' ').unwrap().0;
    for words in [&format!("in the {ended} games that ended"), "Duels only", "median over 200"] {
        assert!(report.contains(words), "{words:?} in {report}");
    }
    // Unfinished games are not counted as losses, so one of the four hills wins each counted game.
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
    for (twice, once) in [
        ("hills=2,3,2", "hills=2,3"),
        ("hills=2,02", "hills=2"),
        ("size=9x9,9X9", "size=9x9"),
        ("without=ram+fury,FURY+ram", "without=ram+fury"),
    ] {
        let outcome = run(twice);
        outcome.fails(0, "given twice");
        assert_eq!(outcome.out, run(once).ok());
    }
}

#[test]
fn a_range_expands_to_its_values_and_a_plus_joins_names() {
    let table =
        |vary| Folder::new().run(&format!("ants --seed 1 --runs 2 --csv - --vary {vary}"), "").ok();
    assert_eq!(table("food=1..3,10..30:10"), table("food=1,2,3,10,20,30"));
    let queens = table("queens=warlike+balanced,balanced+balanced+warlike");
    assert_eq!(column(&queens, "hills"), ["2", "3", "2", "3"]);
    assert_eq!(column(&queens, "queens")[1], "balanced+balanced+warlike");
}

#[test]
fn released_columns_keep_their_positions_and_content_can_be_varied() {
    let table = Folder::new()
        .run("ants --seed 1 --runs 1 --vary without=armour,,Blade+fury --csv -", "")
        .ok();
    let heading = table.lines().next().unwrap();
    assert!(
        heading.ends_with("_tried,rules,scent,queens,without,forfeit,panic,checksum"),
        "{heading}"
    );
    assert_eq!(column(&table, "without"), ["armour", "", "blade+fury"]);
    let is_tallied =
        |perk| column(&table, perk).iter().map(|cell| !cell.is_empty()).collect::<Vec<_>>();
    assert_eq!(is_tallied("perk_armour_won"), [false, true, true]);
    assert_eq!(is_tallied("perk_fury_tried"), [true, true, false]);
}

#[test]
fn a_series_has_every_cycle_of_one_run_or_many() {
    let (folder, war) = (Folder::new(), "ants --rules trails --hills 2 --cycles 40");
    let many = format!("{war} --seed 1 --runs 3 --vary food=2,9 --series");
    folder.run(&format!("{many} a.csv --jobs 1"), "").ok();
    let series = folder.run(&format!("{many} - --jobs 5"), "").ok();
    assert_eq!((series.lines().count(), &series), (1 + 3 * 2 * 41 * 2, &folder.read("a.csv")));

    // A single run writes the same rows without the varied flag. A loaded run continues its count.
    let one = folder.run(&format!("{war} --seed 3 --food 9 --series - --save a"), "").ok();
    let rows: Vec<_> = one.lines().skip(1).map(|row| format!("{row},9\n")).collect();
    assert!(series.ends_with(&rows.concat()));
    folder.run("ants --load a --series b.csv", "run 1\nxray state\nrun 1\n").ok();
    assert_eq!(column(&folder.read("b.csv"), "cycle"), ["41", "41", "42", "42"]);

    let summary = folder.run("ants --load a --cycles 0 --quiet", "").ok();
    let totals: Vec<_> = summary.lines().last().unwrap().split_whitespace().collect();
    let last = |name| column(&one, name).pop().unwrap();
    assert_eq!([last("born"), last("delivered")], [totals[4], totals[6]]);

    folder.run("ants --cycles 1 --series - --events -", "").fails(2, "already in use");
    folder.run("ants --runs 1 --series c --csv ./c", "").fails(1, "for something else");
    folder.run("ants --cycles 1 --series saves/a.json", "").fails(1, "it is a Tiltyard save");
}

#[test]
fn without_removes_content_from_any_game_and_is_saved() {
    let folder = Folder::new();
    let played = folder.run("ants --seed 1 --without BLADE,warlike --cycles 300 --save a", "").ok();
    assert!(
        played.contains("perk fury") && !played.contains("blade") && !played.contains("warlike")
    );
    folder.run("load a", "duel blade vs plain").fails(0, "unknown perk 'blade'");
    folder.run("ants --load a --without fury", "").fails(2, "--without: the loaded world");

    let knight = "knight --size 3x5 --difficulty easy --seed 1";
    folder.run(&format!("--without bow {knight}"), "B").fails(0, "error");
    folder
        .run("warriors - --without status,battle,warrior", "Status")
        .fails(1, "(none is available)");
    let help = folder.run("--without status", "warriors\nhelp").ok();
    assert!(help.contains("Battle") && !help.contains("Status"), "{help}");
    let menu = folder
        .run(
            "--seed 1 --without bow+ram",
            &format!("{knight}\nhelp\nmenu\nants --without fury\nhelp"),
        )
        .ok();
    assert!(["bow", " ram ", "fury  "].iter().all(|name| !menu.contains(name)), "{menu}");

    for (args, cause) in [
        ("ants --without bow", "--without: unknown name 'bow'"),
        ("--without bwo", "did you mean 'bow'?"),
        ("--without bow saves", "starts no game"),
        ("ants --without balanced,industrious,warlike", "needs a temperament"),
        ("ants --without worker,forager,warrior", "needs a room"),
    ] {
        folder.run(args, "").fails(2, cause);
    }
}

#[test]
fn huge_ranges_are_rejected_at_once_with_few_messages() {
    let folder = Folder::new();
    let wrong = folder.run("ants --runs 1 --vary food=1..10000", "");
    wrong.fails(2, "and 9595 more errors");
    assert_eq!(wrong.err.lines().count(), 6);
    // The invalid range at the end is not reported, because the limit is reached first.
    let many =
        folder.run(&format!("ants --runs 1 --vary food={}x..y", "1..9999,".repeat(2000)), "");
    assert_eq!(many.err, "error: --vary: more combinations than the limit of 10000\n");
}
