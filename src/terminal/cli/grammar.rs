//! The grammar of the command line. Each game's subcommand is built from its settings.
//!
//! The global flags, `--help` and `--version` are reserved. A game may declare a setting with any
//! other name, such as `cycles`, and it then replaces the built-in flag of that name.
//!
//! Values are accepted as text and validated in `parse`, so that all errors are reported at once.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use clap_complete::Shell;
use tiltyard_patterns::engine::{GameKind, TournamentConfig};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::flags::{self, optional_flag_id as id, path, switch, value};
use tiltyard_session::commands::listings;

use crate::{Claim, Registrar};

/// The name of a subcommand's positional argument.
pub const OPERAND: &str = "operand";

pub const PROGRAM: &str = "tiltyard";

pub fn build(registry: &Registry) -> Command {
    let operand = |name| Arg::new(id(OPERAND)).value_name(name);
    let global = |flag| with_id(flag).global(true).help_heading("Options of every command");
    let content = |kind: &GameKind| listings::content(registry, kind.name).to_string();
    let save = operand("NAME|PATH").required(true).value_parser(value_parser!(PathBuf));
    let shell = operand("SHELL").required(true).value_parser(value_parser!(Shell));
    let scene_flag = |name, help| with_id(switch(name, help)).requires(id(OPERAND));
    let explain_args = [
        operand("PATTERN").num_args(1..).help("Its usual name, which may be several words"),
        scene_flag("step", "Step through the lesson's scene").conflicts_with(id("diagram")),
        scene_flag("diagram", "Write the scene as a Mermaid sequence diagram"),
    ];
    Command::new(PROGRAM)
        .bin_name(PROGRAM)
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Design patterns at work in terminal games. With no command, opens the main menu.")
        .max_term_width(100)
        .args(global_flags().map(global))
        .arg(flags::without())
        .subcommands(
            GameKind::all(registry).map(|kind| game_command(kind).after_help(content(kind))),
        )
        .subcommands([
            Command::new("load").about("Resume a saved world").arg(save),
            Command::new("saves").about("List the saves"),
            Command::new("explain").about("List the lessons, or show one").args(explain_args),
            Command::new("plugins").about("List each plugin and what it registered"),
            Command::new("completions").about("Print a completion script for a shell").arg(shell),
        ])
}

/// Reserves the core commands and flags, so that no game can declare them.
pub fn reserve_names(registrar: &mut Registrar) {
    // The other commands are also words of the main menu, which the session reserves.
    registrar.reserve(Claim::name("command", "completions"));
    for flag in global_flags().iter().filter_map(Arg::get_long).chain(["help", "version"]) {
        registrar.reserve(Claim::name("flag", flag));
    }
}

fn with_id(flag: Arg) -> Arg {
    let id = id(flag.get_id().as_str());
    flag.id(id)
}

pub fn completions(shell: Shell, registry: &Registry) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut build(registry), PROGRAM, &mut script);
    // The displays escape control characters, including tabs.
    String::from_utf8_lossy(&script).replace('\t', " ")
}

fn game_command(kind: &GameKind) -> Command {
    let mut command = flags::command(kind);
    let mut built_in = Vec::new();
    if let Some(default) = kind.reads {
        let help = format!(
            "The file to run, or - for standard input; the main menu has a prompt [default: {default}]"
        );
        let file = Arg::new(id(OPERAND)).value_name("FILE").value_parser(value_parser!(PathBuf));
        command = command.arg(file.help(help));
        let help = "Check another program's output for FILE; - is standard input";
        built_in.push(path("check", "OUTPUT", help));
    }
    if kind.is_stepped {
        built_in.extend(running_flags().map(|flag| flag.help_heading("Running")));
        built_in.extend(experiment_flags(kind).map(|flag| flag.help_heading("Experiments")));
    }
    command.args(flags::optional_flags(kind, built_in))
}

fn global_flags() -> [Arg; 9] {
    [
        flags::seed(),
        path("load", "NAME|PATH", "Start from this saved world"),
        path("save", "NAME|PATH", "Save the world when the command ends"),
        path("saves", "DIR", "Folder for named saves [env: TILTYARD_SAVES] [default: saves]"),
        path("events", "FILE", "Write game events as JSON lines; with -, in place of the text"),
        value("events-level", "info|debug|trace", "Level of detail for --events [default: debug]"),
        value("xray", "PATTERN,..", "Show each pattern at work, or only those named")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("on"),
        switch("tui", "Play in full screen"),
        value(
            "color",
            "auto|always|never",
            "auto means a terminal and no NO_COLOR [default: auto]",
        ),
    ]
}

fn running_flags() -> [Arg; 5] {
    [
        value("cycles", "N|all", "Run without the menu"),
        value(
            "max-cycles",
            "N",
            "The cycle limit for 'all' [default: 1000000, or 20000 in a tournament]",
        ),
        value(
            "show-every",
            "N",
            "Show the state every N cycles; 0 means only at the end [default: 1, or 0 with --cycles]",
        ),
        switch("quiet", "Print only the summary of a run"),
        path(
            "series",
            "FILE",
            "Write the figures of each cycle as CSV; with -, in place of the text",
        ),
    ]
}

fn experiment_flags(kind: &GameKind) -> impl Iterator<Item = Arg> {
    let flags = [
        value("runs", "N", "Play N games, on seeds --seed and up, and print statistics"),
        value(
            "vary",
            "FLAG=A,B,..",
            "Compare values of a setting, or a range A..B or A..B:STEP; may be repeated",
        )
        .action(ArgAction::Append),
        value("jobs", "N", "Number of threads [default: one for each core]"),
        path("csv", "FILE", "Write one row for each run; with -, in place of the statistics"),
        switch("resume", "Keep the finished rows of --csv, and play the rest"),
    ];
    let tournament = kind.tournament.map(|TournamentConfig { point, .. }| {
        switch("tournament", &format!("Play --runs games between every pair of {point}s"))
    });
    flags.into_iter().chain(tournament)
}
