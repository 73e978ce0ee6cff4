//! `--resume` either completes a stopped experiment with identical output, or changes nothing.

use std::process::Stdio;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tiltyard::testing::Sandbox;
use tiltyard::{
    App, Context, Game, GameKind, Help, Next, Plugin, Problem, Problems, Registrar, Scene, Setting,
    Size,
};

use crate::support::Folder;

const SWEEP: &str = "ants --size 8x8 --runs 4 --vary hills=2,3 --vary without=,blade";

/// Returns the lines of `text` whose index, counted from 0, satisfies `keep`.
fn lines(text: &str, keep: impl Fn(usize) -> bool) -> String {
    text.split_inclusive('\n')
        .enumerate()
        .filter(|(index, _)| keep(*index))
        .map(|(_, line)| line)
        .collect()
}

/// Returns the table as version 1.1 wrote it.
fn without_checksums(table: &str) -> String {
    table.lines().flat_map(|line| [line.rsplit_once(',').unwrap().0, "\n"]).collect()
}

#[test]
fn any_partial_table_resumes_to_the_same_table_and_report() {
    for command in [SWEEP, "ants --size 8x8 --runs 6 --tournament"] {
        let folder = Folder::new();
        let report = folder.run(&format!("{command} --seed 7 --csv a.csv"), "").ok();
        let table = folder.read("a.csv");
        let from_a_spreadsheet = lines(&table, |line| line < 9).replace("true", "TRUE");
        for left in [
            String::new(),
            table[..20].into(),
            lines(&table, |line| line < 3),
            lines(&table, |line| [0, 1, 2, 5, 9, 10].contains(&line)),
            table[..table.len() - 9].into(),
            format!("\u{feff}{}\r\n", from_a_spreadsheet.replace('\n', "\r\n")),
            from_a_spreadsheet.replace(',', ";"),
            from_a_spreadsheet.replace(',', "\t").replacen("seed", "\"seed\"", 1),
            table.clone(),
            without_checksums(&table),
        ] {
            folder.write("a.csv", &left);
            let resumed = folder.run(&format!("{command} --seed 7 --csv a.csv --resume"), "").ok();
            assert_eq!((&folder.read("a.csv"), &resumed), (&table, &report), "from {left}");
        }
        assert_eq!(folder.names(""), ["a.csv"]);
    }
}

static STARTED: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// A game that records its seed in `STARTED`, and ends after one cycle.
#[derive(Serialize, Deserialize)]
struct Witness {
    seed: u64,
    is_over: bool,
}

#[typetag::serde]
impl Game for Witness {
    fn play(&mut self, _: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        Ok(Next::Ready)
    }

    fn step(&mut self, _: &mut Context<'_>) {
        STARTED.lock().unwrap().push(self.seed);
        self.is_over = true;
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        String::new()
    }
}

struct WitnessPlugin(&'static str);

impl Plugin for WitnessPlugin {
    fn name(&self) -> &'static str {
        self.0
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(
            GameKind::new("witness", "", |setup, _| {
                Ok(Witness { seed: setup.seed().get(), is_over: false })
            })
            .stepped(),
        );
    }
}

#[test]
fn only_rows_from_the_same_program_are_kept_without_being_replayed() {
    let folder = Folder::new();
    let played = |plugin, flags: &str| {
        let sandbox = Sandbox::new(App::new().plugin(WitnessPlugin(plugin))).unwrap();
        let csv = folder.path("a.csv").display().to_string();
        let outcome =
            sandbox.pipe(&format!("witness {flags} --jobs 1 --csv {csv:?} --resume"), b"");
        assert_eq!(outcome.errors(), "");
        std::mem::take(&mut *STARTED.lock().unwrap())
    };
    assert_eq!(played("old", "--runs 3 --seed 7"), [7, 8, 9]);
    // Without `--seed`, the seed comes from the first row, which is always played again.
    assert_eq!(played("old", "--runs 4"), [7, 10]);
    assert_eq!(played("new", "--runs 4"), [7, 8, 9, 10]);
}

/// Registers a game with one setting of this name. It cannot start on seed 2, which stops a run.
struct Declares(&'static str);

impl Plugin for Declares {
    fn name(&self) -> &'static str {
        "declares"
    }

    fn register(&self, registrar: &mut Registrar) {
        let kind = GameKind::new("stops", "", |setup, _| match setup.seed().get() {
            2 => Err(Problem::new("an unlucky seed").into()),
            seed => Ok(Witness { seed, is_over: true }),
        });
        registrar.add(kind.stepped().setting(Setting::switch(self.0, "")));
    }
}

