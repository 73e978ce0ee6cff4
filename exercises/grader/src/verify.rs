//! `cargo learn verify`: tests a course, both as its students and as the grader will use it.

use std::fs;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_learn::build::native::NativeChecker;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::cli::Setup;
use tiltyard_learn::course::Exercise;
use tiltyard_learn::terminal::{self, BAD, GOOD};

use crate::class::has_extension;
use crate::sandbox::Sandbox;

const FILES: [&str; 5] = ["task.md", "hints.md", "starter.rs", "check.rs", "solution.rs"];

/// Returns whether every starter fails and every solution passes.
pub fn verify(sandbox: &Sandbox, setup: &Setup) -> Result<bool> {
    let native = NativeChecker::new(setup.seconds, &setup.stop)?;
    let exercises = &setup.course.exercises;
    let faults = exercises.par_iter().map(|exercise| {
        terminal::status(&format!("Checking {}", exercise.name));
        let on_students_machine = |answer: &str| Ok(native.check(exercise, answer)?.verdict);
        let in_sandbox = |answer: &str| sandbox.check(exercise, answer);
        match find_fault(exercise, &on_students_machine)? {
            None => Ok(find_fault(exercise, &in_sandbox)?
                .map(|fault| format!("In the sandbox only: {fault}"))),
            fault => Ok(fault),
        }
    });
    let faults = faults.collect::<Result<Vec<_>>>()?;
    terminal::status("");
    for (Exercise { name, .. }, fault) in exercises.iter().zip(&faults) {
        match fault {
            None => terminal::print_line(format_args!("{name:<11} {GOOD}ok{GOOD:#}")),
            Some(fault) => {
                terminal::print_line(format_args!("{name:<11} {BAD}wrong{BAD:#}  {fault}"));
            }
        }
    }
    let ready = faults.iter().filter(|fault| fault.is_none()).count();
    terminal::print_line(format_args!("Ready: {ready} of {}.", faults.len()));
    Ok(ready == faults.len())
}

fn find_fault(
    exercise: &Exercise,
    check: &dyn Fn(&str) -> Result<Verdict>,
) -> Result<Option<String>> {
    for entry in fs::read_dir(&exercise.folder)? {
        let name = entry?.file_name().display().to_string();
        if has_extension(&name, &["md", "rs"])
            && !name.starts_with(['.', '_'])
            && !FILES.contains(&&*name)
        {
            return Ok(Some(format!(
                "{name} is never used. An exercise has only {}.",
                FILES.join(", ")
            )));
        }
    }
    let Some(solution) = &exercise.solution else {
        return Ok(Some("It has no solution.rs.".into()));
    };
    if let Err(Failure { cause, compiler_errors }) = check(solution)? {
        // The compiler's message shows whether the mistake is in the solution or in the check.
        let details = match compiler_errors.first() {
            Some(error) => error.replace(&format!("{}.rs:", exercise.name), "solution.rs:"),
            None => terminal::printable(&cause),
        };
        return Ok(Some(format!(
            "The check does not pass with the solution.\n{}",
            details.trim_end()
        )));
    }
    let has_passed = check(&exercise.work_file().starter)?.is_ok();
    Ok(has_passed.then(|| "The starter already passes.".into()))
}
