//! The commands for students.

mod challenge;
mod editor;
mod hand_in;
mod input;
mod view;
mod watch;
mod workbook;

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::challenge::Attempts;
pub use self::view::one_line_verdict;
pub use self::workbook::Workbook;
use crate::build::native::NativeChecker;
use crate::build::{self, Builder, Target, cargo};
use crate::cli::{Action, Setup, TeacherAction};
use crate::course::{Exercise, Selection, WorkFile};
use crate::files::cannot;
use crate::{process, source, terminal};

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
        Action::Play(file, args) => return play(&file, &args, &open_workbook()?, setup),
        Action::Reset(file) => {
            let mut workbook = open_workbook()?;
            let backup = match setup.course.find_challenge(&file.name) {
                Ok(challenge) => Attempts::read(challenge, &workbook)?.restart(&mut workbook)?,
                Err(_) => workbook.reset(&file)?,
            };
            view::reset(&file.name, backup);
        }
        Action::HandIn(archive) => hand_in::hand_in(&open_workbook()?, &archive)?,
        Action::Teacher(action) => return start_grader(&action, setup),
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
    terminal::status("Checking...");
    let check = |exercise: &&Exercise| checker.check(exercise, &workbook.read(&exercise.name)?);
    let reports = exercises.par_iter().map(check).collect::<Result<Vec<_>>>()?;
    terminal::status("");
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

/// Runs Tiltyard with the student's plugin.
fn play(
    WorkFile { name, starter }: &WorkFile,
    args: &[OsString],
    workbook: &Workbook<'_>,
    setup: &Setup,
) -> Result<ExitCode> {
    let is_plugin = |starter: &str| source::fingerprint(starter).contains("PluginforHomework");
    let lesson = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut siblings = setup.course.matching(lesson).unwrap_or_default().into_iter();
    let advice = siblings.find(|other| is_plugin(&other.starter));
    let advice = advice.map(|other| format!("; try {}", other.name)).unwrap_or_default();
    ensure!(is_plugin(starter), "{name} cannot be played, because it is not a plugin{advice}");

    // The program is kept, because the replay commands that it prints name it.
    let folder = workbook.folder.join("target").join("play");
    fs::create_dir_all(&folder).with_context(cannot("create", &folder))?;
    let program = folder.join(name).with_extension(EXE_EXTENSION);
    let builder = Builder::new(Target::Native, &setup.stop)?;
    if let Err(failure) = builder.build_game(&workbook.file(name), &program)? {
        view::failure(name, &failure, workbook);
        return Ok(ExitCode::FAILURE);
    }
    process::hand_over(Command::new(&program).args(args))
}

/// Builds the grader, and starts it with this command line. It is a separate program, so that
/// students never have to build the sandbox.
fn start_grader(action: &TeacherAction<'_>, setup: &Setup) -> Result<ExitCode> {
    // Report the likely mistakes before the first build, which takes a minute.
    if let TeacherAction::Grade { class, .. } = action {
        fs::metadata(class).with_context(cannot("read", class))?;
    }
    build::ensure_wasm_target()?;
    let grader = cargo::build_grader(&setup.stop)?;
    process::hand_over(Command::new(grader).args(env::args_os().skip(1)))
}
