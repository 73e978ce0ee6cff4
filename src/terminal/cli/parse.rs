//! Converts clap's matches into an [`Invocation`], and collects all errors in the command line.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anstream::ColorChoice;
use clap::ArgMatches;
use clap::parser::ValueSource;
use tiltyard_patterns::choose;
use tiltyard_patterns::engine::GameKind;
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::Preferences;
use tiltyard_session::commands::flags::{
    Flags, WITHOUT, help_or_problem, optional_flag_id as id, read_without,
};
use tiltyard_session::commands::parse_xray;
use tiltyard_session::xray::CallsFormat;

use super::grammar::OPERAND;
use super::{Command, Experiment, GameCommand, Invocation, Options, Target, Vary, grammar};
use crate::{Level, Problem, Problems, number_in};

/// The default cycle limit in a tournament. Without it, two contenders that never attack would
/// delay all the other games.
const TOURNAMENT_MAX_CYCLES: u64 = 20_000;

const LEVELS: [(&str, Level); 3] =
    [("info", Level::Info), ("debug", Level::Debug), ("trace", Level::Trace)];
const COLORS: [(&str, ColorChoice); 3] =
    [("auto", ColorChoice::Auto), ("always", ColorChoice::Always), ("never", ColorChoice::Never)];

/// Parses `args`. An invalid flag is added to the problems and then ignored, so the valid flags
/// still apply. For example, the problems are shown in the requested colour.
pub fn parse(
    args: impl IntoIterator<Item = OsString>,
    registry: &Registry,
) -> (Invocation, Problems) {
    let args: Vec<_> = args.into_iter().collect();
    let matches = match grammar::build(registry).try_get_matches_from(&args) {
        Ok(matches) => matches,
        Err(error) => {
            let mut problems = Problems::new();
            let command = problems.keep(help_or_problem(&error)).map(Command::Print);
            let options =
                Options { color: find_color_flag(&args).unwrap_or_default(), ..Options::default() };
            return (Invocation { command: command.unwrap_or_default(), options }, problems);
        }
    };
    let without = read_without(&matches);
    let (name, matches) = matches.subcommand().unwrap_or(("", &matches));
    let mut parser = Parser { args: &args, matches, problems: Problems::new() };
    let command = parser.command(name, registry);
    parser.check_without(&without, &command, registry);
    let mut options = parser.options(&command);
    options.preferences.without = without;
    (Invocation { command, options }, parser.problems)
}

/// Finds `--color` in a command line that clap has not parsed.
pub fn find_color_flag(args: &[OsString]) -> Option<ColorChoice> {
    let words = args.iter().filter_map(|arg| arg.to_str()).flat_map(|arg| arg.splitn(2, '='));
    parse_color(words.skip_while(|word| *word != "--color").nth(1)?).ok()
}

pub fn parse_color(word: &str) -> Result<ColorChoice, Problem> {
    choose("choice", word, COLORS)
}

/// Reads built-in flags by name. A flag that the command does not have counts as absent.
struct Parser<'a> {
    args: &'a [OsString],
    matches: &'a ArgMatches,
    problems: Problems,
}