#[test]
fn a_stopped_experiment_suggests_no_flag_that_the_game_has_replaced() {
    let folder = Folder::new();
    let csv = format!("--csv {:?}", folder.path("a.csv").display().to_string());
    for (setting, flags, ending) in [
        ("other", "", "runs; to be able to resume, use --csv FILE"),
        ("other", &*csv, "runs; to continue:"),
        ("csv", "", "runs"),
        ("resume", "", "runs"),
        ("resume", &*csv, "runs"),
    ] {
        let sandbox = Sandbox::new(App::new().plugin(Declares(setting))).unwrap();
        let outcome = sandbox.pipe(&format!("stops --seed 1 --runs 2 --jobs 1 {flags}"), b"");
        let warning = outcome.errors().lines().next().unwrap();
        assert_eq!(warning, format!("warning: stopped after 1 of 2 {ending}"), "{setting}");
    }
}

#[test]
fn an_edit_in_any_row_of_a_tournament_is_rejected() {
    let (folder, command) =
        (Folder::new(), "ants --size 8x8 --seed 7 --runs 4 --tournament --csv a.csv");
    folder.run(command, "").ok();
    for table in [folder.read("a.csv"), without_checksums(&folder.read("a.csv"))] {
        for (number, row) in (1..).zip(table.lines()).skip(1) {
            let mut cells: Vec<_> = row.split(',').collect();
            cells[8] = "99999";
            folder.write("a.csv", table.replace(row, &cells.join(",")));
            folder.run(&format!("{command} --resume"), "").fails(1, &format!("a.csv:{number}: "));
        }
    }
}

#[test]
fn a_second_run_cannot_write_to_the_files_of_one_that_is_running() {
    let (folder, command) = (Folder::new(), "ants --size 8x8 --seed 1 --runs 1000000000");
    let mut first = folder.command(&format!("{command} --csv a.csv --series s.csv --resume"));
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for_rows(&folder, "a.csv");
    let others = ["--csv a.csv --resume", "--csv a.csv", "--csv b.csv --series s.csv"];
    let others =
        others.map(|flags| folder.run(&format!("ants --size 8x8 --seed 1 --runs 2 {flags}"), ""));
    first.kill().unwrap();
    first.wait().unwrap();
    for outcome in others {
        outcome.fails(1, "another run is writing to it");
    }
    assert_eq!(folder.names(""), ["a.csv", "s.csv"]);
}

/// Waits until a file whose name starts with `name` has some rows.
fn wait_for_rows(folder: &Folder, name: &str) {
    let has_rows = |file: &String| {
        file.starts_with(name)
            && folder.path(file).metadata().is_ok_and(|metadata| metadata.len() > 2000)
    };
    while !folder.names("").iter().any(has_rows) {
        std::thread::yield_now();
    }
}

#[test]
fn a_file_from_other_settings_is_rejected_and_left_unchanged() {
    let (folder, command) = (Folder::new(), "ants --runs 3 --csv a.csv");
    folder.run(&format!("{command} --seed 7 --vary hills=2,3"), "").ok();
    let table = folder.read("a.csv");
    let first_row = table.lines().nth(1).unwrap();
    let other_game = table.replacen(first_row, &first_row.replace(",true,", ",false,"), 1);
    let mut cells: Vec<_> = table.lines().last().unwrap().split(',').collect();
    cells[11] = "99";
    let too_many_wins = format!("{}{}\n", lines(&table, |line| line < 6), cells.join(","));
    for (flags, left, cause) in [
        (
            "--seed 7 --vary hills=2,3 --food 4",
            &table,
            "a.csv:2: error: cannot resume: it is from other settings or another program: its 'food' is '3', and here it would be '4'",
        ),
        ("--seed 7 --vary hills=2,4", &table, "a.csv:3: "),
        ("--seed 7 --hills 2", &table, "a.csv:3: "),
        ("--seed 6 --vary hills=2,3", &table, "its seed is 9, and here they are 6 to 8"),
        ("--seed 7 --vary hills=2,3 --rules trails", &table, "its 'size' is '20x20'"),
        ("--seed 7 --vary hills=2,3 --without ram", &table, "cannot resume"),
        ("--seed 7 --vary hills=2,3 --cycles 99999", &table, "its 'max-cycles' is"),
        ("--seed 7 --vary hills=2,3", &other_game, "its 'ended' is 'false'"),
        ("--seed 7 --vary hills=2,3", &table.replace(',', "|"), "does not start with 'seed,'"),
        ("--seed 7 --vary hills=2,3", &other_game.replace(',', ";"), "its 'ended' is 'false'"),
        ("", &"my notes".into(), "does not start with 'seed,'"),
        ("", &"seed,yield\n7,precious".into(), "its heading does not start with 'seed,size,"),
        ("", &"seed,size\n".into(), "its heading does not start with"),
        ("--seed 7 --vary hills=2,3", &too_many_wins, "'temperament_balanced_won' is '99'"),
        (
            "--seed 7 --vary hills=2,3",
            &format!("{},odd\n", table.trim_end()),
            "'odd' would be lost",
        ),
        ("--seed 7 --vary hills=2,3", &format!("{} odd", table.trim_end()), " odd' would be lost"),
        ("--seed 7 --vary hills=2,3", &table.replacen('\n', ",notes\n", 1), "no column 'notes'"),
    ] {
        folder.write("a.csv", left);
        folder.run(&format!("{command} {flags} --resume"), "").fails(1, cause);
        assert_eq!((&folder.read("a.csv"), folder.names("").len()), (left, 1));
    }
}

