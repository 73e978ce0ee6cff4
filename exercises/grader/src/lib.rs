//! The commands for teachers: `grade`, `verify` and `check --results`.
//!
//! `class` finds each student's files, `marking` checks them in the `sandbox`, and `reports` writes
//! the results. Nothing is written until every answer has a verdict. The tournament shares the
//! public modules.

#![allow(missing_docs, reason = "the crate is internal, so obvious items need no comment")]

pub mod class;
mod marking;
pub mod reports;
pub mod sandbox;
mod verify;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use tiltyard_learn::cli::{Action, GradeOutputs, Setup};
use tiltyard_learn::course::Selection;
use tiltyard_learn::student::{Workbook, one_line_verdict};
use tiltyard_learn::{files, terminal};

use crate::class::{Class, Wanted};
use crate::reports::{Reports, earlier, gradescope, summary};
use crate::sandbox::Sandbox;

/// Performs one of the teacher's actions.
pub fn run(action: Action<'_>, setup: &Setup) -> Result<ExitCode> {
    let sandbox = Sandbox::new(setup.seconds, &setup.stop)?;
    let has_succeeded = match action {
        Action::Grade { class, selection, outputs } => {
            grade(&class, &selection, &outputs, &sandbox, setup).map(|()| true)?
        }
        Action::Results { selection, file } => results(&selection, &file, &sandbox, setup)?,
        Action::Verify => verify::verify(&sandbox, setup)?,
        _ => bail!("use `cargo learn` for this command"),
    };
    Ok(u8::from(!has_succeeded).into())
}

fn grade(
    download: &Path,
    selection: &Selection<'_>,
    outputs: &GradeOutputs,
    sandbox: &Sandbox,
    setup: &Setup,
) -> Result<()> {
    let earlier: Vec<_> = outputs.paths().map(|path| earlier::folder_for(path)).collect();
    let results = outputs.paths().chain(&earlier);
    let class = Class::read(download, setup, &Wanted::from(selection), results)?;
    let reports = Reports::plan(outputs, &class.students, &setup.course)?;
    let graded = marking::mark(&class.students, selection, sandbox)?;
    setup.stop.check()?;
    reports.write(&graded)?;
    summary::print(&graded, &class, outputs);
    Ok(())
}

/// Marks the workbook as one student's submission. Returns whether every exercise passes.
fn results(
    selection: &Selection<'_>,
    file: &Path,
    sandbox: &Sandbox,
    setup: &Setup,
) -> Result<bool> {
    gradescope::ensure_replaceable(file)?;
    let folder = Workbook::locate(setup)?;
    if !folder.exists() {
        Workbook::open(setup)?;
    }
    let students = [class::read_one_student(&folder, setup, &selection.into())?];
    let marks: Vec<_> =
        marking::mark(&students, selection, sandbox)?.into_iter().flat_map(|it| it.marks).collect();
    setup.stop.check()?;
    files::replace(file, gradescope::results(&marks).as_bytes())?;
    for mark in &marks {
        one_line_verdict(mark.name, &mark.verdict);
    }
    terminal::print_line(format_args!("Wrote {}.", file.display()));
    Ok(marks.iter().all(|mark| mark.verdict.is_ok()))
}
