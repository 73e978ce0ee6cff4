//! `cargo learn`: shows the exercises, checks them, and grades a class.

mod commands;
mod course;
mod examiner;
mod grading;
mod process;
mod screen;
mod toolchain;
mod watch;
mod workbook;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use tiltyard::Problem;

use crate::course::Exercise;
use crate::examiner::Examiner;
use crate::workbook::Workbook;

fn grammar() -> Command {
    let name = |help| Arg::new("name").value_name("NAME").help(help).value_parser(Exercise::named);
    let many =
        |arg: Arg| arg.value_name("NAME,..").value_delimiter(',').value_parser(Exercise::all_named);
    let path = |id, name| Arg::new(id).value_name(name).value_parser(value_parser!(PathBuf));
    let args = Arg::new("args").value_name("ARGS").value_parser(value_parser!(OsString));
    let args = args.num_args(0..).trailing_var_arg(true).allow_hyphen_values(true);
    let seconds = Arg::new("seconds").long("seconds").value_name("N").default_value("8");
    Command::new("cargo learn")
        .bin_name("cargo learn")
        .about("Shows the next exercise, and checks it whenever its file is saved")
        .arg(name("Go on with this exercise, or with this lesson's first"))
        .arg(
            path("workbook", "DIR")
                .long("workbook")
                .global(true)
                .help("Where your files are [default: workbook, in the clone]"),
        )
        .arg(
            seconds
                .value_parser(value_parser!(u64).range(1..=3600))
                .global(true)
                .help("How long a check may run"),
        )
        .subcommands([
            Command::new("check")
                .about("Check once; the status is 1 unless all pass")
                .arg(many(Arg::new("names").help("Exercises or lessons [default: all]"))),
            Command::new("list").about("List the exercises, and which are done"),
            Command::new("hint")
                .about("Give one more hint")
                .arg(name("[default: the present one]")),
            Command::new("play")
                .about("Play the games with a lesson's second exercise in them")
                .arg(name("The exercise").required(true))
                .arg(args.help("As for tiltyard itself")),
            Command::new("reset")
                .about("Start an exercise again, and keep your file beside it")
                .arg(name("The exercise").required(true)),
            Command::new("grade")
                .about("Check a class's work. This runs their code")
                .arg(path("class", "DIR").required(true).help("It holds a folder for each student"))
                .arg(path("csv", "FILE").long("csv").required(true).help("Where the results go"))
                .arg(many(
                    Arg::new("names").long("only").help("Exercises or lessons [default: all]"),
                )),
        ])
}

/// Gives whether all went well.
fn perform(matches: &ArgMatches) -> Result<bool, Problem> {
    let (command, matches) = matches.subcommand().unwrap_or(("", matches));
    let path = |id| matches.try_get_one::<PathBuf>(id).ok().flatten().cloned();
    let named = matches.try_get_one::<Exercise>("name").ok().flatten().copied();
    let chosen = || {
        let names = matches.get_many::<Vec<Exercise>>("names");
        let is_named =
            |one: &Exercise| names.clone().is_none_or(|mut all| all.any(|it| it.contains(one)));
        Exercise::all().filter(is_named).collect::<Vec<_>>()
    };
    let limit = Duration::from_secs(matches.get_one("seconds").copied().unwrap_or_default());
    if let ("grade", Some(class), Some(csv)) = (command, path("class"), path("csv")) {
        return grading::grade(&class, &chosen(), &csv, limit).map(|()| true);
    }
    let mut workbook = Workbook::open(path("workbook"))?;
    let exercise = named.unwrap_or_else(|| workbook.present());
    match command {
        "check" => return commands::check(&chosen(), &mut workbook, &Examiner::new(limit)?),
        "list" => screen::list(&workbook),
        "hint" => commands::hint(exercise, &mut workbook)?,
        "play" => {
            let args = matches.get_many("args").into_iter().flatten();
            return commands::play(exercise, args, &workbook, &Examiner::new(limit)?);
        }
        "reset" => commands::reset(exercise, &mut workbook)?,
        _ => watch::watch(exercise, &mut workbook, &Examiner::new(limit)?)?,
    }
    Ok(true)
}

fn main() -> ExitCode {
    match perform(&grammar().get_matches()).inspect_err(screen::error) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}
