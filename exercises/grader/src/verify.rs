//! `cargo learn verify`: tests a course, both as its students and as the grader will use it.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use tiltyard_learn::build::native::NativeChecker;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::cli::Setup;
use tiltyard_learn::course::{Challenge, Course, EXERCISE_FILES, Exercise, visible_entries};
use tiltyard_learn::terminal::{self, BAD, GOOD};

use crate::class::has_extension;
use crate::sandbox::Sandbox;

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
    if let Some(file) = find_unused(&exercise.folder, "", &EXERCISE_FILES.map(String::from))? {
        let known = EXERCISE_FILES.join(", ");
        return Ok(Some(format!("{file} is never used. An exercise has only {known}.")));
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
    if let Some(file) = find_unused(&challenge.folder, "", &challenge.files())? {
        return Ok(Some(format!("{file} is never used.")));
    }
    for design in &debrief.designs {
        for (stage, program) in design.versions.iter().enumerate() {
            let file = design.file(stage);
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

/// Finds a file that looks like part of a course, but is not one of the `used` paths. Those paths
/// start with `prefix` for the files in `folder`.
fn find_unused(folder: &Path, prefix: &str, used: &[String]) -> Result<Option<String>> {
    for path in visible_entries(folder)? {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            if let Some(file) = find_unused(&path, &format!("{name}/"), used)? {
                return Ok(Some(file));
            }
        } else if has_extension(&name, &["md", "rs", "toml", "txt"]) && !used.contains(&name) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// The compiler's message, if there is one, shows whether the mistake is in `file` or in the check.
fn details(Failure { cause, compiler_errors }: &Failure, name: &str, file: &str) -> String {
    let details = compiler_errors.first().cloned().unwrap_or_else(|| terminal::printable(cause));
    details.replace(&format!("{name}.rs:"), &format!("{file}:")).trim_end().into()
}
