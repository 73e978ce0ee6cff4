//! Writes the results of grading.
//!
//! Every path is tested before the slow checks start. An existing file is replaced only if it is an
//! earlier result of the same kind, and a copy of it is kept.

mod costs;
pub mod earlier;
mod feedback;
pub(crate) mod gradescope;
pub(crate) mod summary;
pub mod tables;

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tiltyard_learn::cli::GradeOutputs;
use tiltyard_learn::course::Course;
use tiltyard_learn::files::{self, cannot};

use crate::class::Student;
use crate::marking::Graded;

pub(crate) struct Reports<'a> {
    outputs: &'a GradeOutputs,
    /// One path for each student, or none without `--feedback`.
    feedback_files: Vec<PathBuf>,
}

impl<'a> Reports<'a> {
    pub fn plan(outputs: &'a GradeOutputs, students: &[Student], course: &Course) -> Result<Self> {
        let GradeOutputs { csv, gradebook, costs, feedback } = outputs;
        let paths = outputs.paths().map(path::absolute);
        let paths = paths.collect::<Result<Vec<_>, _>>()?;
        let are_distinct =
            paths.iter().enumerate().all(|(index, path)| !paths[..index].contains(path));
        ensure!(are_distinct, "--csv, --gradebook, --costs and --feedback need different paths");

        if let Some(path) = csv {
            ensure_replaceable(path, |old| tables::GRADES.check_old(old))?;
        }
        if let Some(path) = gradebook {
            ensure_replaceable(path, |old| tables::check_old_gradebook(old, course))?;
        }
        if let Some(path) = costs {
            ensure_replaceable(path, |old| costs::COSTS.check_old(old))?;
        }
        let mut feedback_files = Vec::new();
        if let Some(folder) = feedback {
            let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            tempfile::tempfile_in(existing).with_context(cannot("write in", folder))?;
            feedback_files =
                feedback::file_names(students).iter().map(|name| folder.join(name)).collect();
            for path in feedback_files.iter().filter(|path| path.exists()) {
                ensure_replaceable(path, feedback::check_old)?;
            }
        }
        Ok(Self { outputs, feedback_files })
    }

    pub fn write(&self, graded: &[Graded<'_>]) -> Result<()> {
        let mut contents = Vec::new();
        if let Some(path) = &self.outputs.csv {
            contents.push((path, tables::grades(graded)?));
        }
        if let Some(path) = &self.outputs.gradebook {
            contents.push((path, tables::gradebook(graded)?));
        }
        if let Some(path) = &self.outputs.costs {
            contents.push((path, costs::table(graded)?));
        }
        for (path, new) in &contents {
            earlier::keep_file(path, new)?;
        }
        if let Some(folder) = &self.outputs.feedback {
            fs::create_dir_all(folder).with_context(cannot("create", folder))?;
            let texts = graded.iter().map(|it| feedback::text(it).into_bytes());
            let feedback: Vec<_> = self.feedback_files.iter().zip(texts).collect();
            earlier::keep_folder(folder, &feedback)?;
            contents.extend(feedback);
        }
        replace_all(&contents)
    }
}

/// Writes all files under temporary names first, so that a full disk replaces nothing.
pub fn replace_all(contents: &[(&PathBuf, Vec<u8>)]) -> Result<()> {
    let prepare =
        |(path, content): &(&PathBuf, Vec<u8>)| Ok(files::prepare(path, content)?.into_temp_path());
    let prepared = contents.iter().map(prepare).collect::<Result<Vec<_>>>()?;
    for (file, (path, _)) in prepared.into_iter().zip(contents) {
        file.persist(path).with_context(cannot("write", path))?;
    }
    Ok(())
}

/// Fails if `path` cannot be written, or if `check_old` refuses the text that it has now.
pub fn ensure_replaceable(path: &Path, check_old: impl Fn(&str) -> Result<()>) -> Result<()> {
    let old = files::decode(&files::read_if_present(path)?.unwrap_or_default());
    if !old.trim().is_empty() {
        check_old(&old).with_context(cannot("replace", path))?;
    }
    files::prepare(path, b"").map(drop)
}

/// Joins at most `max` items, and counts the others.
pub fn short_list(items: &[String], max: usize) -> String {
    match items.split_at_checked(max) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
