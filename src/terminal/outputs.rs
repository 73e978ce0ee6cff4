//! Keeps the files that a command writes apart from its saves and its inputs.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::cli::Target;
use super::identity;
use super::lines::Lines;
use super::lock::Lock;
use super::save_file::holds_save;
use super::sink::Sink;
use crate::Problem;

/// Refuses a `target` for `--events`, `--csv` or `--series` that is a save, is one of the files
/// `in_use`, or cannot be written.
fn check(target: &Target, in_use: &[PathBuf]) -> Result<(), Problem> {
    let Target::File(path) = target else { return Ok(()) };
    if holds_save(path) {
        Err(unwritable(path, "a Tiltyard save is there, and was left alone"))
    } else if identity::is_standard_input(path)
        || in_use.iter().any(|other| identity::is_same(path, other))
    {
        Err(unwritable(path, "this command uses that file for something else"))
    } else {
        try_opening(path).map_err(|error| unwritable(path, error))
    }
}

/// Changes nothing, so that no output is emptied for a command whose next one cannot be written.
fn try_opening(path: &Path) -> io::Result<()> {
    if !path.exists() {
        let place = identity::resolve(path);
        return File::create_new(&place).and_then(|_| fs::remove_file(&place));
    }
    // Opening a pipe may wait, and closing it tells its reader that no more will come.
    if is_stream(path) { Ok(()) } else { File::options().write(true).open(path).map(drop) }
}

/// As [`check`] for each of `targets`, of which no two may be the same.
pub(super) fn check_all(targets: &[Option<&Target>], in_use: &[PathBuf]) -> Result<(), Problem> {
    let mut in_use = in_use.to_vec();
    for &target in targets.iter().flatten() {
        check(target, &in_use)?;
        if let Target::File(path) = target {
            in_use.push(path.clone());
        }
    }
    Ok(())
}

/// Locks those of `targets` that are ordinary files, so that no second run writes to them.
pub(super) fn lock_all(targets: &[Option<&Target>]) -> Result<Vec<Lock>, Problem> {
    let paths = targets.iter().flatten().filter_map(|target| target.file());
    let lock = |path: &Path| {
        Lock::on_output(path).ok_or_else(|| unwritable(path, "another run is writing to it"))
    };
    paths.filter(|path| !is_stream(path)).map(lock).collect()
}

fn is_stream(path: &Path) -> bool {
    // Ask only once: a file that is deleted between two questions would look like a pipe.
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
        || identity::is_standard_output(path)
        || identity::is_standard_error(path)
}

/// Opens and empties `target`, so this comes after every check.
pub(super) fn create(target: &Target, out: &Sink) -> Result<Sink, Problem> {
    let Target::File(path) = target else { return Ok(out.clone()) };
    // Opened a second time, the file would be emptied, and the two would write over each other.
    if identity::is_standard_output(path) {
        return Ok(Sink::Stdout);
    } else if identity::is_standard_error(path) {
        return Ok(Sink::Stderr);
    }
    File::create(path).map(|file| Sink::File(file.into())).map_err(|error| unwritable(path, error))
}

/// Opens a file to feed to a game, unless feeding it would make it grow for ever.
pub(super) fn open_input(path: &Path, events: Option<&Path>) -> Result<Lines, Problem> {
    if identity::is_standard_output(path)
        || identity::is_standard_error(path)
        || events.is_some_and(|events| identity::is_same(path, events))
    {
        return Err(
            Problem::new("cannot read: this command writes to that file").in_file(path.display())
        );
    }
    Lines::open(path)
}

pub(super) fn unwritable(path: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("cannot write: {cause}")).in_file(path.display())
}
