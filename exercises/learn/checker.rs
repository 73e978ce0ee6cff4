//! Builds one exercise, runs its check in a separate process, and describes any failure.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;
use tiltyard::Problem;
use tiltyard_exercises::{CHECK_FLAG, PASSED};

use crate::course::{Exercise, file_error};
use crate::process::{self, Finished};
use crate::toolchain::{BuildOutcome, Diagnostic, Toolchain};

/// Whether an exercise passes, and if not, why.
pub type Verdict = Result<(), Failure>;

/// Why an exercise does not pass.
#[derive(Clone)]
pub struct Failure {
    /// The explanation. Its first line must make sense alone, because lists show only that line.
    pub cause: String,
    /// The compiler's error messages, with colour codes.
    pub compiler_errors: Vec<String>,
    /// What the student's code printed.
    pub output: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), compiler_errors: Vec::new(), output: String::new() }
    }
}

/// A program built from an exercise. Dropping this value deletes the program.
pub struct Program {
    pub path: PathBuf,
    folder: TempDir,
}

/// Builds and checks exercises.
///
/// Its methods return a [`Problem`] if something is wrong with the machine, such as a missing
/// compiler, and a [`Failure`] if something is wrong with the exercise.
pub struct Checker {
    toolchain: Toolchain,
    time_limit: Duration,
}

impl Checker {
    pub fn new(time_limit: Duration) -> Result<Self, Problem> {
        Ok(Self { toolchain: Toolchain::find()?, time_limit })
    }

    pub fn check(&self, exercise: Exercise, file: &Path) -> Result<Verdict, Problem> {
        let Program { path, folder } = match self.build(exercise, file)? {
            Ok(program) => program,
            Err(failure) => return Ok(Err(failure)),
        };
        let result_file = folder.path().join("result");
        let mut command = Command::new(&path);
        command.arg(CHECK_FLAG).current_dir(&folder);
        command.env("TMPDIR", folder.path()).env_remove("RUST_BACKTRACE");
        let finished = process::run(command, &result_file.display().to_string(), self.time_limit)
            .map_err(|error| file_error("run", &path, &error))?;
        let cause = match fs::read_to_string(result_file) {
            Ok(result) if result == PASSED => return Ok(Ok(())),
            Ok(message) => message,
            Err(_) => self.explain_missing_result(&finished),
        };
        Ok(Err(Failure { output: finished.output, ..Failure::new(cause) }))
    }

    /// Compiles `file`, which is an answer to `exercise`, together with its check.
    pub fn build(
        &self,
        exercise: Exercise,
        file: &Path,
    ) -> Result<Result<Program, Failure>, Problem> {
        let folder = temp_folder()?;
        let path = folder.path().join(exercise.to_string()).with_extension(EXE_EXTENSION);
        Ok(match self.toolchain.build(exercise, file, &path)? {
            BuildOutcome::Succeeded => Ok(Program { path, folder }),
            BuildOutcome::TimedOut => {
                Err(Failure::new("It does not compile: the compiler does not end."))
            }
            BuildOutcome::Failed(errors) => Err(compile_failure(exercise, file, errors)),
        })
    }

    /// Says why a check's process ended without writing its result file.
    fn explain_missing_result(&self, Finished { status, output }: &Finished) -> String {
        let seconds = self.time_limit.as_secs();
        let Some(status) = status else {
            return format!("It does not end: it was stopped after {seconds} s.");
        };
        if output.contains("overflowed its stack") {
            "It overflows its stack: a function keeps calling itself, directly or indirectly."
                .into()
        } else if output.contains("memory allocation of") {
            "It runs out of memory.".into()
        } else {
            format!("It ends the program before the check is over ({status}).")
        }
    }
}

pub fn temp_folder() -> Result<TempDir, Problem> {
    TempDir::new().map_err(|error| file_error("create a folder in", &std::env::temp_dir(), &error))
}

fn compile_failure(exercise: Exercise, file: &Path, mut errors: Vec<Diagnostic>) -> Failure {
    // If the student's file has errors, then any errors in the check are only their consequences.
    if errors.iter().any(|error| error.line_in(file).is_some()) {
        errors.retain(|error| error.line_in(file).is_some());
    }
    let Some(first) = errors.first() else {
        return Failure::new("It does not compile, and the compiler does not say why.");
    };
    let message = &first.message;
    let cause = if let Some(line) = first.line_in(file) {
        format!("It does not compile: line {line}: {message}")
    } else if first.line_in(&exercise.check_path()).is_some() {
        format!(
            "It does not compile with the check: {message}\n\
             Keep the public names from the starter, and support every call that the task describes."
        )
    } else {
        format!("It does not compile: {message}")
    };
    let compiler_errors = errors.into_iter().map(|error| error.rendered).collect();
    Failure { compiler_errors, ..Failure::new(cause) }
}
