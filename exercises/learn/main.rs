//! `cargo learn`: shows the exercises, checks them, and grades a class.
//!
//! This file parses the command line. The commands are in `commands.rs` and `grading.rs`.

mod checker;
mod commands;
mod course;
mod grading;
mod output;
mod process;
mod toolchain;
mod workbook;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use tiltyard::Problem;

use crate::checker::Checker;
use crate::course::Exercise;
use crate::workbook::Workbook;

fn main() -> ExitCode {
    match run(&command_line().get_matches()).inspect_err(output::error) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}

fn command_line() -> Command {
    let name = |help| Arg::new("name").value_name("NAME").help(help).value_parser(Exercise::parse);
    let names = Arg::new("names")
        .value_name("NAME,..")
        .value_delimiter(',')
        .value_parser(Exercise::matching)
        .help("Exercises or lessons [default: all]");
    let path = |id, name| Arg::new(id).value_name(name).value_parser(value_parser!(PathBuf));
    let game_args = Arg::new("args")
        .value_name("ARGS")
        .value_parser(value_parser!(OsString))
        .num_args(0..)
        .trailing_var_arg(true)
        .allow_hyphen_values(true)
        .help("The arguments to pass to tiltyard");
    let workbook = path("workbook", "DIR")
        .long("workbook")
        .global(true)
        .help("The folder with your files [default: workbook, in the clone]");
    let seconds = Arg::new("seconds")
        .long("seconds")
        .value_name("N")
        .default_value("8")
        .value_parser(value_parser!(u64).range(1..=3600))
        .global(true)
        .help("The time limit for each check");
    Command::new("cargo learn")
        .bin_name("cargo learn")
        .about("Shows the next exercise, and checks it whenever you save its file")
        .arg(name("Work on this exercise, or on the first exercise of this lesson"))
        .args([workbook, seconds])
        .subcommands([
            Command::new("check")
                .about("Check exercises once; the exit status is 1 if any fails")
                .arg(names.clone()),
            Command::new("list").about("List the exercises, and show which are done"),
            Command::new("hint")
                .about("Show one more hint")
                .arg(name("The exercise [default: the current one]")),
            Command::new("play")
                .about("Play the games with your plugin from a lesson's second exercise")
                .arg(name("The exercise").required(true))
                .arg(game_args),
            Command::new("reset")
                .about("Start an exercise again, and keep a backup of your file")
                .arg(name("The exercise").required(true)),
            Command::new("grade")
                .about("Check the work of a class. This runs the students' code")
                .arg(path("class", "DIR").required(true).help("Has a folder for each student"))
                .arg(path("csv", "FILE").long("csv").required(true).help("The file for the grades"))
                .arg(names.long("only")),
        ])
}

/// Runs the command, and returns whether it succeeded.
fn run(matches: &ArgMatches) -> Result<bool, Problem> {
    let (command, matches) = matches.subcommand().unwrap_or(("", matches));
    let path = |id| matches.try_get_one::<PathBuf>(id).ok().flatten().cloned();
    let time_limit = Duration::from_secs(matches.get_one("seconds").copied().unwrap_or_default());
    if let ("grade", Some(class), Some(csv)) = (command, path("class"), path("csv")) {
        grading::grade(&class, &selected_exercises(matches), &csv, time_limit)?;
        return Ok(true);
    }
    let mut workbook = Workbook::open(path("workbook"))?;
    let named = matches.try_get_one::<Exercise>("name").ok().flatten().copied();
    let exercise = named.unwrap_or_else(|| workbook.current());
    match command {
        "check" => {
            let exercises = selected_exercises(matches);
            return commands::check(&exercises, &mut workbook, &Checker::new(time_limit)?);
        }
        "list" => output::list(&workbook),
        "hint" => commands::hint(exercise, &mut workbook)?,
        "play" => {
            let args = matches.get_many("args").into_iter().flatten();
            return commands::play(exercise, args, &workbook, &Checker::new(time_limit)?);
        }
        "reset" => commands::reset(exercise, &mut workbook)?,
        _ => commands::watch(exercise, &mut workbook, &Checker::new(time_limit)?)?,
    }
    Ok(true)
}

/// Returns the exercises that the command line names, in course order. The default is all of them.
fn selected_exercises(matches: &ArgMatches) -> Vec<Exercise> {
    let Some(names) = matches.get_many::<Vec<Exercise>>("names") else {
        return Exercise::all().collect();
    };
    let named: Vec<_> = names.flatten().collect();
    Exercise::all().filter(|exercise| named.contains(&exercise)).collect()
}
