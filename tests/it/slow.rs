//! Tests that are too slow for every run. `cargo slow` runs them.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tiltyard::{Dice, Seed};

use crate::support::{Folder, Outcome, project};

#[test]
#[ignore = "slow"]
fn two_hundred_kills_during_saves_lose_nothing() {
    let folder = Folder::new();
    let farm = "ants --size 200x200 --hills 20 --raid-odds 0 --cycles 200 --quiet";
    let versions = [1, 2].map(|seed| {
        folder.run(&format!("{farm} --seed {seed} --save {seed} "), "").ok();
        folder.read(&format!("saves/{seed}.json"))
    });
    folder.write("saves/a.json", &versions[0]);
    let saving = format!("{}load 2\n{0}load 1\n", "save a\n".repeat(4)).repeat(300);
    let (mut dice, mut cut_short) = (Dice::new(Seed::new(1)), 0);
    for _ in 0..200 {
        let mut child =
            folder.command("load 1").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(saving.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_micros(20_000 + u64::from(dice.below(100_000))));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(versions.contains(&folder.read("saves/a.json")));
        let drafts = crate::support::files(&folder.path("saves"), "")
            .into_iter()
            .filter(|file| file.extension().is_none());
        cut_short += drafts.map(|draft| std::fs::remove_file(draft).unwrap()).count();
    }
    assert!(cut_short >= 20, "only {cut_short} kills came in the middle of a save");
}

#[test]
#[ignore = "slow"]
fn five_hundred_pairs_of_racing_autosaves_lose_nothing() {
    for _ in 0..50 {
        let folder = Folder::new();
        for pair in 0..10 {
            crate::saves::overwriting::race_autosaves(&folder, 2 * pair..2 * pair + 2);
        }
        assert_eq!(folder.names("saves").len(), 20);
    }
}

#[test]
#[ignore = "slow"]
fn twenty_thousand_edited_saves_are_rejected_or_playable() {
    assert!(crate::saves::corrupted::edit_and_play(20_000) > 2000);
}

#[test]
#[ignore = "slow"]
fn two_thousand_edited_tables_are_rejected_or_resumed() {
    assert!(crate::saves::corrupted::edit_and_resume(2000) > 200);
}

/// Times playing `script(size)`, saving, loading and continuing. Asserts that this takes less than
/// 30 times as long as with a tenth of `size`.
fn assert_linear(
    start: &str,
    size: u32,
    script: fn(u32) -> String,
    (more, expected): (&str, &str),
) {
    let time = |size| {
        let (folder, script, began) = (Folder::new(), script(size), Instant::now());
        folder.run("--seed 1 --save a", &format!("{start}\n{script}")).ok();
        assert!(folder.run("load a", more).ok().contains(expected));
        began.elapsed()
    };
    let [tenth, whole] = [size / 10, size].map(|size| (0..5).map(|_| time(size)).min().unwrap());
    assert!(
        whole < 30 * tenth,
        "{whole:?} against {tenth:?}; quadratic time would be 100 times as long"
    );
}

#[test]
#[ignore = "slow"]
fn long_histories_save_load_and_continue_in_linear_time() {
    assert_linear(
        "knight --size 3x5 --difficulty easy",
        100_000,
        |commands| "L R L R L R L R L R\n".repeat(commands as usize / 10),
        ("undo", "Undone: R"),
    );
    let battles = |wins| {
        (0..wins).fold("Warrior Ada 1000000\n".to_owned(), |mut script, foe| {
            writeln!(script, "Warrior F{foe} 1 Battle Ada F{foe}").unwrap();
            script
        })
    };
    assert_linear("warriors", 10_000, battles, ("undo\nredo", "Ada defeats F"));
}

#[test]
#[ignore = "slow"]
fn the_time_for_a_mistake_does_not_depend_on_the_number_of_warriors() {
    let time = |size| {
        let lines = (0..size).map(|n| format!("Warrior Knight{n} 1\nBattle Knigth{n} Nobody\n"));
        let (script, began) = (lines.collect::<Vec<_>>().concat(), Instant::now());
        let outcome = Folder::new().run("", &format!("warriors\n{script}"));
        assert_eq!(outcome.err.matches("unknown warrior 'Knigth").count(), size);
        began.elapsed()
    };
    let [tenth, whole] = [2000, 20_000].map(|size| (0..3).map(|_| time(size)).min().unwrap());
    assert!(
        whole < 30 * tenth,
        "{whole:?} against {tenth:?}; quadratic time would be 100 times as long"
    );
}

/// Runs a guide's `sh` blocks, and writes each block that follows `<!-- file: NAME -->` to a file.
/// The steps that need more than Rust are tested in `web/tests/building.test.js`.
fn follow_guide(guide: &str) -> (Folder, Outcome) {
    let guide = std::fs::read_to_string(project(guide)).unwrap();
    let guide = guide.split("## 5. Put it on a page").next().unwrap();
    let (parts, mut script) = (guide.split("```").collect::<Vec<_>>(), "set -e\n".to_owned());
    for pair in parts.chunks_exact(2) {
        let (language, code) = pair[1].split_once('\n').unwrap();
        match pair[0]
            .trim_end()
            .strip_suffix(" -->")
            .and_then(|text| text.rsplit_once("<!-- ")?.1.split_once(": "))
        {
            Some(("file", name)) => writeln!(script, "cat > {name} <<'END'\n{code}END").unwrap(),
            Some(("append", name)) => writeln!(script, "cat >> {name} <<'END'\n{code}END").unwrap(),
            _ if language == "sh" => script += code,
            _ => {}
        }
    }
    let folder = Folder::new();
    std::os::unix::fs::symlink(project(""), folder.path("tiltyard")).unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script])
        .current_dir(folder.path(""))
        .env("CARGO_TARGET_DIR", project("target/guide"));
    let outcome = crate::support::run_with_input(&mut shell, b"");
    (folder, outcome)
}

#[test]
#[ignore = "slow: builds a crate outside this one"]
fn the_plugin_guide_works_as_written() {
    let (folder, outcome) = follow_guide("docs/developing/plugins.md");
    assert!(
        outcome.status == Some(0) && outcome.out.contains("test result: ok. 3 passed"),
        "{outcome:#?}"
    );

    // The program finds the method even when it runs outside the crate and its target folder.
    let mut spikes = Folder::new().program(project("target/guide/debug/spikes"));
    spikes.args(["ants", "--seed", "1"]).current_dir("/");
    let calls = crate::support::run_with_input(&mut spikes, b"duel spike vs plain\ncalls").ok();
    let place = calls.lines().find(|line| line.contains("-> Spike.strike")).unwrap();
    let line: usize = place.rsplit_once(" src/lib.rs:").unwrap().1.parse().unwrap();
    assert!(folder.read("spikes/src/lib.rs").lines().nth(line - 1).unwrap().contains("fn strike("));
}
