//! The shell's own flags, read and checked.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anstream::ColorChoice;
use clap::ArgMatches;

use super::cli::OPERAND;
use super::console::Console;
use super::words::parse_xray;
use crate::{Cycles, Level, Pattern, Problem, Problems, Seed, number_in};

const DEFAULT_MAX_CYCLES: u64 = 1_000_000;

/// Flags that make no sense beside another flag or a command.
const CONFLICTS: [(&str, &[&str]); 6] = [
    ("--runs", &["load", "save", "events", "xray", "tui", "show-every"]),
    ("--cycles", &["tui"]),
    ("load", &["load", "seed"]),
    ("saves", &["load", "save", "tui", "events"]),
    ("explain", &["load", "save", "tui", "events"]),
    ("plugins", &["load", "save", "tui"]),
];

#[derive(Debug, Default)]
pub(super) struct Options {
    pub seed: Option<Seed>,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub saves: PathBuf,
    pub events: Option<PathBuf>,
    pub events_level: Option<Level>,
    pub xray: Vec<Pattern>,
    pub is_full_screen: bool,
    pub color: ColorChoice,
    pub cycles: Option<Cycles>,
    pub max_cycles: u64,
    /// `None` shows the state only at the end of a run.
    pub show_every: Option<NonZeroU64>,
    pub is_quiet: bool,
    pub runs: Option<u64>,
    pub vary: Vec<String>,
    pub jobs: Option<usize>,
    pub csv: Option<PathBuf>,
    /// The files that the command reads, which no output may replace.
    pub inputs: Vec<PathBuf>,
}

impl Options {
    /// A wrong flag is added to `problems`, and counts as not given.
    pub fn read(matches: &ArgMatches, console: &Console, problems: &mut Problems) -> Self {
        let (command, matches) = matches.subcommand().unwrap_or(("", matches));
        let mut flags = Flags { matches, problems };
        flags.check_company(command);

        let cycles = flags.parse("cycles", str::parse);
        let show_every = flags.parse("show-every", |word| number_in(word, 0..=u64::MAX));
        let saves = flags.path("saves").or_else(|| console.saves.clone());
        let levels = [("info", Level::Info), ("debug", Level::Debug), ("trace", Level::Trace)];
        let colors = [
            ("auto", ColorChoice::Auto),
            ("always", ColorChoice::Always),
            ("never", ColorChoice::Never),
        ];
        let options = Self {
            seed: flags.parse("seed", str::parse),
            load: flags.path(if command == "load" { OPERAND } else { "load" }),
            save: flags.path("save"),
            saves: saves.unwrap_or_else(|| "saves".into()),
            events: flags.path("events"),
            events_level: flags.parse("events-level", |word| choose("level", word, &levels)),
            xray: flags.parse("xray", parse_xray).unwrap_or_default(),
            is_full_screen: flags.has("tui"),
            color: flags.parse("color", |word| choose("choice", word, &colors)).unwrap_or_default(),
            cycles,
            max_cycles: flags
                .parse("max-cycles", |word| number_in(word, 1..=u64::MAX))
                .unwrap_or(DEFAULT_MAX_CYCLES),
            show_every: NonZeroU64::new(show_every.unwrap_or(u64::from(cycles.is_none()))),
            is_quiet: flags.has("quiet"),
            runs: flags.parse("runs", |word| number_in(word, 1..=u64::MAX)),
            vary: matches
                .try_get_many("vary")
                .ok()
                .flatten()
                .into_iter()
                .flatten()
                .cloned()
                .collect(),
            jobs: flags.parse("jobs", |word| number_in(word, 1..=1024)),
            csv: flags.path("csv"),
            inputs: Vec::new(),
        };
        if options.is_full_screen {
            flags
                .problems
                .keep(options.allow_full_screen(console).map_err(|problem| problem.at("--tui")));
        }
        options
    }

    /// How many cycles a run of this length may take.
    pub fn limit(&self, cycles: Cycles) -> u64 {
        match cycles {
            Cycles::UpTo(limit) => limit,
            _ => self.max_cycles,
        }
    }

    /// Whether standard output carries data in place of the text.
    pub fn has_data_on_stdout(&self) -> bool {
        [&self.events, &self.csv].into_iter().flatten().any(|path| is_dash(path))
    }

    pub fn allow_full_screen(&self, console: &Console) -> Result<(), Problem> {
        if cfg!(not(feature = "tui")) {
            Err(Problem::new("this program was built without the full screen (the feature 'tui')"))
        } else if console.is_at_terminal && console.out.is_terminal() && !self.has_data_on_stdout()
        {
            Ok(())
        } else {
            Err(Problem::new("the full screen needs a terminal, for both input and output"))
        }
    }
}

/// Whether `path` stands for standard input or output.
pub(super) fn is_dash(path: &std::path::Path) -> bool {
    path.as_os_str() == "-"
}

struct Flags<'a> {
    matches: &'a ArgMatches,
    problems: &'a mut Problems,
}

impl Flags<'_> {
    fn has(&self, name: &str) -> bool {
        let is_known = self.matches.try_contains_id(name).unwrap_or(false);
        is_known && self.matches.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        self.matches.try_get_one(name).ok()?.cloned()
    }

    fn parse<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let word = self.matches.try_get_one::<String>(name).ok()??;
        self.problems.keep(parse(word).map_err(|problem| problem.at(format_args!("--{name}"))))
    }

    /// Clap cannot do this, since a shared flag may come before the command that it conflicts with.
    fn check_company(&mut self, command: &str) {
        for (other, flags) in CONFLICTS {
            let is_there = other.strip_prefix("--").map_or(other == command, |flag| self.has(flag));
            for flag in flags {
                let cause = format_args!("cannot be used with '{other}'");
                self.problems.require(
                    !(is_there && self.has(flag)),
                    format_args!("--{flag}"),
                    cause,
                );
            }
        }
        for flag in ["vary", "jobs", "csv"] {
            self.problems.require(
                self.has("runs") || !self.has(flag),
                format_args!("--{flag}"),
                "needs --runs",
            );
        }
    }
}

fn choose<T: Copy>(noun: &str, word: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| Problem::unknown(noun, word, choices.iter().map(|(name, _)| *name)))
}
