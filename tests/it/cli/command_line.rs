//! Commands, flags and exit statuses.

use crate::support::{ENDLESS, Folder, events, run_with_input};

#[test]
fn an_invalid_command_line_exits_with_status_2_and_writes_nothing() {
    let folder = Folder::new();
    for (args, cause) in [
        ("antz", "similar subcommand exists: 'ants'"),
        ("ants --hils 3", "'--hills'"),
        ("ants --size 5000x5000", "from 4x4 to 4096x4096"),
        ("ants --size 4096x4096 --hills 2000", "limit of 5,000,000"),
        ("ants --cycles -1", "or 'all'"),
        ("--seed 18446744073709551616 ants", "from 0 to 18446744073709551615"),
        ("--xray=decorater ants", "did you mean 'decorator'? (known: plugin, builder,"),
        ("--tui ants", "--tui: "),
        ("ants --events-level loud", "(known: info, debug, trace)"),
        ("ants --csv a.csv", "needs --runs"),
        ("knight --size 11x5", "from 3x5 to 10x15"),
        ("knight --board b --size 3x5", "cannot be used with"),
        ("knight --cycles 3", "unexpected argument"),
        ("explain", "--events: cannot be used with 'explain'"),
        ("plugins --load a", "cannot be used with 'plugins'"),
    ] {
        folder.run(&format!("{args} --events e"), "").fails(2, cause);
    }
    folder.run("explain observor", "").fails(2, "did you mean 'observer'?");
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn several_problems_are_listed_together() {
    let outcome = Folder::new().run("ants --seed x --hills 1 --kill-odds 101 --color pink", "");
    assert_eq!((outcome.status, outcome.err.lines().count()), (Some(2), 4), "{}", outcome.err);
}

#[test]
fn help_version_plugins_and_completions_come_from_the_registry() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("--version", "").ok(),
        format!("tiltyard {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(folder.run("--help", "").ok().contains("Stingy knight"));
    assert!(folder.run("knight --help", "").ok().contains("axe-chop"));
    assert!(folder.run("plugins", "").ok().contains("warriors\n  game  warriors"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.run(&format!("completions {shell}"), "").ok().contains("raid-odds"));
    }
}

#[test]
fn a_random_seed_is_shown_and_reproduces_the_run() {
    let folder = Folder::new();
    let first = folder.run("ants --cycles 20", "").ok();
    let seed = first.lines().next().unwrap().rsplit_once("Seed: ").unwrap().1;
    assert_eq!(folder.run(&format!("--seed {seed} ants --cycles 20"), "").ok(), first);
}

#[test]
fn a_batch_run_prints_the_state_and_the_summary_and_quiet_prints_only_the_summary() {
    let folder = Folder::new();
    let loud = folder.run("ants --seed 7 --cycles 30", "").ok();
    let quiet = folder.run("ants --seed 7 --cycles 30 --quiet", "").ok();
    assert!(
        quiet.starts_with("No winner yet: 3 hills stand\nSeed: 7\nCycles run: 30\nSteps walked: ")
    );
    assert!(loud.ends_with(&quiet) && loud.contains("finds food"));
    assert_eq!(loud.matches("The meadow at").count(), 1);
    assert_eq!(
        folder
            .run("ants --seed 7 --cycles 30 --show-every 7", "")
            .ok()
            .matches("The meadow at")
            .count(),
        5
    );
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn cycles_all_stops_at_max_cycles_with_a_message() {
    let out = Folder::new().run(&format!("{ENDLESS} --cycles all --max-cycles 40"), "").ok();
    assert!(
        out.contains("Cycles run: 40\n")
            && out.ends_with("Stopped by --max-cycles after 40 cycles; the game has not ended.\n")
    );
}

#[test]
fn display_options_do_not_change_a_run() {
    let folder = Folder::new();
    let plain = folder.run("ants --seed 3 --cycles 80 --save plain", "").ok();
    for flags in [
        "--color always",
        "--events e --events-level trace",
        "--events -",
        "--xray",
        "--quiet",
        "--show-every 1",
    ] {
        folder.run(&format!("ants --seed 3 --cycles 80 --save other {flags}"), "").ok();
        assert_eq!(folder.read("saves/other.json"), folder.read("saves/plain.json"), "{flags}");
    }
    let logged = run_with_input(
        folder.command("ants --seed 3 --cycles 80 --save other").env("RUST_LOG", "trace"),
        b"",
    );
    assert_eq!(
        (logged.out, folder.read("saves/other.json")),
        (plain, folder.read("saves/plain.json"))
    );
}

#[test]
fn colour_does_not_change_the_text() {
    let folder = Folder::new();
    let [plain, coloured] = ["auto", "always"]
        .map(|color| folder.run(&format!("ants --seed 1 --cycles 9 --color {color}"), "").ok());
    assert!(!plain.contains('\x1b') && coloured.contains("\x1b[36m"));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_log_filter_selects_the_matching_targets() {
    let folder = Folder::new();
    let targets = |filter: &str| {
        let outcome = run_with_input(
            folder.command("ants --seed 7 --cycles 60 --quiet").env("RUST_LOG", filter),
            b"",
        );
        let targets =
            outcome.err.lines().filter_map(|line| line.split_once(']')?.0.rsplit(' ').next());
        targets
            .map(String::from)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
    };
    assert_eq!(targets("ants::duel=debug"), ["ants::duel"]);
    assert_eq!(targets("pattern::decorator=debug"), ["pattern::decorator"]);
    assert_eq!(targets("knight=debug"), [""; 0]);
    assert_eq!(targets("ants=debug/duel"), ["ants::duel"]);
    assert_eq!(targets("ants=verbose,ants::duel=debug"), ["ants::duel"]);
    run_with_input(folder.command("plugins").env("RUST_LOG", "ants=verbose"), b"")
        .fails(0, "'ants=verbose' is ignored");
    assert_eq!(targets("tiltyard=debug"), targets("ants=debug"));
    assert_eq!(targets("tiltyard::games::ants=debug"), targets("ants=debug"));
    assert!(
        targets("ants=debug").contains(&"ants::born".into())
            && !targets("ants=debug").contains(&"ants::moved".into())
    );
}

#[test]
fn events_go_to_a_file_or_replace_the_text_at_the_chosen_level() {
    let folder = Folder::new();
    let on_stdout = folder.run("ants --seed 1 --events -", "run 5\nhelp\n").ok();
    folder.run("ants --seed 1 --events e.jsonl", "run 5\n").ok();
    assert_eq!(folder.read("e.jsonl"), on_stdout);
    assert!(events(&on_stdout).iter().all(|event| event["cycle"].is_u64()));
    let has = |level: &str, name: &str| {
        folder
            .run(&format!("ants --seed 1 --cycles 2 --events - --events-level {level}"), "")
            .ok()
            .contains(name)
    };
    assert_eq!(
        ["info", "debug", "trace"].map(|level| (has(level, "::born"), has(level, "::moved"))),
        [(false, false), (true, false), (true, true)]
    );
}

#[test]
fn rust_log_style_decides_the_colour_of_the_log() {
    let folder = Folder::new();
    for (style, flag, has_color) in
        [("always", "never", true), ("never", "always", false), ("auto", "auto", false)]
    {
        let mut command = folder.command(&format!("ants --cycles 1 --color {flag}"));
        let log =
            run_with_input(command.env("RUST_LOG", "info").env("RUST_LOG_STYLE", style), b"").err;
        assert!(
            log.contains("ants::started") && log.contains('\x1b') == has_color,
            "{style}: {log}"
        );
    }
}