#[test]
fn a_series_is_resumed_with_its_table() {
    let (folder, command) = (Folder::new(), format!("{SWEEP} --seed 7 --csv a.csv --series s.csv"));
    folder.run(&command, "").ok();
    let [table, series] = ["a.csv", "s.csv"].map(|name| folder.read(name));
    let resume = |left: &str| {
        folder.write("a.csv", lines(&table, |line| line < 6 || line == 8));
        folder.write("s.csv", left);
        folder.run(&format!("{command} --resume"), "")
    };
    let second_seed = series.find("\n8,").unwrap();
    let in_a_last_cycle = series[..second_seed].rfind('\n').unwrap() + 1;
    for length in [series.len(), series.len() - 30, second_seed + 9, in_a_last_cycle, 9, 0] {
        resume(&series[..length]).ok();
        assert_eq!([folder.read("a.csv"), folder.read("s.csv")], [&*table, &series], "{length}");
    }
    resume(&series.replace(',', ";")).ok();
    assert_eq!(folder.read("s.csv"), series);
    folder.run(&format!("{SWEEP} --seed 7 --cycles 9 --series short.csv"), "").ok();
    for (left, line) in [
        (series.replacen("true", "false", 1), 2),
        (lines(&series, |line| line != 4), 5),
        (
            lines(&series, |line| line + 3 != series[..second_seed].lines().count()),
            series[..second_seed].lines().count() - 2,
        ),
        (folder.read("short.csv"), 22),
    ] {
        resume(&left).fails(1, &format!("s.csv:{line}: error: cannot resume"));
        assert_eq!((folder.read("a.csv").lines().count(), folder.read("s.csv")), (7, left));
    }
}

#[cfg(unix)]
#[test]
fn rows_after_a_gap_survive_a_stop_or_a_kill() {
    use rustix::process::Signal;

    for signal in [Signal::INT, Signal::KILL] {
        let folder = Folder::new();
        folder.run("ants --size 8x8 --seed 999999999 --runs 2 --csv a.csv", "").ok();
        let table = folder.read("a.csv");
        let resume =
            "ants --size 8x8 --seed 1 --runs 1000000000 --csv a.csv --series s.csv --resume";
        let mut child = folder.command(resume);
        let mut child = child.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_for_rows(&folder, ".tiltyard-draft");
        crate::support::signal(child.id(), signal);
        child.wait().unwrap();
        let after = folder.read("a.csv");
        let later = without_checksums(&lines(&table, |line| line > 0));
        assert!(without_checksums(&after).ends_with(&later), "{signal:?}");
        assert_eq!(after.contains("\n1,"), signal == Signal::INT);
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_experiment_says_how_to_resume() {
    let (folder, command) = (Folder::new(), "ants --size 8x8 --runs 1000000 --csv 'a b.csv'");
    let mut child = folder.command(command);
    let child = child.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while std::fs::read_to_string(folder.path("a b.csv")).unwrap_or_default().lines().count() < 3 {
        std::thread::yield_now();
    }
    crate::support::signal(child.id(), rustix::process::Signal::INT);
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    let table = folder.read("a b.csv");
    let seeds: Vec<u64> =
        crate::support::column(&table, "seed").iter().flat_map(|seed| seed.parse()).collect();
    let advice = errors.lines().last().unwrap();
    assert!(
        errors.contains(&format!("stopped after {} of 1000000 runs; to continue:", seeds.len()))
    );

    // Follow the advice, but with fewer runs.
    let first: u64 = advice.split(' ').rev().nth(1).unwrap().parse().unwrap();
    let fewer =
        advice.replace("--runs 1000000", &format!("--runs {}", seeds.last().unwrap() - first + 3));
    folder.shell(&fewer).ok();
    folder.shell(&fewer.replace("'a b.csv'", "whole.csv")).ok();
    assert!(folder.read("a b.csv") == folder.read("whole.csv"));
}
