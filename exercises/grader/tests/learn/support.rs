//! Runs the real `cargo learn` in a temporary folder.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tiltyard_learn::course::Course;
use tiltyard_learn::files::repository_root;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Reads a file of the built-in course, such as `state1/solution.rs`.
pub fn course_file(name: &str) -> String {
    fs::read_to_string(repository_root().join("exercises/course").join(name)).unwrap()
}

pub fn solution(exercise: &str) -> String {
    course_file(&format!("{exercise}/solution.rs"))
}

/// Returns the solution of `chain1`, with `code` at the start of line 29.
pub fn chain1_with(code: &str) -> String {
    solution("chain1").replace("chain.iter_mut()", &format!("{code}; chain.iter_mut()"))
}

pub fn exercise_names() -> Vec<String> {
    Course::open(None).unwrap().exercises.into_iter().map(|exercise| exercise.name).collect()
}

pub fn zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A row of the grades.
#[derive(Debug, PartialEq, serde::Deserialize)]
pub struct Row {
    pub student: String,
    pub exercise: String,
    pub result: String,
    pub cause: String,
    pub id: String,
    pub file: String,
    pub notes: String,
}

/// A temporary folder, in which `cargo learn` runs. Its workbook is `workbook`.
pub struct TestFolder(TempDir);

impl TestFolder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Writes each file that a page of the manual introduces with a `<!-- file: PATH -->` comment.
    pub fn with_files_from(page: &str) -> Self {
        let (folder, page) =
            (Self::new(), fs::read_to_string(repository_root().join(page)).unwrap());
        for part in page.split("<!-- file: ").skip(1) {
            let (name, block) = part.split_once(" -->\n```").unwrap();
            let (_language, content) = block.split_once('\n').unwrap();
            folder.write(name, content.split("```").next().unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Copies a folder of the repository to `to`.
    pub fn copy_from_repository(&self, from: &str, to: &str) {
        for entry in fs::read_dir(repository_root().join(from)).unwrap().map(Result::unwrap) {
            let [from, to] = [from, to].map(|it| format!("{it}/{}", entry.file_name().display()));
            if entry.path().is_dir() {
                self.copy_from_repository(&from, &to);
            } else {
                self.write(&to, fs::read(entry.path()).unwrap());
            }
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// In `args`, `@NAME` stands for the path of `NAME` in this folder.
    pub fn command(&self, args: &str) -> Command {
        let expand = |arg: &str| arg.strip_prefix('@').map_or(arg.into(), |name| self.path(name));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["learn", "--workbook", &self.path("workbook")]);
        cargo.args(args.split_whitespace().map(expand)).current_dir(repository_root());
        cargo.env("CARGO_TERM_QUIET", "true");
        cargo
    }

    /// Runs `cargo learn`. Returns its exit status, and its standard output and error.
    pub fn run(&self, args: &str) -> (i32, String) {
        finish(&mut self.command(args))
    }

    /// Runs `cargo learn`, types `lines`, and returns the standard output.
    pub fn type_into(&self, args: &str, lines: &str) -> String {
        self.write("typed", lines);
        let output =
            self.command(args).stdin(fs::File::open(self.path("typed")).unwrap()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Grades `download`, and returns the rows of the grades.
    pub fn grade(&self, download: &str, flags: &str) -> Vec<Row> {
        let (status, output) = self.run(&format!("grade @{download} --csv @grades.csv {flags}"));
        assert_eq!(status, 0, "{output}");
        let mut reader = csv::Reader::from_path(self.path("grades.csv")).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

pub fn finish(command: &mut Command) -> (i32, String) {
    let output = command.stdin(Stdio::null()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// In a background job SIGINT is ignored, and a child inherits that. Installing a handler here makes
/// the child start with the default action instead.
#[cfg(unix)]
pub fn let_children_get_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
