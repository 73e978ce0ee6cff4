//! The command line's grammar. Each game's command is built from what the game declares.
//!
//! Values are taken as text and read in `parse`, so that every wrong one is reported at once.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use clap_complete::Shell;
use tiltyard_patterns::engine::{Contest, GameKind};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::flags::{self, path, switch, value};
use tiltyard_session::listings;

/// The commands that are not also words of the main menu, which are reserved already.
pub const RESERVED: [&str; 1] = ["completions"];

/// The id of a command's one argument that is not a flag. No flag can have this name.
pub(super) const OPERAND: &str = "<operand>";

pub const PROGRAM: &str = "tiltyard";

pub(super) fn build(registry: &Registry) -> Command {
    let operand = |name| Arg::new(OPERAND).value_name(name);
    let games = GameKind::all(registry);
    Command::new(PROGRAM)
        .bin_name(PROGRAM)
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Design patterns at work in terminal games. With no command, opens the main menu.")
        .max_term_width(100)
        .args(shared().map(|flag| flag.global(true).help_heading("Options of every command")))
        .arg(flags::without())
        .subcommands(
            games.map(|kind| {
                game(kind).after_help(listings::content(registry, kind.name).to_string())
            }),
        )
        .subcommand(
            Command::new("load")
                .about("Resume a saved world")
                .arg(operand("NAME|PATH").required(true).value_parser(value_parser!(PathBuf))),
        )
        .subcommand(Command::new("saves").about("List the saves"))
        .subcommand(
            Command::new("explain")
                .about("List the lessons, or give one")
                .arg(
                    operand("PATTERN")
                        .num_args(1..)
                        .help("Its usual name, which may be several words"),
                )
                .arg(switch("step", "Step through the lesson's scene").requires(OPERAND))
                .arg(
                    switch("diagram", "Write the scene as a Mermaid sequence diagram")
                        .requires(OPERAND)
                        .conflicts_with("step"),
                ),
        )
        .subcommand(Command::new("plugins").about("List each plugin and what it registered"))
        .subcommand(
            Command::new("completions")
                .about("Print a completion script for a shell")
                .arg(operand("SHELL").required(true).value_parser(value_parser!(Shell))),
        )
}

/// Every flag of the first release that is the terminal's own. Later ones yield to a game's.
pub fn own_flags() -> impl Iterator<Item = String> {
    let flags = shared().into_iter().chain(stepping()).map(|flag| flag.get_id().to_string());
    flags.chain(["help".into(), "version".into()])
}

pub fn completions(shell: Shell, registry: &Registry) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut build(registry), PROGRAM, &mut script);
    // Displays spell out control characters, and a tab is one.
    String::from_utf8_lossy(&script).replace('\t', " ")
}

fn game(kind: &GameKind) -> Command {
    let file = kind.reads.map(|default| {
        let help = format!(
            "The file to run, or - for standard input; the main menu has a prompt [default: {default}]"
        );
        Arg::new(OPERAND).value_name("FILE").help(help).value_parser(value_parser!(PathBuf))
    });
    let help = "Compare another program's output for FILE with the right one; - is standard input";
    let check = flags::unless_taken(kind, kind.reads.map(|_| path("check", "OUTPUT", help)));
    let stepping = stepping().chain(flags::unless_taken(kind, added_to_stepping(kind)));
    flags::command(kind).args(file).args(check).args(stepping.filter(|_| kind.is_stepped))
}

fn shared() -> [Arg; 9] {
    [
        flags::seed(),
        path("load", "NAME|PATH", "Start from this saved world"),
        path("save", "NAME|PATH", "Save the world when the command ends"),
        path("saves", "DIR", "Where named saves live [env: TILTYARD_SAVES] [default: saves]"),
        path("events", "FILE", "Write game events as JSON lines; with -, in place of the text"),
        value("events-level", "info|debug|trace", "How much goes to --events [default: debug]"),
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

fn stepping() -> impl Iterator<Item = Arg> {
    let running = [
        value("cycles", "N|all", "Run without the menu"),
        value(
            "max-cycles",
            "N",
            "Where 'all' gives up [default: 1000000, or 20000 in a tournament]",
        ),
        value(
            "show-every",
            "N",
            "Show the state every N cycles; 0 is at the end [default: 1, or 0 with --cycles]",
        ),
        switch("quiet", "Print only the summary of a run"),
    ];
    let experiment = [
        value("runs", "N", "Play N games, on seeds --seed and up, and print statistics"),
        value(
            "vary",
            "FLAG=A,B,..",
            "Compare values of a setting, or a range A..B or A..B:STEP; may be repeated",
        )
        .action(ArgAction::Append),
        value("jobs", "N", "Threads to play on [default: one for each core]"),
        path("csv", "FILE", "Write one row for each run; with -, in place of the statistics"),
    ];
    let running = running.into_iter().map(|flag| flag.help_heading("Running"));
    running.chain(experiment.map(|flag| flag.help_heading("Experiments")))
}

fn added_to_stepping(kind: &GameKind) -> impl Iterator<Item = Arg> {
    let series = path(
        "series",
        "FILE",
        "Write the figures of each cycle as CSV; with -, in place of the text",
    );
    let resume = switch("resume", "Keep the finished rows of --csv, and play the rest");
    let tournament = kind.contest.map(|Contest { point, .. }| {
        let help = format!("Pit each {point} against each other one, in --runs games");
        switch("tournament", &help)
    });
    let experiment = [resume].into_iter().chain(tournament);
    [series.help_heading("Running")]
        .into_iter()
        .chain(experiment.map(|it| it.help_heading("Experiments")))
}
