//! Compiles an answer together with its check.
//!
//! This calls `rustc` directly. Answers can therefore be compiled in parallel, and an error in one
//! does not affect the others.

pub mod cargo;
mod diagnostics;
pub mod native;
pub mod program;
mod rustc;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use tempfile::TempDir;

use self::program::{Main, Sources};
pub use self::rustc::print_rustc_path;
use self::rustc::{BuildError, Rustc};
use crate::course::Exercise;
use crate::files::cannot;
use crate::process::StopSignal;
use crate::source;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Native,
    /// WebAssembly, for the grader.
    Sandbox,
}

/// The result of checking an answer. A fault of the machine is never a verdict: functions return
/// that as an outer `Err`.
pub type Verdict = Result<(), Failure>;

/// Why an answer does not pass.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The explanation. Its first line must make sense alone, because lists show only that line.
    pub cause: String,
    /// The compiler's error messages, with colour codes.
    pub compiler_errors: Vec<String>,
}

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), compiler_errors: Vec::new() }
    }

    /// Adds the case of a challenge that was running. A wrong output already shows its case.
    pub fn add_case(&mut self, case: &str) {
        if !self.cause.contains("\nActual:") {
            self.cause.extend(["\n", case]);
        }
    }
}

/// The causes of a check that ends without a result. Every checker uses the same words.
pub mod crash {
    pub const ENDLESS: &str = "It does not end: the check was stopped at its time limit.";
    pub const STACK_OVERFLOW: &str =
        "It overflows its stack: a function keeps calling itself, directly or indirectly.";
    pub const OUT_OF_MEMORY: &str = "It runs out of memory.";
    pub const EXIT: &str = "It ends the program before the check is over.";
}

/// A compiled program. Dropping this value deletes it.
pub struct Program {
    pub path: PathBuf,
    pub folder: TempDir,
}

impl Program {
    pub fn read(&self) -> Result<Vec<u8>> {
        std::fs::read(&self.path).with_context(cannot("read", &self.path))
    }
}

pub struct Builder {
    rustc: Rustc,
    /// The `rustc` arguments that locate Tiltyard, which is built only when an answer needs it.
    libraries: OnceLock<Result<Vec<String>>>,
}

impl Builder {
    pub fn new(target: Target, stop: &StopSignal) -> Result<Self> {
        Ok(Self { rustc: Rustc::find(target, stop.clone())?, libraries: OnceLock::new() })
    }

    pub fn build_check(
        &self,
        exercise: &Exercise,
        answer: &str,
    ) -> Result<Result<Program, Failure>> {
        let known = exercise.solution.as_ref().unwrap_or(&exercise.starter);
        self.build_answer(answer, known, |code| {
            Sources::of_check(exercise, code, self.rustc.target)
        })
    }

    /// Builds a student's `queen` for the tournament. `known` is a queen that must compile.
    pub fn build_entry(&self, queen: &str, known: &str) -> Result<Result<Program, Failure>> {
        self.build_answer(queen, known, Sources::of_entry)
    }

    /// Builds the program that replays games in the tournament's page.
    pub fn build_replayer(&self) -> Result<Program> {
        self.compile(&Sources::of_replayer())?.map_err(|error| match error {
            BuildError::InAnswer(Failure { cause: details, .. })
            | BuildError::Unexplained(details) => anyhow!("cannot build the page: {details}"),
        })
    }

    fn build_answer(
        &self,
        answer: &str,
        known: &str,
        sources_of: impl Fn(&str) -> Sources,
    ) -> Result<Result<Program, Failure>> {
        if let Some(cause) = source::find_forbidden(answer) {
            return Ok(Err(Failure::new(cause)));
        }
        let sources = sources_of(answer);
        let first_try = self.compile(&sources)?;
        if !matches!(first_try, Err(BuildError::Unexplained(_))) {
            return Ok(first_try.map_err(BuildError::into_failure));
        }
        // The machine may be at fault. Blame the answer only if our own code still compiles.
        if let Err(BuildError::Unexplained(details)) = self.compile(&sources_of(known))? {
            bail!("the Rust compiler does not work on this machine: {details}");
        }
        Ok(self.compile(&sources)?.map_err(BuildError::into_failure))
    }

    /// Builds a program with the plugin in `file`, and writes it to `output`.
    pub fn build_with_plugin(&self, file: &Path, main: Main, output: &Path) -> Result<Verdict> {
        match self.compile(&Sources::with_plugin(file, main))? {
            Ok(program) => {
                // A running program cannot be overwritten, but it can be unlinked.
                _ = std::fs::remove_file(output);
                std::fs::copy(&program.path, output).with_context(cannot("write", output))?;
                Ok(Ok(()))
            }
            Err(BuildError::Unexplained(details)) => bail!("cannot build the game: {details}"),
            Err(error) => Ok(Err(error.into_failure())),
        }
    }

    fn compile(&self, sources: &Sources) -> Result<Result<Program, BuildError>> {
        let libraries = if sources.uses_libraries { self.libraries()? } else { &[] };
        self.rustc.compile(sources, libraries)
    }

    fn libraries(&self) -> Result<&[String]> {
        let build = || cargo::build_libraries(self.rustc.target, &self.rustc.stop);
        let libraries = self.libraries.get_or_init(build);
        self.rustc.stop.check()?;
        libraries.as_deref().map_err(|error| anyhow!("{error:#}"))
    }
}

/// Fails with instructions if Rust cannot build WebAssembly on this machine.
pub fn ensure_wasm_target() -> Result<()> {
    if print_rustc_path(&["target-libdir", "--target", WASM_TARGET])?.is_dir() {
        return Ok(());
    }
    bail!(
        "Rust's WebAssembly target is missing. Add it with:\n\n    rustup target add {WASM_TARGET}"
    )
}
