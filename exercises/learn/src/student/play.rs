//! `cargo learn play` and `cargo learn ladder`, which build a program with a student's plugin.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use super::{Workbook, view};
use crate::build::program::Main;
use crate::build::{Builder, Target};
use crate::cli::Setup;
use crate::course::WorkFile;
use crate::files::cannot;
use crate::{process, source};

/// Runs Tiltyard with the student's plugin.
pub fn play(
    file: &WorkFile,
    args: &[OsString],
    workbook: &Workbook<'_>,
    setup: &Setup,
) -> Result<ExitCode> {
    let name = &file.name;
    let lesson = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut siblings = setup.course.matching(lesson).unwrap_or_default().into_iter();
    let advice = siblings.find(|other| source::is_plugin(&other.starter));
    let advice = advice.map(|other| format!("; try {}", other.name)).unwrap_or_default();
    let is_plugin = source::is_plugin(&file.starter);
    ensure!(is_plugin, "{name} cannot be played, because it is not a plugin{advice}");
    build_and_run(name, Main::Games, args, workbook, setup)
}

/// Plays the student's queen against the reference queens.
pub fn ladder(file: &WorkFile, workbook: &Workbook<'_>, setup: &Setup) -> Result<ExitCode> {
    let name = &file.name;
    ensure!(source::is_queen(&file.starter), "{name} cannot climb the ladder: it has no queen");
    let mut command = vec!["cargo", "learn"];
    let [folder, course] = [&workbook.folder, &setup.course.folder].map(|it| it.to_string_lossy());
    if setup.workbook.is_some() {
        command.extend(["--workbook", &folder]);
    }
    if !setup.course.is_built_in {
        command.extend(["--course", &course]);
    }
    let play = shlex::try_join(command.into_iter().chain(["play", name]))?;
    build_and_run(name, Main::Ladder, &[play.into()], workbook, setup)
}

fn build_and_run(
    name: &str,
    main: Main,
    args: &[OsString],
    workbook: &Workbook<'_>,
    setup: &Setup,
) -> Result<ExitCode> {
    // The program is kept, because the replay commands that it prints name it.
    let folder = workbook.folder.join("target").join(match main {
        Main::Games => "play",
        Main::Ladder => "ladder",
    });
    fs::create_dir_all(&folder).with_context(cannot("create", &folder))?;
    let program = folder.join(name).with_extension(EXE_EXTENSION);
    let builder = Builder::new(Target::Native, &setup.stop)?;
    if let Err(failure) = builder.build_with_plugin(&workbook.file(name), main, &program)? {
        view::failure(name, "cannot be played yet", &failure, workbook);
        return Ok(ExitCode::FAILURE);
    }
    process::run_in_foreground(Command::new(&program).args(args))
}