impl Parser<'_> {
    fn command(&mut self, name: &str, registry: &Registry) -> Command {
        if let Some(kind) = GameKind::named(name, registry) {
            return Command::Game(Box::new(self.game(kind)));
        }
        let (command, conflicting): (_, &[&str]) = match name {
            "load" => (Command::Resume, &["load", "seed"]),
            "saves" => (Command::Saves, &["load", "save", "tui", "events"]),
            "explain" => (self.explain(), &["load", "save", "tui", "events"]),
            "plugins" => (Command::Plugins, &["load", "save", "tui"]),
            _ => (self.get(OPERAND).map_or(Command::Menu, Command::Completions), &[]),
        };
        self.reject_conflicts(name, conflicting);
        command
    }

    /// Checks a `--without` that comes before any subcommand. For a game's subcommand, the game
    /// checks the names itself.
    fn check_without(&mut self, without: &[String], command: &Command, registry: &Registry) {
        let content = || registry.entries().iter().filter(|entry| entry.game.is_some());
        for name in without {
            let problem = match command {
                Command::Game(_) => continue,
                Command::Menu if content().any(|entry| entry.has_name(name)) => continue,
                Command::Menu => {
                    Problem::unknown("name", name, content().map(|entry| &*entry.name))
                }
                _ => Problem::new("this command starts no game"),
            };
            self.problems.push(problem.at(format_args!("--{WITHOUT}")));
        }
    }

    fn explain(&self) -> Command {
        let words = self.matches.try_get_many::<String>(&id(OPERAND)).ok().flatten();
        match words.map(|words| words.cloned().collect::<Vec<_>>().join(" ")) {
            Some(name) if self.has("step") => Command::Scene(name, CallsFormat::Steps),
            Some(name) if self.has("diagram") => Command::Scene(name, CallsFormat::Diagram),
            name => Command::Explain(name),
        }
    }

    fn game(&mut self, kind: &GameKind) -> GameCommand {
        if self.has("runs") {
            let for_one_game = ["load", "save", "events", "xray", "tui", "show-every"];
            self.reject_conflicts("--runs", &for_one_game);
        } else {
            for flag in ["vary", "jobs", "csv", "tournament", "resume"] {
                self.problems.require(!self.has(flag), format_args!("--{flag}"), "needs --runs");
            }
        }
        let is_standard = |flag: &str| self.target(flag) == Some(Target::Standard);
        let is_shared = is_standard("series") && (is_standard("events") || is_standard("csv"));
        self.problems.require(!is_shared, "--series", "standard output is already in use");
        if self.has("cycles") {
            self.reject_conflicts("--cycles", &["tui"]);
        }
        let (file, check) = (self.target(OPERAND), self.target("check"));
        if check.is_some() {
            self.reject_conflicts("--check", &["tui", "save", "cycles", "runs"]);
            let is_shared = check == Some(Target::Standard) && file == check;
            self.problems.require(!is_shared, "--check", "standard input is already in use");
        }
        GameCommand {
            kind: kind.clone(),
            flags: Flags::read(kind, self.matches),
            file,
            check,
            cycles: self.parse("cycles", str::parse),
            experiment: self.experiment(kind),
        }
    }

    fn experiment(&mut self, kind: &GameKind) -> Option<Experiment> {
        let runs = self.parse("runs", |word| number_in(word, 1..=u64::MAX));
        let jobs = self.parse("jobs", |word| number_in(word, 1..=1024));
        let runs = runs?;
        let mut vary = Vec::new();
        let lists = self.matches.try_get_many::<String>(&id("vary")).ok().flatten();
        for list in lists.into_iter().flatten() {
            let parsed = Vary::parse(list, kind).map_err(|problem| problem.at("--vary"));
            vary.extend(self.problems.keep(parsed));
        }
        let experiment = Experiment {
            runs,
            vary,
            jobs,
            csv: self.target("csv"),
            series: self.target("series"),
            is_tournament: self.has("tournament"),
            resumes: self.has("resume"),
            has_seed: self.has("seed"),
            args: self.args.iter().map(|arg| arg.display().to_string()).collect(),
        };
        let cause = "needs --csv FILE, and cannot read back what was written to standard output";
        self.problems.require(experiment.can_resume() || !experiment.resumes, "--resume", cause);
        Some(experiment)
    }

    fn options(&mut self, command: &Command) -> Options {
        let defaults = Preferences::default();
        let show_every = self.parse("show-every", |word| number_in(word, 0..=u64::MAX));
        let max_cycles = self.parse("max-cycles", |word| number_in(word, 1..=u64::MAX));
        let tournament_limit = self.has("tournament").then_some(TOURNAMENT_MAX_CYCLES);
        let preferences = Preferences {
            seed: self.parse("seed", str::parse),
            max_cycles: max_cycles.or(tournament_limit).unwrap_or(defaults.max_cycles),
            show_every: show_every
                .map_or(defaults.show_every.filter(|_| !self.has("cycles")), NonZeroU64::new),
            is_quiet: self.has("quiet"),
            is_full_screen: self.has("tui"),
            ..defaults
        };
        Options {
            preferences,
            load: self.get(if matches!(command, Command::Resume) { OPERAND } else { "load" }),
            save: self.get("save"),
            saves: self.get("saves"),
            events: self.target("events"),
            series: self.target("series"),
            events_level: self.parse("events-level", |word| choose("level", word, LEVELS)),
            xray: self.parse("xray", parse_xray).unwrap_or_default(),
            color: self.parse("color", parse_color).unwrap_or_default(),
        }
    }

    /// Reports each of `flags` that was used together with `other`. Clap cannot check this, because
    /// a global flag may come before the subcommand that it conflicts with.
    fn reject_conflicts(&mut self, other: &str, flags: &[&str]) {
        for flag in flags {
            let cause = format_args!("cannot be used with '{other}'");
            self.problems.require(!self.has(flag), format_args!("--{flag}"), cause);
        }
    }

    fn has(&self, name: &str) -> bool {
        let id = id(name);
        let is_known = self.matches.try_contains_id(&id).unwrap_or(false);
        is_known && self.matches.value_source(&id) == Some(ValueSource::CommandLine)
    }

    fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.matches.try_get_one(&id(name)).ok()?.cloned()
    }

    fn target(&self, name: &str) -> Option<Target> {
        self.get::<PathBuf>(name).map(Target::from)
    }

    fn parse<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let word: String = self.get(name)?;
        self.problems.keep(parse(&word).map_err(|problem| problem.at(format_args!("--{name}"))))
    }
}
