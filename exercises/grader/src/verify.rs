//! `cargo learn verify`: tests a course, both as its students and as the grader will use it.

use std::fs;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_learn::build::native::NativeChecker;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::cli::Setup;
use tiltyard_learn::course::{Challenge, Course, Exercise};
use tiltyard_learn::terminal::{self, BAD, GOOD};

use crate::class::has_extension;
use crate::sandbox::Sandbox;

const FILES: [&str; 5] = ["task.md", "hints.md", "starter.rs", "check.rs", "solution.rs"];

type Check<'a> = &'a dyn Fn(&Exercise, &str) -> Result<Verdict>;

/// Returns whether every exercise and every challenge is ready for a class.
pub fn verify(sandbox: &Sandbox, setup: &Setup) -> Result<bool> {
    let native = NativeChecker::new(setup.seconds, &setup.stop)?;
    let in_both_checkers = |name: &str, find: &dyn Fn(Check<'_>) -> Result<Option<String>>| {
        terminal::status(&format!("Checking {name}"));
        let fault = match find(&|exercise, answer| Ok(native.check(exercise, answer)?.verdict))? {
            None => find(&|exercise, answer| sandbox.check(exercise, answer))?
                .map(|fault| format!("In the sandbox only: {fault}")),
            fault => fault,
        };
        Ok((name.to_owned(), fault))
    };
    let Course { exercises, challenges, .. } = &setup.course;
    let exercises = exercises
        .par_iter()
        .map(|exercise| in_both_checkers(&exercise.name, &|check| find_fault(exercise, check)));
    let challenges = challenges.par_iter().map(|challenge| {
        in_both_checkers(&challenge.name, &|check| find_challenge_fault(challenge, check))
    });
    let results = exercises.chain(challenges).collect::<Result<Vec<_>>>()?;
    terminal::status("");
    for (name, fault) in &results {
        match fault {
            None => terminal::print_line(format_args!("{name:<11} {GOOD}ok{GOOD:#}")),
            Some(fault) => {
                terminal::print_line(format_args!("{name:<11} {BAD}wrong{BAD:#}  {fault}"));
            }
        }
    }
    let ready = results.iter().filter(|(_, fault)| fault.is_none()).count();
    terminal::print_line(format_args!("Ready: {ready} of {}.", results.len()));
    Ok(ready == results.len())
}

/// The starter must fail, and the solution must pass.
fn find_fault(exercise: &Exercise, check: Check<'_>) -> Result<Option<String>> {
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
    if let Err(failure) = check(exercise, solution)? {
        let details = details(&failure, &exercise.name, "solution.rs");
        return Ok(Some(format!("The check does not pass with the solution.\n{details}")));
    }
    let has_passed = check(exercise, &exercise.work_file().starter)?.is_ok();
    Ok(has_passed.then(|| "The starter already passes.".into()))
}

/// Each version of each design must pass its own stage, and fail the next one.
fn find_challenge_fault(challenge: &Challenge, check: Check<'_>) -> Result<Option<String>> {
    let Some(debrief) = &challenge.debrief else { return Ok(Some("It has no designs.".into())) };
    for design in &debrief.designs {
        for (stage, program) in design.versions.iter().enumerate() {
            let file = match stage {
                0 if *program == challenge.start => "start.rs".into(),
                _ => format!("designs/{}/{stage}.rs", design.name),
            };
            if let Err(failure) = check(&challenge.exercise(stage), program)? {
                let details = details(&failure, &challenge.name, &file);
                return Ok(Some(format!("{file} does not pass stage {stage}.\n{details}")));
            }
            let next = stage + 1;
            if next <= challenge.last_stage() && check(&challenge.exercise(next), program)?.is_ok()
            {
                return Ok(Some(format!("{file} already passes stage {next}.")));
            }
        }
    }
    Ok(debrief.check_ranking().err().map(|error| format!("{error:#}")))
}

/// The compiler's message, if there is one, shows whether the mistake is in `file` or in the check.
fn details(Failure { cause, compiler_errors }: &Failure, name: &str, file: &str) -> String {
    let details = compiler_errors.first().cloned().unwrap_or_else(|| terminal::printable(cause));
    details.replace(&format!("{name}.rs:"), &format!("{file}:")).trim_end().into()
}
