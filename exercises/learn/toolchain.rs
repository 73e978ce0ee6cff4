//! Builds one exercise with its check. It calls `rustc` itself on the libraries that Cargo has
//! built, so that exercises share no lock and no errors.

use std::collections::BTreeSet;
use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use tempfile::{NamedTempFile, TempPath};
use tiltyard::Problem;

use crate::course::{Exercise, failed, root};
use crate::process;

/// What an exercise and its check can use.
const LIBRARIES: [&str; 5] = ["tiltyard", "tiltyard_exercises", "serde", "serde_json", "typetag"];
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Toolchain {
    /// The arguments that tell `rustc` where the libraries are, one on each line. They are too
    /// long for a command line on Windows.
    argument_file: TempPath,
}

pub enum Build {
    Done,
    Failed(Vec<Diagnostic>),
    /// As a macro or a constant can make it.
    Endless,
}

/// The messages of `cargo build` that say where things are. Cargo's folder layout is not stable,
/// so nothing else may be assumed about it.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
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
    pub fn line_in(&self, file: &Path) -> Option<u32> {
        let span = self.spans.iter().find(|span| span.is_primary && span.file_name == file);
        span.map(|span| span.line_start)
    }
}

fn tool(variable: &str, usual: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(usual.into()))
}

impl Toolchain {
    /// Cargo has just built this very program, so it only has to say where things are.
    pub fn find() -> Result<Self, Problem> {
        let mut cargo = tool("CARGO", "cargo");
        cargo.args([
            "build",
            "--quiet",
            "--example",
            "learn",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.arg("--manifest-path").arg(root().join("Cargo.toml")).stderr(Stdio::inherit());
        let output =
            cargo.output().map_err(|error| Problem::new(format!("cannot run cargo: {error}")))?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let arguments = library_arguments(lines.flat_map(serde_json::from_slice))?;
        let write = |mut file: NamedTempFile| {
            file.write_all(arguments.join("\n").as_bytes()).map(|()| file.into_temp_path())
        };
        let argument_file = NamedTempFile::new()
            .and_then(write)
            .map_err(|error| failed("make a file in", &env::temp_dir(), &error))?;
        Ok(Self { argument_file })
    }

    /// Builds `program` from `file`, which is the learner's version of `exercise`.
    pub fn build(&self, exercise: Exercise, file: &Path, program: &Path) -> Result<Build, Problem> {
        let main = if exercise.is_playable() {
            format!("judge_or_play(check::check, {exercise}::Homework)")
        } else {
            "judge(check::check)".into()
        };
        let [file, check] = [file, &exercise.check()].map(|path| path.display().to_string());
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
        let ended = process::run(rustc, &source, PATIENCE)
            .map_err(|error| Problem::new(format!("cannot run rustc: {error}")))?;
        Ok(match ended.status {
            None => Build::Endless,
            Some(status) if status.success() => Build::Done,
            Some(_) => {
                let all = ended.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
                let is_cause =
                    |it: &Diagnostic| it.level == "error" && !it.message.starts_with("aborting");
                Build::Failed(all.filter(is_cause).collect())
            }
        })
    }
}

fn library_arguments(messages: impl Iterator<Item = Message>) -> Result<Vec<String>, Problem> {
    let (mut artifacts, mut search_paths) = (Vec::new(), BTreeSet::new());
    for message in messages {
        match message {
            Message::CompilerArtifact(artifact) => {
                let folders = artifact.filenames.iter().filter_map(|file| file.parent());
                search_paths.extend(folders.map(|it| format!("-Ldependency={}", it.display())));
                artifacts.push(artifact);
            }
            Message::BuildScriptExecuted { linked_paths } => {
                search_paths.extend(linked_paths.iter().map(|path| format!("-L{path}")));
            }
        }
    }
    // A library that a macro uses is built a second time, without optimisation.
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
