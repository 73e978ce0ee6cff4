//! The commands for students: `check`, `hint`, `play`, `reset`, and the watch mode that runs when
//! no command is given.

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{fs, thread};

use rayon::prelude::*;
use tiltyard::Problem;

use crate::checker::Checker;
use crate::course::{Exercise, file_error};
use crate::workbook::Workbook;
use crate::{output, process};

/// How often watch mode reads the file. Polling is cheap, and works with every editor and file
/// system.
const POLL_INTERVAL: Duration = Duration::from_millis(150);
const KEYS: &str = "Save the file, or type: h hint, n next, t task, l list, a name, q quit";

/// Checks each exercise once, and returns whether all of them pass.
pub fn check(
    exercises: &[Exercise],
    workbook: &mut Workbook,
    checker: &Checker,
) -> Result<bool, Problem> {
    output::status("Checking...");
    let check = |&exercise: &Exercise| checker.check(exercise, &workbook.file(exercise));
    let verdicts = exercises.par_iter().map(check).collect::<Result<Vec<_>, _>>();
    output::status("");
    let verdicts = verdicts?;
    for (&exercise, verdict) in exercises.iter().zip(&verdicts) {
        // There is room for the details of one lesson, which has two exercises.
        if exercises.len() <= 2 {
            output::verdict_and_how_to_play(exercise, verdict);
        } else {
            output::one_line_verdict(exercise, verdict);
        }
        workbook.set_done(exercise, verdict.is_ok())?;
    }
    output::print_line(output::progress_bar(workbook));
    Ok(verdicts.iter().all(Result::is_ok))
}

/// Shows the hints that the student has already seen, and one more.
pub fn hint(exercise: Exercise, workbook: &mut Workbook) -> Result<(), Problem> {
    let count = workbook.reveal_hint(exercise)?;
    output::hints(exercise, count);
    Ok(())
}

/// Runs Tiltyard with the student's plugin, and returns whether it exited successfully.
pub fn play<'a>(
    exercise: Exercise,
    args: impl Iterator<Item = &'a OsString>,
    workbook: &Workbook,
    checker: &Checker,
) -> Result<bool, Problem> {
    if !exercise.is_playable() {
        let lesson = exercise.lesson();
        return Err(Problem::new(format!(
            "{exercise} cannot be played, because it is not a plugin; try {lesson}2"
        )));
    }
    match checker.build(exercise, &workbook.file(exercise))? {
        Ok(program) => {
            let status = process::run_in_foreground(Command::new(&program.path).args(args));
            Ok(status.map_err(|error| file_error("run", &program.path, &error))?.success())
        }
        Err(failure) => {
            output::verdict(exercise, &Err(failure));
            Ok(false)
        }
    }
}

pub fn reset(exercise: Exercise, workbook: &mut Workbook) -> Result<(), Problem> {
    match workbook.reset(exercise)? {
        Some(backup) => output::print_line(format_args!(
            "{exercise} has been reset. Your previous file is now {}",
            output::relative_path(&backup)
        )),
        None => output::print_line(format_args!("{exercise} has been reset.")),
    }
    Ok(())
}

/// Watch mode: shows a task, checks its file after each save, and reads short typed commands.
pub fn watch(first: Exercise, workbook: &mut Workbook, checker: &Checker) -> Result<(), Problem> {
    let input = read_input_in_background();
    let mut next = Some(first);
    while let Some(exercise) = next {
        workbook.set_current(exercise)?;
        output::clear_screen();
        output::task(exercise, workbook)?;
        next = watch_exercise(exercise, workbook, checker, &input)?;
    }
    Ok(())
}

/// Watches one exercise. Returns the next exercise to watch, or `None` if the student quits.
fn watch_exercise(
    exercise: Exercise,
    workbook: &mut Workbook,
    checker: &Checker,
    input: &Receiver<String>,
) -> Result<Option<Exercise>, Problem> {
    let file = workbook.file(exercise);
    let mut checked_source = None;
    loop {
        let is_first_check = checked_source.is_none();
        // While some editors save, the file is briefly empty or missing.
        let source = fs::read(&file).ok().filter(|source| is_first_check || !source.is_empty());
        if source.is_some() && source != checked_source {
            checked_source = source;
            check_and_report(exercise, workbook, checker, is_first_check)?;
        }
        let line = match input.recv_timeout(POLL_INTERVAL) {
            Ok(line) => line.trim().to_lowercase(),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
        };
        match &*line {
            "q" | "quit" => return Ok(None),
            "h" | "hint" => hint(exercise, workbook)?,
            "t" | "task" => output::task(exercise, workbook)?,
            "l" | "list" => output::list(workbook),
            "n" | "next" => match workbook.next_unfinished(exercise) {
                Some(next) => return Ok(Some(next)),
                None if workbook.is_done(exercise) => output::print_line(
                    "You have done all the exercises. docs/tournament.md says what to try next.",
                ),
                None => output::print_line("This is the only exercise that is not done yet."),
            },
            "" | "?" | "help" => output::print_line(KEYS),
            name => match Exercise::parse(name) {
                Ok(other) => return Ok(Some(other)),
                Err(unknown) => output::error(&unknown),
            },
        }
    }
}

/// The first result is printed below the task. Each later one replaces what is on the screen.
fn check_and_report(
    exercise: Exercise,
    workbook: &mut Workbook,
    checker: &Checker,
    is_first_check: bool,
) -> Result<(), Problem> {
    if !is_first_check {
        output::clear_screen();
    }
    output::status("Checking...");
    let verdict = checker.check(exercise, &workbook.file(exercise));
    output::status("");
    let verdict = verdict?;
    workbook.set_done(exercise, verdict.is_ok())?;
    if is_first_check {
        output::verdict(exercise, &verdict);
    } else {
        output::verdict_and_how_to_play(exercise, &verdict);
    }
    output::print_line(format_args!("\n{}\n{KEYS}", output::progress_bar(workbook)));
    Ok(())
}

/// Starts a thread that sends each line of standard input to the returned channel.
#[expect(clippy::disallowed_methods, reason = "this is a separate program, with its own input")]
fn read_input_in_background() -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).into()).is_err() {
                break;
            }
        }
    });
    receiver
}
