//! Opening the files that a command writes, without destroying a save or an input.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::cli::Target;
use super::disk::holds_save;
use super::sink::Sink;
use crate::Problem;

/// Opens `target` for `--events` or `--csv`. `in_use` are the command's other files.
pub(super) fn create(target: &Target, out: &Sink, in_use: &[PathBuf]) -> Result<Sink, Problem> {
    let Target::File(path) = target else { return Ok(out.clone()) };
    let refuse = |cause: &dyn Display| {
        Problem::new(format!("cannot write: {cause}")).in_file(path.display())
    };
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut taken = in_use.iter().map(PathBuf::as_path).chain([Path::new("/dev/stdin")]);
    if holds_save(path) {
        Err(refuse(&"a Tiltyard save is there, and was left alone"))
    } else if (path.is_file() || !path.exists()) && taken.any(|other| real(other) == real(path)) {
        Err(refuse(&"this command uses that file for something else"))
    } else {
        Ok(Sink::File(File::create(path).map_err(|error| refuse(&error))?.into()))
    }
}
