//! Checks one exercise in a process of its own, and puts whatever went wrong into words.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;
use tiltyard::Problem;
use tiltyard_exercises::{JUDGE, PASSED};

use crate::course::{Exercise, failed};
use crate::process::{self, Ended};
use crate::toolchain::{Build, Diagnostic, Toolchain};

pub struct Examiner {
    toolchain: Toolchain,
    limit: Duration,
}

/// Why an exercise does not pass.
#[derive(Clone)]
pub struct Failure {
    /// Its first line can stand alone.
    pub cause: String,
    /// What the compiler has to say, in colour.
    pub errors: Vec<String>,
    /// What the learner's code has printed.
    pub output: String,
}

pub type Verdict = Result<(), Failure>;

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), errors: Vec::new(), output: String::new() }
    }
}

/// A program that was built from an exercise. It is gone once this is dropped.
pub struct Program {
    pub path: PathBuf,
    folder: TempDir,
}

pub fn scratch() -> Result<TempDir, Problem> {
    TempDir::new().map_err(|error| failed("make a folder in", &std::env::temp_dir(), &error))
}

impl Examiner {
    pub fn new(limit: Duration) -> Result<Self, Problem> {
        Ok(Self { toolchain: Toolchain::find()?, limit })
    }

    /// A `Problem` is a fault of the machine's, and none of the exercise's.
    pub fn examine(&self, exercise: Exercise, file: &Path) -> Result<Verdict, Problem> {
        let Program { path, folder } = match self.build(exercise, file)? {
            Ok(program) => program,
            Err(failure) => return Ok(Err(failure)),
        };
        let (mut command, verdict) = (Command::new(&path), folder.path().join("verdict"));
        command
            .arg(JUDGE)
            .current_dir(&folder)
            .env("TMPDIR", folder.path())
            .env_remove("RUST_BACKTRACE");
        let Ended { status, output } =
            process::run(command, &verdict.display().to_string(), self.limit)
                .map_err(|error| failed("run", &path, &error))?;
        let cause = match (fs::read_to_string(verdict), status) {
            (Ok(verdict), _) if verdict == PASSED => return Ok(Ok(())),
            (Ok(fault), _) => fault,
            (_, None) => {
                format!("It does not end: it was stopped after {} s.", self.limit.as_secs())
            }
            _ if output.contains("overflowed its stack") => {
                "It overflows its stack: some call keeps leading back to itself.".into()
            }
            _ if output.contains("memory allocation of") => "It runs out of memory.".into(),
            (_, Some(status)) => {
                format!("It ends the program before the check is over ({status}).")
            }
        };
        Ok(Err(Failure { output, ..Failure::new(cause) }))
    }

    pub fn build(
        &self,
        exercise: Exercise,
        file: &Path,
    ) -> Result<Result<Program, Failure>, Problem> {
        let folder = scratch()?;
        let path = folder.path().join(exercise.to_string()).with_extension(EXE_EXTENSION);
        Ok(match self.toolchain.build(exercise, file, &path)? {
            Build::Done => Ok(Program { path, folder }),
            Build::Endless => Err(Failure::new("It does not compile: the compiler does not end.")),
            Build::Failed(errors) => Err(refusal(exercise, file, errors)),
        })
    }
}

fn refusal(exercise: Exercise, file: &Path, mut errors: Vec<Diagnostic>) -> Failure {
    // While the learner's own file has errors, those of the check only follow from them.
    if errors.iter().any(|error| error.line_in(file).is_some()) {
        errors.retain(|error| error.line_in(file).is_some());
    }
    let cause = match errors.first().map(|error| (error, error.line_in(file))) {
        Some((error, Some(line))) => format!("It does not compile: line {line}: {}", error.message),
        Some((error, _)) if error.line_in(&exercise.check()).is_some() => format!(
            "It does not compile with the check: {}\nKeep the public names that the starter has, and allow each call that the task allows.",
            error.message
        ),
        Some((error, _)) => format!("It does not compile: {}", error.message),
        None => "It does not compile, and the compiler does not say why.".into(),
    };
    let errors = errors.into_iter().map(|error| error.rendered).collect();
    Failure { errors, ..Failure::new(cause) }
}
