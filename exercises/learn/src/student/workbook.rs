//! The workbook: a folder with a student's own copies of the exercises, and their progress.
//!
//! It is not part of the Cargo workspace, so a mistake in it cannot break Tiltyard's build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::editor;
use crate::cli::Setup;
use crate::course::{Course, Exercise, WorkFile};
use crate::files::{self, cannot, repository_root};

const PROGRESS_FILE: &str = "progress.json";

pub struct Workbook<'a> {
    pub(super) course: &'a Course,
    pub(super) folder: PathBuf,
    progress: Progress,
}

/// The content of `progress.json`. Names that the course does not have are kept.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    #[serde(rename = "present")]
    current: Option<String>,
    done: BTreeSet<String>,
    /// How many hints the student has seen for each exercise.
    hints: BTreeMap<String, usize>,
    /// The number of the current attempt at each challenge that has been started again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    attempts: BTreeMap<String, usize>,
}

impl<'a> Workbook<'a> {
    /// Returns the folder that the command line names, or else the default one for the course.
    pub fn locate(Setup { course, workbook, .. }: &Setup) -> Result<PathBuf> {
        let default = repository_root().join("workbook");
        Ok(match workbook {
            Some(folder) => path::absolute(folder).with_context(cannot("find", folder))?,
            None if course.is_built_in => default,
            None => default.join(fs::canonicalize(&course.folder)?.file_name().unwrap_or_default()),
        })
    }

    /// Opens the workbook. Creates missing files, but never overwrites the student's.
    pub fn open(setup: &'a Setup) -> Result<Self> {
        let (course, folder) = (&setup.course, Self::locate(setup)?);
        let workbook = Self { course, progress: read_progress(&folder)?, folder };
        for file in course.work_files() {
            create_if_missing(&workbook.file(&file.name), &file.starter)?;
        }
        editor::make_project(&workbook.folder, course)?;
        Ok(workbook)
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.rs"))
    }

    pub(super) fn read(&self, name: &str) -> Result<String> {
        files::read_text(&self.file(name))
    }

    pub(super) fn is_done(&self, exercise: &Exercise) -> bool {
        self.progress.done.contains(&exercise.name)
    }

    /// Returns the exercise that was opened last or, if that is done, the next unfinished one.
    /// The course must have an exercise.
    pub(super) fn current(&self) -> &'a Exercise {
        let exercises = &self.course.exercises;
        let last = exercises.iter().find(|it| Some(&it.name) == self.progress.current.as_ref());
        let last = last.unwrap_or(&exercises[0]);
        if self.is_done(last) { self.next_unfinished(last).unwrap_or(last) } else { last }
    }

    /// Returns the first unfinished exercise after `exercise`, wrapping around to the start.
    pub(super) fn next_unfinished(&self, exercise: &Exercise) -> Option<&'a Exercise> {
        let exercises = &self.course.exercises;
        let place = exercises.iter().position(|other| other.name == exercise.name)?;
        exercises[place + 1..].iter().chain(&exercises[..place]).find(|other| !self.is_done(other))
    }

    pub(super) fn set_current(&mut self, exercise: &Exercise) -> Result<()> {
        self.update_progress(|progress| progress.current = Some(exercise.name.clone()))
    }

    pub(super) fn set_done(&mut self, name: &str, is_done: bool) -> Result<()> {
        self.update_progress(|Progress { done, .. }| {
            if is_done {
                done.insert(name.into());
            } else {
                done.remove(name);
            }
        })
    }

    pub(super) fn attempt(&self, challenge: &str) -> usize {
        self.progress.attempts.get(challenge).copied().unwrap_or(1)
    }

    pub(super) fn set_attempt(&mut self, challenge: &str, number: usize) -> Result<()> {
        self.update_progress(|progress| _ = progress.attempts.insert(challenge.into(), number))
    }

    /// Reveals one more hint, if any is left, and returns how many are now revealed.
    pub(super) fn reveal_hint(&mut self, exercise: &Exercise) -> Result<usize> {
        self.update_progress(|progress| {
            let count = progress.hints.entry(exercise.name.clone()).or_default();
            *count = count.saturating_add(1).min(exercise.hints.len());
            *count
        })
    }

    /// Restores the starter. If the file differed from it, returns the path of a backup.
    pub(super) fn reset(
        &mut self,
        WorkFile { name, starter }: &WorkFile,
    ) -> Result<Option<PathBuf>> {
        let file = self.file(name);
        self.set_done(name, false)?;
        if files::read_if_present(&file)?.is_none_or(|source| source == starter.as_bytes()) {
            return create_if_missing(&file, starter).map(|()| None);
        }
        let names = (1..u32::MAX).map(|number| file.with_extension(format!("rs.old{number}")));
        let backup = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&file, &backup).with_context(cannot("move", &file))?;
        create_if_missing(&file, starter).map(|()| Some(backup))
    }

    /// Changes the progress and saves it. Reloads it first, as another process may have changed it.
    fn update_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> Result<T> {
        self.progress = read_progress(&self.folder)?;
        let result = change(&mut self.progress);
        let json = serde_json::to_vec_pretty(&self.progress)?;
        files::replace(&self.folder.join(PROGRESS_FILE), &json).map(|()| result)
    }
}

fn read_progress(folder: &Path) -> Result<Progress> {
    let path = folder.join(PROGRESS_FILE);
    let Some(json) = files::read_if_present(&path)? else { return Ok(Progress::default()) };
    serde_json::from_str(&files::decode(&json)).with_context(|| {
        let advice = "delete it, then run 'cargo learn check' to rebuild it";
        format!("{} is damaged ({advice})", path.display())
    })
}

/// Creates a file and its parent folders. Does nothing if the file exists.
pub(super) fn create_if_missing(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match fs::File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            file => file?.write_all(text.as_bytes()),
        }
    };
    write().with_context(cannot("write", path))
}
