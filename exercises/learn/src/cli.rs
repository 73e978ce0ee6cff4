//! The command line of `cargo learn`. The grader and the tournament are started with the same one.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgGroup, ArgMatches, Command, value_parser};

use crate::course::{Challenge, Course, Exercise, Selection, WorkFile};
use crate::process::{Interrupted, StopSignal};
use crate::terminal;

/// What the user has asked for.
pub enum Action<'a> {
    /// Without an exercise, the current one is meant.
    Watch(Option<&'a Exercise>),
    Hint(Option<&'a Exercise>),
    Check(Selection<'a>),
    /// Without a challenge, all of them are listed.
    Challenge(Option<&'a Challenge>),
    Cost {
        old: PathBuf,
        new: PathBuf,
    },
    List,
    Play(WorkFile, Vec<OsString>),
    Ladder(WorkFile),
    Reset(WorkFile),
    HandIn(PathBuf),
    Grade {
        class: PathBuf,
        selection: Selection<'a>,
        outputs: GradeOutputs,
    },
    /// `check --results`
    Results {
        selection: Selection<'a>,
        file: PathBuf,
    },
    Verify,
    Tournament(TournamentOptions),
}

pub struct TournamentOptions {
    pub class: PathBuf,
    pub out: PathBuf,
    pub seed: Option<u64>,
    /// The number of games for each pair of entries.
    pub runs: Option<u32>,
}

pub struct GradeOutputs {
    pub csv: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub costs: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
}

impl GradeOutputs {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.gradebook, &self.costs, &self.feedback].into_iter().flatten()
    }
}

/// What every action works with.
pub struct Setup {
    pub course: Course,
    pub workbook: Option<PathBuf>,
    /// The time limit for each check.
    pub seconds: u64,
    pub stop: StopSignal,
}

/// Parses the command line, calls `perform`, and reports any error.
pub fn run(perform: fn(Action<'_>, &Setup) -> Result<ExitCode>) -> ExitCode {
    let matches = command_line().get_matches();
    let (command, matches) = matches.subcommand().unwrap_or(("", &matches));
    let result = setup(matches).and_then(|setup| match action(command, matches, &setup.course) {
        Ok(action) => perform(action, &setup),
        Err(wrong_name) => {
            terminal::error(&wrong_name);
            Ok(ExitCode::from(2))
        }
    });
    result.unwrap_or_else(|error| {
        if error.is::<Interrupted>() {
            terminal::status("");
            return ExitCode::from(130);
        }
        terminal::error(&error);
        ExitCode::FAILURE
    })
}

fn command_line() -> Command {
    let name = |help| Arg::new("name").value_name("NAME").help(help);
    let names = Arg::new("names")
        .value_name("NAME,..")
        .value_delimiter(',')
        .help("Exercises, lessons or challenges [default: all exercises]");
    let path = |id, form, help| {
        Arg::new(id).value_name(form).value_parser(value_parser!(PathBuf)).help(help)
    };
    let flag = |id, form, help| path(id, form, help).long(id);
    let game_args = Arg::new("args")
        .value_name("ARGS")
        .value_parser(value_parser!(OsString))
        .num_args(0..)
        .trailing_var_arg(true)
        .allow_hyphen_values(true)
        .help("The arguments to pass to tiltyard");
    let class = path("class", "DIR|ZIP", "The students' work, as downloaded").required(true);
    let number = |id, help| Arg::new(id).long(id).value_name("N").help(help);
    let seconds = number("seconds", "The time limit for each check")
        .default_value("8")
        .value_parser(value_parser!(u64).range(1..=3600));
    let seed = number("seed", "The seed that chooses the meadows [default: a random one]")
        .value_parser(value_parser!(u64));
    let runs = number("runs", "Games for each pair [default: enough to separate the leaders]")
        .value_parser(value_parser!(u32).range(1..=10_000));
    let workbook =
        flag("workbook", "DIR", "The folder with your files [default: workbook, in the clone]");
    let course = flag("course", "DIR", "Use this course instead of the built-in one");
    let global = [workbook, course, seconds].map(|arg| arg.global(true).display_order(100));
    // Every command accepts the global options, but its help lists only those that it uses.
    let [no_workbook, no_course, no_seconds] = global.clone().map(|arg| arg.hide(true));
    let outputs = ArgGroup::new("outputs").args(["csv", "gradebook", "costs", "feedback"]);
    Command::new("cargo learn")
        .bin_name("cargo learn")
        .about("Shows the next exercise, and checks it whenever you save its file")
        .arg(name("Work on this exercise, or on the first exercise of this lesson"))
        .args(global)
        .subcommands([
            Command::new("check")
                .about("Check exercises once; the exit status is 1 if any fails")
                .arg(names.clone())
                .arg(flag("results", "FILE", "Use the sandbox, and write Gradescope's results")),
            Command::new("list")
                .about("List the exercises, and show which are done")
                .arg(&no_seconds),
            Command::new("hint")
                .about("Show one more hint")
                .arg(name("The exercise [default: the current one]"))
                .arg(&no_seconds),
            Command::new("challenge")
                .about("List the design challenges, or work on one")
                .arg(name("The challenge")),
            Command::new("cost")
                .about("Measure the cost of the change from one Rust file to another")
                .arg(path("old", "OLD.rs", "The file before the change").required(true))
                .arg(path("new", "NEW.rs", "The file after the change").required(true))
                .args([&no_workbook, &no_course, &no_seconds]),
            Command::new("play")
                .about("Play the games with the plugin from one of your files")
                .arg(name("The exercise, or queen").required(true))
                .arg(game_args)
                .arg(&no_seconds),
            Command::new("ladder")
                .about("Play your queen against the five reference queens")
                .arg(name("The file with the queen").default_value("queen"))
                .arg(&no_seconds),
            Command::new("reset")
                .about("Start again, and keep a backup of your file")
                .arg(name("The exercise or challenge").required(true))
                .arg(&no_seconds),
            Command::new("hand-in")
                .about("Pack the files that you have changed into one archive")
                .arg(path("archive", "FILE.zip", "The archive").default_value("hand-in.zip"))
                .arg(&no_seconds),
            Command::new("grade")
                .about("Check the work of a class, in a sandbox")
                .arg(&class)
                .arg(names.long("only"))
                .arg(flag("csv", "FILE", "Write a row for each student and exercise"))
                .arg(flag("gradebook", "FILE", "Write a row for each student, with points"))
                .arg(flag("costs", "FILE", "Write a row for each stage of each challenge"))
                .arg(flag("feedback", "DIR", "Write a text file for each student"))
                .group(outputs.required(true).multiple(true))
                .arg(&no_workbook),
            Command::new("tournament")
                .about("Play the queens of a class against each other, in a sandbox")
                .arg(class)
                .arg(flag("out", "DIR", "The folder for the results and the page").required(true))
                .args([seed, runs])
                .args([&no_workbook, &no_seconds]),
            Command::new("verify")
                .about("Check a course: every starter must fail, and every solution must pass")
                .arg(path("folder", "DIR", "The course [default: the one that --course names]"))
                .arg(&no_workbook),
        ])
}

fn path(matches: &ArgMatches, id: &str) -> Option<PathBuf> {
    matches.try_get_one(id).ok().flatten().cloned()
}

fn setup(matches: &ArgMatches) -> Result<Setup> {
    let course = path(matches, "folder").or_else(|| path(matches, "course"));
    Ok(Setup {
        course: Course::open(course.as_deref())?,
        workbook: path(matches, "workbook"),
        seconds: matches.get_one("seconds").copied().unwrap_or_default(),
        stop: StopSignal::listen()?,
    })
}

/// Fails if a name is not in the course.
fn action<'a>(command: &str, matches: &ArgMatches, course: &'a Course) -> Result<Action<'a>> {
    let path = |id| path(matches, id);
    let required_path = |id| path(id).unwrap_or_default();
    let name = matches.try_get_one::<String>("name").ok().flatten();
    let exercise = || name.map(|name| course.find(name)).transpose();
    let work_file = || course.find_work_file(name.context("a name is required")?);
    let names = matches.try_get_many::<String>("names").ok().flatten();
    let selection = course.select(&names.into_iter().flatten().cloned().collect::<Vec<_>>())?;
    Ok(match command {
        "check" => match path("results") {
            Some(file) => Action::Results { selection, file },
            None => Action::Check(selection),
        },
        "list" => Action::List,
        "hint" => {
            ensure!(!course.exercises.is_empty(), "this course has only challenges, so no hints");
            Action::Hint(exercise()?)
        }
        "challenge" => Action::Challenge(name.map(|name| course.find_challenge(name)).transpose()?),
        "cost" => Action::Cost { old: required_path("old"), new: required_path("new") },
        "play" => {
            let args = matches.get_many("args").into_iter().flatten();
            Action::Play(work_file()?, args.cloned().collect())
        }
        "ladder" => Action::Ladder(work_file()?),
        "reset" => Action::Reset(work_file()?),
        "hand-in" => Action::HandIn(required_path("archive")),
        "grade" => {
            let [csv, gradebook, costs, feedback] =
                ["csv", "gradebook", "costs", "feedback"].map(path);
            let outputs = GradeOutputs { csv, gradebook, costs, feedback };
            Action::Grade { class: required_path("class"), selection, outputs }
        }
        "tournament" => Action::Tournament(TournamentOptions {
            class: required_path("class"),
            out: required_path("out"),
            seed: matches.get_one("seed").copied(),
            runs: matches.get_one("runs").copied(),
        }),
        "verify" => Action::Verify,
        _ => match name.and_then(|name| course.find_challenge(name).ok()) {
            Some(challenge) => Action::Challenge(Some(challenge)),
            None if name.is_none() && course.exercises.is_empty() => Action::Challenge(None),
            None => Action::Watch(exercise()?),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_lists_only_the_global_options_that_a_command_uses() {
        let listed = |command| {
            let help = command_line().try_get_matches_from(["learn", command, "--help"]);
            let help = help.unwrap_err().to_string();
            ["--workbook <", "--course <", "--seconds <"].map(|option| help.contains(option))
        };
        assert_eq!(listed("check"), [true, true, true]);
        assert_eq!(listed("list"), [true, true, false]);
        assert_eq!(listed("grade"), [false, true, true]);
        assert_eq!(listed("tournament"), [false, true, false]);
        assert_eq!(listed("cost"), [false, false, false]);
    }
}
