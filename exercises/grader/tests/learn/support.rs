//! Runs the real `cargo learn` in a temporary folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Reads a file of the course, such as `solutions/state1`.
pub fn course_file(name: &str) -> String {
    fs::read_to_string(format!("{}/{name}.rs", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn exercise_names() -> Vec<String> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/checks")).unwrap();
    let stems = files.map(|file| file.unwrap().path().file_stem().unwrap().display().to_string());
    stems.filter(|stem| stem != "all").collect()
}

/// A temporary folder. The workbook is in `workbook/`, and the class to grade is in `class/`.
pub struct TestFolder(TempDir);

impl TestFolder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["learn", "--workbook", &self.path("workbook")]).args(args);
        cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        cargo
    }

    /// Runs `cargo learn`. Returns whether it succeeded, and its standard output and error.
    pub fn run(&self, args: &[&str]) -> (bool, String) {
        let output = self.command(args).stdin(Stdio::null()).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    /// Grades the class, and returns the CSV rows: student, exercise, result and cause.
    pub fn grade(&self, args: &[&str]) -> Vec<[String; 4]> {
        let (class, csv) = (self.path("class"), self.path("grades.csv"));
        let (is_ok, output) = self.run(&[&["grade", &class, "--csv", &csv], args].concat());
        assert!(is_ok, "{output}");
        csv::Reader::from_path(csv).unwrap().deserialize().map(Result::unwrap).collect()
    }
}
