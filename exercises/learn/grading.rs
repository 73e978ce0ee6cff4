//! `cargo learn grade`: finds each student's files, checks them, and writes the grades as CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, io};

use rayon::prelude::*;
use tempfile::NamedTempFile;
use tiltyard::{Problem, text};
use tiltyard_patterns::support::text::printable_with_tabs;

use crate::checker::{Checker, Failure, Verdict, temp_folder};
use crate::course::{Exercise, file_error};
use crate::output;

const CSV_HEADER: [&str; 4] = ["student", "exercise", "result", "cause"];
const MAX_CAUSE_CHARS: usize = 500;
/// How deep to search a student's folder. An unpacked archive often adds a level or two.
const MAX_DEPTH: usize = 3;
const MAX_FILE_BYTES: u64 = 1 << 20;
/// Folders without the student's own work. A student may hand in a whole clone, with our files.
const IGNORED_FOLDERS: [&str; 5] = ["target", "__MACOSX", "starters", "solutions", "checks"];

struct Student {
    name: String,
    /// The source code for each exercise, or the reason why it could not be read.
    answers: Vec<(Exercise, Result<Vec<u8>, Failure>)>,
}

/// Grades every student in `class_folder`, and writes one row for each student and exercise.
pub fn grade(
    class_folder: &Path,
    exercises: &[Exercise],
    csv: &Path,
    time_limit: Duration,
) -> Result<(), Problem> {
    let class = read_class(class_folder, exercises)?;
    let temp_csv = create_temp_csv(csv)?;
    let checker = Checker::new(time_limit)?;
    check_toolchain(&checker)?;
    let verdicts = check_class(&class, &checker)?;

    let mut rows = vec![CSV_HEADER.map(String::from)];
    for Student { name, answers } in &class {
        let mut passed = 0;
        for (exercise, source) in answers {
            let verdict = match source {
                Ok(source) => verdicts[&(*exercise, source.as_slice())].as_ref(),
                Err(failure) => Err(failure),
            };
            passed += usize::from(verdict.is_ok());
            let (result, cause) = match verdict {
                Ok(()) => ("pass", String::new()),
                Err(failure) => ("fail", one_line(&failure.cause)),
            };
            rows.push([escape(name), exercise.to_string(), result.into(), escape(&cause)]);
        }
        let (total, name) = (answers.len(), text::quoted(name));
        output::print_line(format_args!("{passed:>2} of {total}  {name}"));
    }
    write_csv(&rows, temp_csv, csv).map_err(|error| file_error("write", csv, &error))?;
    let students = text::counted(class.len(), "student");
    output::print_line(format_args!("{students} graded in {}", csv.display()));
    Ok(())
}

// Finding the students' files

/// Reads each subfolder as one student, in order of name.
fn read_class(class_folder: &Path, exercises: &[Exercise]) -> Result<Vec<Student>, Problem> {
    let mut folders =
        visible_entries(class_folder).map_err(|error| file_error("read", class_folder, &error))?;
    folders.retain(|path| path.is_dir() && !path.ends_with("__MACOSX"));
    if folders.is_empty() {
        let reason = "it should contain a folder for each student, but has no folders";
        return Err(file_error("grade", class_folder, &reason));
    }
    Ok(folders.iter().map(|folder| read_student(folder, exercises)).collect())
}

fn read_student(folder: &Path, exercises: &[Exercise]) -> Student {
    let name = folder.file_name().unwrap_or_default().display().to_string();
    let files = find_files(folder, MAX_DEPTH);
    let answer = |&exercise: &Exercise| (exercise, read_answer(exercise, folder, &files));
    Student { name, answers: exercises.iter().map(answer).collect() }
}

/// Returns the entries of `folder` that are not hidden, sorted by name.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn find_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in visible_entries(folder).unwrap_or_default() {
        if path.is_file() {
            files.push(path);
        } else if depth > 0 && !IGNORED_FOLDERS.iter().any(|name| path.ends_with(name)) {
            files.extend(find_files(&path, depth - 1));
        }
    }
    files
}

