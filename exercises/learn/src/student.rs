//! The commands for students.

mod challenge;
mod editor;
mod hand_in;
mod input;
mod play;
mod view;
mod watch;
mod workbook;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};

use self::challenge::Attempts;
pub use self::view::one_line_verdict;
pub use self::workbook::Workbook;
use crate::build::native::NativeChecker;
use crate::build::{self, cargo};
use crate::cli::{Action, Setup};
use crate::course::{Exercise, Selection};
use crate::files::cannot;
use crate::{process, terminal};

pub fn run(action: Action<'_>, setup: &Setup) -> Result<ExitCode> {
    let open_workbook = || Workbook::open(setup);
    let checker = || NativeChecker::new(setup.seconds, &setup.stop);
    match action {
        Action::Watch(first) => watch::watch(first, open_workbook()?, &checker()?, &setup.stop)?,
        Action::Check(selection) => return check(&selection, open_workbook()?, &checker()?),
        Action::Challenge(None) => challenge::list(&open_workbook()?)?,
        Action::Challenge(Some(chosen)) => {
            challenge::work_on(chosen, open_workbook()?, &checker()?, &setup.stop)?;
        }
        Action::Cost { old, new } => challenge::print_cost_between(&old, &new)?,
        Action::List => view::list(&open_workbook()?),
        Action::Hint(exercise) => {
            let mut workbook = open_workbook()?;
            let exercise = exercise.unwrap_or_else(|| workbook.current());
            view::hints(exercise, workbook.reveal_hint(exercise)?);
        }
        Action::Play(file, args) => return play::play(&file, &args, &open_workbook()?, setup),
        Action::Ladder(file) => return play::ladder(&file, &open_workbook()?, setup),
        Action::Reset(file) => {
            let mut workbook = open_workbook()?;
            let backup = match setup.course.find_challenge(&file.name) {
                Ok(challenge) => Attempts::read(challenge, &workbook)?.restart(&mut workbook)?,
                Err(_) => workbook.reset(&file)?,
            };
            view::reset(&file.name, backup);
        }
        Action::HandIn(archive) => hand_in::hand_in(&open_workbook()?, &archive)?,
        Action::Grade { class, .. } => {
            return start_for_teacher("grader", Some(&class), setup);
        }
        Action::Results { .. } | Action::Verify => return start_for_teacher("grader", None, setup),
        Action::Tournament(options) => {
            return start_for_teacher("tournament", Some(&options.class), setup);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Checks each exercise once, and each challenge at its current stage. The exit status says whether
/// all of them pass.
fn check(
    Selection { exercises, challenges, is_default }: &Selection<'_>,
    mut workbook: Workbook<'_>,
    checker: &NativeChecker,
) -> Result<ExitCode> {
    let mut all_pass = exercises.is_empty() || check_exercises(exercises, &mut workbook, checker)?;
    if !is_default || exercises.is_empty() {
        for chosen in challenges {
            all_pass &= challenge::check_once(chosen, &workbook, checker)?;
        }
    }
    Ok(u8::from(!all_pass).into())
}

fn check_exercises(
    exercises: &[&Exercise],
    workbook: &mut Workbook<'_>,
    checker: &NativeChecker,
) -> Result<bool> {
    let check = |exercise: &&Exercise| checker.check(exercise, &workbook.read(&exercise.name)?);
    let reports = terminal::map_with_status("Checking", exercises, check)?;
    for (exercise, report) in exercises.iter().zip(&reports) {
        // There is room for the details of one lesson, which has two exercises.
        if exercises.len() <= 2 {
            view::report(exercise, report, workbook);
            view::how_to_play(exercise, report);
        } else {
            view::one_line_verdict(&exercise.name, &report.verdict);
        }
        workbook.set_done(&exercise.name, report.verdict.is_ok())?;
    }
    terminal::print_line(view::progress_bar(workbook));
    Ok(reports.iter().all(|report| report.verdict.is_ok()))
}

/// Builds the grader or the tournament, and starts it with this command line. They are separate
/// programs, so that students never have to build the sandbox.
fn start_for_teacher(program: &str, class: Option<&Path>, setup: &Setup) -> Result<ExitCode> {
    // Report the likely mistakes before the first build, which takes a minute.
    if let Some(class) = class {
        fs::metadata(class).with_context(cannot("read", class))?;
    }
    build::ensure_wasm_target()?;
    let program = cargo::build_program(program, &setup.stop)?;
    process::run_in_foreground(Command::new(program).args(env::args_os().skip(1)))
}
