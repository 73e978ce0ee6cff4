//! The workbook: a folder with a student's own copies of the exercises, and their progress.
//!
//! It is not part of the Cargo workspace, so a mistake in it cannot break Tiltyard's build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use tiltyard::Problem;

use crate::course::{Exercise, file_error, repository_root};

const PROGRESS_FILE: &str = "progress.json";

pub struct Workbook {
    folder: PathBuf,
    progress: Progress,
}

/// The content of `progress.json`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    #[serde(rename = "present")]
    current: Option<Exercise>,
    done: BTreeSet<Exercise>,
    /// How many hints the student has seen for each exercise.
    hints: BTreeMap<Exercise, usize>,
}

impl Workbook {
    /// Opens the given folder, or the default one. Creates missing files, but never overwrites any.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, Problem> {
        let is_default = folder.is_none();
        let folder = folder.unwrap_or_else(|| repository_root().join("workbook"));
        let folder =
            path::absolute(&folder).map_err(|error| file_error("find", &folder, &error))?;
        for exercise in Exercise::all() {
            create_if_missing(&folder.join(exercise.file_name()), &exercise.starter()?)?;
        }
        if is_default {
            create_if_missing(&folder.join("Cargo.toml"), &manifest())?;
            let alias = "learn = \"run --quiet --manifest-path ../Cargo.toml --example learn --\"";
            create_if_missing(&folder.join(".cargo/config.toml"), &format!("[alias]\n{alias}\n"))?;
        }
        Ok(Self { progress: read_progress(&folder)?, folder })
    }

    pub fn file(&self, exercise: Exercise) -> PathBuf {
        self.folder.join(exercise.file_name())
    }

    pub fn is_done(&self, exercise: Exercise) -> bool {
        self.progress.done.contains(&exercise)
    }

    /// Returns the exercise that was opened last or, if that is done, the next unfinished one.
    pub fn current(&self) -> Exercise {
        let last = self.progress.current.unwrap_or(Exercise::FIRST);
        if self.is_done(last) { self.next_unfinished(last).unwrap_or(last) } else { last }
    }

    /// Returns the first unfinished exercise after `exercise`, wrapping around to the start.
    pub fn next_unfinished(&self, exercise: Exercise) -> Option<Exercise> {
        let mut unfinished =
            Exercise::all().filter(|&other| other != exercise && !self.is_done(other));
        unfinished.clone().find(|&other| other > exercise).or_else(|| unfinished.next())
    }

    pub fn set_current(&mut self, exercise: Exercise) -> Result<(), Problem> {
        self.update_progress(|progress| progress.current = Some(exercise))
    }

    pub fn set_done(&mut self, exercise: Exercise, is_done: bool) -> Result<(), Problem> {
        self.update_progress(|Progress { done, .. }| {
            if is_done {
                done.insert(exercise);
            } else {
                done.remove(&exercise);
            }
        })
    }

    /// Reveals one more hint, if any is left, and returns how many are now revealed.
    pub fn reveal_hint(&mut self, exercise: Exercise) -> Result<usize, Problem> {
        self.update_progress(|progress| {
            let count = progress.hints.entry(exercise).or_default();
            *count = count.saturating_add(1).min(exercise.hints().len());
            *count
        })
    }

    /// Restores the starter. If the file differed from it, returns the path of a backup.
    pub fn reset(&mut self, exercise: Exercise) -> Result<Option<PathBuf>, Problem> {
        let (file, starter) = (self.file(exercise), exercise.starter()?);
        self.set_done(exercise, false)?;
        if fs::read(&file).is_ok_and(|source| source == starter.as_bytes()) {
            return Ok(None);
        }
        let names = (1..u32::MAX).map(|number| file.with_extension(format!("rs.old{number}")));
        let backup = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&file, &backup).map_err(|error| file_error("move", &file, &error))?;
        create_if_missing(&file, &starter).map(|()| Some(backup))
    }

    /// Changes the progress and saves it. Reloads it first, as another process may have changed it.
    fn update_progress<T>(
        &mut self,
        change: impl FnOnce(&mut Progress) -> T,
    ) -> Result<T, Problem> {
        self.progress = read_progress(&self.folder)?;
        let result = change(&mut self.progress);
        let path = self.folder.join(PROGRESS_FILE);
        let write = || {
            let mut temp_file = NamedTempFile::new_in(&self.folder)?;
            serde_json::to_writer_pretty(&mut temp_file, &self.progress)?;
            temp_file.persist(&path).map(drop).map_err(io::Error::from)
        };
        write().map(|()| result).map_err(|error| file_error("write", &path, &error))
    }
}

fn read_progress(folder: &Path) -> Result<Progress, Problem> {
    let path = folder.join(PROGRESS_FILE);
    match fs::read(&path) {
        Ok(json) => serde_json::from_slice(&json).map_err(|error| {
            let advice = "delete it, then run 'cargo learn check' to rebuild it";
            file_error("read", &path, &format_args!("{error}; {advice}"))
        }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::default()),
        Err(error) => Err(file_error("read", &path, &error)),
    }
}

/// Creates a file and its parent folders. Does nothing if the file exists.
fn create_if_missing(path: &Path, text: &str) -> Result<(), Problem> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match fs::File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            file => file?.write_all(text.as_bytes()),
        }
    };
    write().map_err(|error| file_error("write", path, &error))
}

/// Returns a `Cargo.toml` for the workbook, so that an editor can complete names and show errors.
fn manifest() -> String {
    let target = |exercise: Exercise| {
        format!(
            "    {{ name = \"{exercise}\", path = \"{exercise}.rs\", crate-type = [\"lib\"] }},\n"
        )
    };
    let targets: String = Exercise::all().map(target).collect();
    format!("example = [\n{targets}]\n\n{}", include_str!("workbook.toml"))
}
