//! The commands that do one thing and end.

use std::ffi::OsString;
use std::process::Command;

use rayon::prelude::*;
use tiltyard::Problem;

use crate::course::{Exercise, failed};
use crate::examiner::Examiner;
use crate::workbook::Workbook;
use crate::{process, screen};

/// Gives whether all of them pass.
pub fn check(
    exercises: &[Exercise],
    workbook: &mut Workbook,
    examiner: &Examiner,
) -> Result<bool, Problem> {
    screen::status("Checking...");
    let examine = |&exercise: &Exercise| examiner.examine(exercise, &workbook.file(exercise));
    let verdicts = exercises.par_iter().map(examine).collect::<Result<Vec<_>, _>>();
    screen::status("");
    let verdicts = verdicts?;
    // One lesson's are few enough to be told in full.
    let tell = if exercises.len() <= 2 { screen::lone_verdict } else { screen::brief_verdict };
    for (&exercise, verdict) in exercises.iter().zip(&verdicts) {
        tell(exercise, verdict);
        workbook.mark(exercise, verdict.is_ok())?;
    }
    screen::say(screen::progress(workbook));
    Ok(verdicts.iter().all(Result::is_ok))
}

pub fn hint(exercise: Exercise, workbook: &mut Workbook) -> Result<(), Problem> {
    workbook.take_hint(exercise).map(|had| screen::hints(exercise, had))
}

/// Gives whether the game ended well.
pub fn play<'a>(
    exercise: Exercise,
    args: impl Iterator<Item = &'a OsString>,
    workbook: &Workbook,
    examiner: &Examiner,
) -> Result<bool, Problem> {
    if !exercise.is_playable() {
        let lesson = exercise.lesson();
        return Err(Problem::new(format!(
            "{exercise} is no plugin; {lesson}2 is, and can be played"
        )));
    }
    match examiner.build(exercise, &workbook.file(exercise))? {
        Ok(program) => {
            let status = process::run_in_foreground(Command::new(&program.path).args(args));
            Ok(status.map_err(|error| failed("run", &program.path, &error))?.success())
        }
        Err(failure) => {
            screen::verdict(exercise, &Err(failure));
            Ok(false)
        }
    }
}

pub fn reset(exercise: Exercise, workbook: &mut Workbook) -> Result<(), Problem> {
    let kept = workbook.reset(exercise)?;
    let kept = kept.map(|path| format!(" Your version is kept as {}", screen::path(&path)));
    screen::say(format_args!("{exercise} is as it began.{}", kept.unwrap_or_default()));
    Ok(())
}
