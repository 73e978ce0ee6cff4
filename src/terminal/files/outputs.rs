//! Opens a command's output files, and makes sure that they do not overwrite its saves or inputs.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::disk::holds_save;
use super::lines::Lines;
use super::lock::Lock;
use super::paths;
use super::sink::Sink;
use crate::Problem;
use crate::terminal::cli::Target;

pub const READS_OWN_OUTPUT: &str = "cannot read: this command writes to that file";

/// Returns an error if one of the `targets` of `--events`, `--csv` and `--series` is a save, is one
/// of the files `in_use` or another target, or cannot be written.
pub fn check_all(targets: &[Option<&Target>], in_use: &[PathBuf]) -> Result<(), Problem> {
    let mut in_use = in_use.to_vec();
    for path in targets.iter().flatten().filter_map(|target| target.file()) {
        if holds_save(path) {
            return Err(write_error(path, "it is a Tiltyard save, so it was not replaced"));
        }
        if paths::is_standard_input(path) || in_use.iter().any(|other| paths::is_same(path, other))
        {
            return Err(write_error(path, "this command uses that file for something else"));
        }
        try_opening(path).map_err(|error| write_error(path, error))?;
        in_use.push(path.into());
    }
    Ok(())
}

/// Checks that `path` is writable without changing it. This way, no output is truncated by a
/// command that then fails on its next output.
fn try_opening(path: &Path) -> io::Result<()> {
    if !path.exists() {
        let place = paths::resolve(path);
        return File::create_new(&place).and_then(|_| fs::remove_file(&place));
    }
    // Do not open a pipe: that may block, and closing it would signal the end to its reader.
    if is_stream(path) { Ok(()) } else { File::options().write(true).open(path).map(drop) }
}

/// Locks the `targets` that are regular files, so that no other process writes to them.
pub fn lock_all(targets: &[Option<&Target>]) -> Result<Vec<Lock>, Problem> {
    let paths = targets.iter().flatten().filter_map(|target| target.file());
    let lock = |path: &Path| {
        Lock::on_output(path).ok_or_else(|| write_error(path, "another run is writing to it"))
    };
    paths.filter(|path| !is_stream(path)).map(lock).collect()
}

fn is_stream(path: &Path) -> bool {
    // Read the metadata only once. A file deleted between two checks would look like a pipe.
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
        || paths::standard_output_at(path).is_some()
}

/// Opens and truncates `target`. Call this only after all checks have passed.
pub fn create(target: &Target, out: &Sink) -> Result<Sink, Problem> {
    let Target::File(path) = target else { return Ok(out.clone()) };
    // Reopening a standard stream's file would truncate it, and the two writers would collide.
    if let Some(stream) = paths::standard_output_at(path) {
        return Ok(stream);
    }
    File::create(path).map(|file| Sink::File(file.into())).map_err(|error| write_error(path, error))
}

/// Opens a game's input file. Fails if the command also writes to it, which would never end.
pub fn open_input(path: &Path, events: Option<&Path>) -> Result<Lines, Problem> {
    let is_events_file = events.is_some_and(|events| paths::is_same(path, events));
    if is_events_file || paths::standard_output_at(path).is_some() {
        return Err(Problem::new(READS_OWN_OUTPUT).in_file(path.display()));
    }
    Lines::open(path)
}

pub fn write_error(path: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("cannot write: {cause}")).in_file(path.display())
}
