//! Finds what each student has handed in.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tiltyard::Problem;

use crate::course::{Exercise, failed};
use crate::examiner::Failure;

/// An archive that is unpacked often has a folder or two around its files.
const DEEPEST: usize = 3;
const LARGEST: u64 = 1 << 20;
/// A student who hands in a whole clone hands in our own files with it.
const NOT_HIS_WORK: [&str; 5] = ["target", "__MACOSX", "starters", "solutions", "checks"];

pub struct Student {
    pub name: String,
    pub work: Vec<(Exercise, Result<Vec<u8>, Failure>)>,
}

/// Each folder in `folder` is a student. They come in order of name.
pub fn read(folder: &Path, exercises: &[Exercise]) -> Result<Vec<Student>, Problem> {
    let mut students = entries(folder).map_err(|error| failed("read", folder, &error))?;
    students.retain(|path| path.is_dir() && !path.ends_with("__MACOSX"));
    if students.is_empty() {
        return Err(failed(
            "grade",
            folder,
            &"it should hold a folder for each student, and has none",
        ));
    }
    let student = |folder: &PathBuf| {
        let files = files_in(folder, DEEPEST);
        let work = exercises.iter().map(|&it| (it, source_of(it, folder, &files)));
        Student {
            name: folder.file_name().unwrap_or_default().display().to_string(),
            work: work.collect(),
        }
    };
    Ok(students.iter().map(student).collect())
}

/// Those that are not hidden, in order.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder).unwrap_or_default() {
        if path.is_file() {
            found.push(path);
        } else if depth > 0 && !NOT_HIS_WORK.iter().any(|name| path.ends_with(name)) {
            found.extend(files_in(&path, depth - 1));
        }
    }
    found
}

fn source_of(exercise: Exercise, folder: &Path, files: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let name = exercise.file_name();
    let mut found =
        files.iter().filter(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&name)));
    let first =
        found.next().ok_or_else(|| Failure::new(format!("It is missing: there is no {name}.")))?;
    let source = contents(first)?;
    if let Some(other) = found.find(|other| contents(other).ok().as_ref() != Some(&source)) {
        let [first, other] =
            [first, other].map(|it| it.strip_prefix(folder).unwrap_or(it).display());
        return Err(Failure::new(format!(
            "It is there twice, as {first} and as {other}, and they differ."
        )));
    }
    Ok(source)
}

fn contents(file: &Path) -> Result<Vec<u8>, Failure> {
    if fs::metadata(file).is_ok_and(|file| file.len() > LARGEST) {
        return Err(Failure::new("It is larger than the limit of 1 MiB."));
    }
    fs::read(file).map_err(|error| Failure::new(format!("It cannot be read: {error}")))
}