/// Reads the file for `exercise`. If several of the `files` have its name, they must be identical.
fn read_answer(exercise: Exercise, folder: &Path, files: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let name = exercise.file_name();
    let mut copies = files
        .iter()
        .filter(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&name)));
    let Some(first) = copies.next() else {
        return Err(Failure::new(format!("It is missing: there is no {name}.")));
    };
    let source = read_source(first)?;
    if let Some(other) = copies.find(|other| read_source(other).ok().as_ref() != Some(&source)) {
        let [first, other] =
            [first, other].map(|path| path.strip_prefix(folder).unwrap_or(path).display());
        return Err(Failure::new(format!(
            "It is there twice, as {first} and as {other}, and they differ."
        )));
    }
    Ok(source)
}

fn read_source(file: &Path) -> Result<Vec<u8>, Failure> {
    if fs::metadata(file).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        return Err(Failure::new("It is larger than the limit of 1 MiB."));
    }
    fs::read(file).map_err(|error| Failure::new(format!("It cannot be read: {error}")))
}

// Checking them

/// Builds one of our own solutions. If that fails, the machine is at fault, not the students.
fn check_toolchain(checker: &Checker) -> Result<(), Problem> {
    let exercise = Exercise::FIRST;
    match checker.build(exercise, &exercise.solution_path())? {
        Ok(_) => Ok(()),
        Err(Failure { cause, .. }) => Err(Problem::new(format!(
            "nobody was graded, because the solution of {exercise} fails on this machine: {cause}"
        ))),
    }
}

/// Checks all answers in parallel. Identical files, such as untouched starters, are checked once.
fn check_class<'a>(
    class: &'a [Student],
    checker: &Checker,
) -> Result<BTreeMap<(Exercise, &'a [u8]), Verdict>, Problem> {
    let mut distinct = BTreeSet::new();
    for (exercise, source) in class.iter().flat_map(|student| &student.answers) {
        if let Ok(source) = source {
            distinct.insert((*exercise, source.as_slice()));
        }
    }
    let total = distinct.len();
    let next_number = AtomicUsize::new(1);
    let verdicts = distinct.into_par_iter().map(|(exercise, source)| {
        let number = next_number.fetch_add(1, Ordering::Relaxed);
        output::status(&format!("Checking {number} of {total}"));
        Ok(((exercise, source), check_copy(exercise, source, checker)?))
    });
    let verdicts = verdicts.collect();
    output::status("");
    verdicts
}

/// Checks a copy in an empty folder, so that the student's other files cannot affect the result.
fn check_copy(exercise: Exercise, source: &[u8], checker: &Checker) -> Result<Verdict, Problem> {
    let folder = temp_folder()?;
    let file = folder.path().join(exercise.file_name());
    fs::write(&file, source).map_err(|error| file_error("write", &file, &error))?;
    let verdict = checker.check(exercise, &file)?;
    let temp_prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
    Ok(verdict.map_err(|failure| Failure::new(failure.cause.replace(&temp_prefix, ""))))
}

// Writing the grades

fn one_line(cause: &str) -> String {
    let words: Vec<_> = cause.split_whitespace().collect();
    words.join(" ").chars().take(MAX_CAUSE_CHARS).collect()
}

/// Makes a cell printable, and adds an apostrophe if a spreadsheet would run it as a formula.
fn escape(cell: &str) -> String {
    let prefix = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{prefix}{}", printable_with_tabs(cell))
}

/// Creates the temporary file that will replace `csv`, so that a bad path is reported before the
/// slow checks start. An existing file is replaced only if it is empty or contains earlier grades.
fn create_temp_csv(csv: &Path) -> Result<NamedTempFile, Problem> {
    match fs::read(csv) {
        Ok(old) if !old.is_empty() && !old.starts_with(CSV_HEADER.join(",").as_bytes()) => {
            Err(file_error("write", csv, &"it contains something other than grades"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(file_error("write", csv, &error))
        }
        _ => {
            let folder = csv.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
            NamedTempFile::new_in(folder).map_err(|error| file_error("write", csv, &error.kind()))
        }
    }
}

fn write_csv(rows: &[[String; 4]], mut temp_csv: NamedTempFile, csv: &Path) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(&mut temp_csv);
    for row in rows {
        writer.write_record(row)?;
    }
    writer.flush()?;
    drop(writer);
    temp_csv.persist(csv)?;
    Ok(())
}
