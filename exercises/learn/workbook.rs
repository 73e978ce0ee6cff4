//! The workbook: a learner's own copies of the exercises, and how far he has come. It is no part
//! of the project, so nothing that he does to it can break a build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use tiltyard::Problem;

use crate::course::{Exercise, failed, root};

const PROGRESS: &str = "progress.json";

pub struct Workbook {
    folder: PathBuf,
    progress: Progress,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    present: Option<Exercise>,
    done: BTreeSet<Exercise>,
    /// How many hints he has had.
    hints: BTreeMap<Exercise, usize>,
}

impl Workbook {
    /// Makes whatever is missing, and replaces nothing.
    pub fn open(named: Option<PathBuf>) -> Result<Self, Problem> {
        let is_usual = named.is_none();
        let folder = named.unwrap_or_else(|| root().join("workbook"));
        let folder = path::absolute(&folder).map_err(|error| failed("find", &folder, &error))?;
        for exercise in Exercise::all() {
            create(&folder.join(exercise.file_name()), &exercise.starter()?)?;
        }
        if is_usual {
            create(&folder.join("Cargo.toml"), &manifest())?;
            let alias = "learn = \"run --quiet --manifest-path ../Cargo.toml --example learn --\"";
            create(&folder.join(".cargo/config.toml"), &format!("[alias]\n{alias}\n"))?;
        }
        Ok(Self { progress: read_progress(&folder)?, folder })
    }

    pub fn file(&self, exercise: Exercise) -> PathBuf {
        self.folder.join(exercise.file_name())
    }

    pub fn is_done(&self, exercise: Exercise) -> bool {
        self.progress.done.contains(&exercise)
    }

    /// The one that he was last at, or else the next that is not done.
    pub fn present(&self) -> Exercise {
        let last = self.progress.present.unwrap_or(Exercise::FIRST);
        if self.is_done(last) { self.next_after(last).unwrap_or(last) } else { last }
    }

    /// The next that is not done, going round to the start if need be.
    pub fn next_after(&self, exercise: Exercise) -> Option<Exercise> {
        let mut open = Exercise::all().filter(|&other| other != exercise && !self.is_done(other));
        open.clone().find(|&other| other > exercise).or_else(|| open.next())
    }

    pub fn turn_to(&mut self, exercise: Exercise) -> Result<(), Problem> {
        self.change(|progress| progress.present = Some(exercise))
    }

    pub fn mark(&mut self, exercise: Exercise, is_done: bool) -> Result<(), Problem> {
        self.change(|Progress { done, .. }| {
            if is_done {
                done.insert(exercise);
            } else {
                done.remove(&exercise);
            }
        })
    }

    /// Counts one more hint, and gives how many he has now had.
    pub fn take_hint(&mut self, exercise: Exercise) -> Result<usize, Problem> {
        self.change(|progress| {
            let had = progress.hints.entry(exercise).or_default();
            *had = had.saturating_add(1).min(exercise.hints().len());
            *had
        })
    }

    /// Puts the starter back, and gives where his own version now is, if it was any different.
    pub fn reset(&mut self, exercise: Exercise) -> Result<Option<PathBuf>, Problem> {
        let (file, starter) = (self.file(exercise), exercise.starter()?);
        self.mark(exercise, false)?;
        if fs::read(&file).is_ok_and(|his| his == starter.as_bytes()) {
            return Ok(None);
        }
        let names = (1..u32::MAX).map(|number| file.with_extension(format!("rs.old{number}")));
        let kept = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&file, &kept).map_err(|error| failed("move", &file, &error))?;
        create(&file, &starter).map(|()| Some(kept))
    }

    /// The file is read again first, since another `cargo learn` may have written it.
    fn change<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> Result<T, Problem> {
        self.progress = read_progress(&self.folder)?;
        let (result, path) = (change(&mut self.progress), self.folder.join(PROGRESS));
        let write = || {
            let mut draft = NamedTempFile::new_in(&self.folder)?;
            serde_json::to_writer_pretty(&mut draft, &self.progress)?;
            draft.persist(&path).map(drop).map_err(io::Error::from)
        };
        write().map(|()| result).map_err(|error| failed("write", &path, &error))
    }
}

fn read_progress(folder: &Path) -> Result<Progress, Problem> {
    let path = folder.join(PROGRESS);
    match fs::read(&path) {
        Ok(json) => serde_json::from_slice(&json).map_err(|error| {
            let way_out = "delete it, and 'cargo learn check' finds again what is done";
            failed("read", &path, &format_args!("{error}; {way_out}"))
        }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::default()),
        Err(error) => Err(failed("read", &path, &error)),
    }
}

/// Writes a file that is not there yet.
fn create(path: &Path, text: &str) -> Result<(), Problem> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match fs::File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            file => file?.write_all(text.as_bytes()),
        }
    };
    write().map_err(|error| failed("write", path, &error))
}

/// With this, an editor that opens the folder can complete names and show errors.
fn manifest() -> String {
    let target = |exercise: Exercise| {
        format!(
            "    {{ name = \"{exercise}\", path = \"{exercise}.rs\", crate-type = [\"lib\"] }},\n"
        )
    };
    let targets: String = Exercise::all().map(target).collect();
    format!("example = [\n{targets}]\n\n{}", include_str!("workbook.toml"))
}
