//! Compiles one exercise together with its check.
//!
//! This calls `rustc` directly, with the libraries that Cargo has already built. Exercises can
//! therefore be compiled in parallel, and an error in one does not affect the others.

use std::collections::BTreeSet;
use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use tempfile::{NamedTempFile, TempPath};
use tiltyard::Problem;

use crate::course::{Exercise, file_error, repository_root};
use crate::process;

/// The crates that an exercise and its check can use.
const LIBRARIES: [&str; 5] = ["tiltyard", "tiltyard_exercises", "serde", "serde_json", "typetag"];
const COMPILE_TIME_LIMIT: Duration = Duration::from_mins(1);

pub struct Toolchain {
    /// A file with the `rustc` arguments that locate the libraries, one per line. They are too
    /// long for a command line on Windows.
    argument_file: TempPath,
}

pub enum BuildOutcome {
    Succeeded,
    Failed(Vec<Diagnostic>),
    /// A macro or a constant expression can keep the compiler busy for ever.
    TimedOut,
}

/// The JSON messages from `cargo build` that contain paths. The layout of Cargo's build folder is
/// not stable, so these are the only reliable way to find a library.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum CargoMessage {
    CompilerArtifact(Artifact),
    BuildScriptExecuted { linked_paths: Vec<String> },
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
    profile: Profile,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

/// An error or a warning from `rustc`.
#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    pub rendered: String,
    level: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
    line_start: u32,
    is_primary: bool,
}

impl Diagnostic {
    /// Returns the line number of the error, if the error is in `file`.
    pub fn line_in(&self, file: &Path) -> Option<u32> {
        let span = self.spans.iter().find(|span| span.is_primary && span.file_name == file);
        span.map(|span| span.line_start)
    }
}

/// Returns a command for the program that the environment `variable` names, or for `default`.
fn tool(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default.into()))
}

impl Toolchain {
    /// Asks Cargo where the libraries are. It has just built this program, so it rebuilds nothing.
    pub fn find() -> Result<Self, Problem> {
        let mut cargo = tool("CARGO", "cargo");
        cargo.args([
            "build",
            "--quiet",
            "--example",
            "learn",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.arg("--manifest-path").arg(repository_root().join("Cargo.toml"));
        cargo.stderr(Stdio::inherit());
        let output =
            cargo.output().map_err(|error| Problem::new(format!("cannot run cargo: {error}")))?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let arguments = library_arguments(lines.flat_map(serde_json::from_slice))?;
        let write = |mut file: NamedTempFile| {
            file.write_all(arguments.join("\n").as_bytes()).map(|()| file.into_temp_path())
        };
        let argument_file = NamedTempFile::new()
            .and_then(write)
            .map_err(|error| file_error("create a file in", &env::temp_dir(), &error))?;
        Ok(Self { argument_file })
    }

    /// Builds `program` from `file`, which is an answer to `exercise`.
    pub fn build(
        &self,
        exercise: Exercise,
        file: &Path,
        program: &Path,
    ) -> Result<BuildOutcome, Problem> {
        let main = if exercise.is_playable() {
            format!("run_check_or_play(check::check, {exercise}::Homework)")
        } else {
            "run_check(check::check)".into()
        };
        let [file, check] = [file, &exercise.check_path()].map(|path| path.display().to_string());
        let source = format!(
            "#[path = {file:?}] mod {exercise};\n#[path = {check:?}] mod check;\n\
             fn main() -> std::process::ExitCode {{ tiltyard_exercises::{main} }}\n"
        );
        let mut rustc = tool("RUSTC", "rustc");
        rustc.args([
            "-",
            "--edition=2024",
            "--crate-name=exercise",
            "-Awarnings",
            "-Cstrip=debuginfo",
        ]);
        rustc.args(["--error-format=json", "--json=diagnostic-rendered-ansi"]);
        rustc.arg(format!("@{}", self.argument_file.display())).arg("-o").arg(program);
        let finished = process::run(rustc, &source, COMPILE_TIME_LIMIT)
            .map_err(|error| Problem::new(format!("cannot run rustc: {error}")))?;
        Ok(match finished.status {
            None => BuildOutcome::TimedOut,
            Some(status) if status.success() => BuildOutcome::Succeeded,
            Some(_) => {
                let diagnostics =
                    finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
                let is_error = |diagnostic: &Diagnostic| {
                    diagnostic.level == "error" && !diagnostic.message.starts_with("aborting")
                };
                BuildOutcome::Failed(diagnostics.filter(is_error).collect())
            }
        })
    }
}

fn library_arguments(messages: impl Iterator<Item = CargoMessage>) -> Result<Vec<String>, Problem> {
    let (mut artifacts, mut search_paths) = (Vec::new(), BTreeSet::new());
    for message in messages {
        match message {
            CargoMessage::CompilerArtifact(artifact) => {
                let folders = artifact.filenames.iter().filter_map(|file| file.parent());
                search_paths.extend(folders.map(|path| format!("-Ldependency={}", path.display())));
                artifacts.push(artifact);
            }
            CargoMessage::BuildScriptExecuted { linked_paths } => {
                search_paths.extend(linked_paths.iter().map(|path| format!("-L{path}")));
            }
        }
    }
    // A crate that a macro uses is also built without optimisation. Prefer the optimised build.
    artifacts.sort_by(|a, b| b.profile.opt_level.cmp(&a.profile.opt_level));
    let externs = LIBRARIES.iter().map(|&name| {
        let named = artifacts.iter().filter(|artifact| artifact.target.name == name);
        let mut files = named.flat_map(|artifact| &artifact.filenames);
        let library = files.find(|file| file.extension() == Some("rlib".as_ref()));
        let library = library.ok_or_else(|| Problem::new(format!("cargo has not built {name}")))?;
        Ok(format!("--extern={name}={}", library.display()))
    });
    externs.chain(search_paths.into_iter().map(Ok)).collect()
}
