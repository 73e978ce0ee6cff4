//! Builds one exercise with its check. It calls `rustc` itself on the libraries that Cargo has
//! built, so that exercises share no lock and no errors.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use tiltyard::Problem;

use crate::course::{Exercise, root};
use crate::process;

/// What an exercise and its check can use.
const LIBRARIES: [&str; 5] = ["tiltyard", "tiltyard_exercises", "serde", "serde_json", "typetag"];
const PATIENCE: Duration = Duration::from_mins(1);

/// The arguments with which `rustc` finds the libraries.
pub struct Toolchain(Vec<OsString>);

pub enum Build {
    Done,
    Failed(Vec<Diagnostic>),
    /// As a macro or a constant can make it.
    Endless,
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
        let mut artifacts: Vec<Artifact> = lines.flat_map(serde_json::from_slice).collect();
        // A library that a macro uses is built a second time, without optimisation.
        artifacts.sort_by(|a, b| b.profile.opt_level.cmp(&a.profile.opt_level));

        let mut args = Vec::new();
        for name in LIBRARIES {
            let files =
                artifacts.iter().filter(|it| it.target.name == name).flat_map(|it| &it.filenames);
            let library = files.into_iter().find(|file| file.extension() == Some("rlib".as_ref()));
            let library =
                library.ok_or_else(|| Problem::new(format!("cargo has not built {name}")))?;
            args.extend([joined(&format!("--extern={name}="), library)]);
            args.extend(library.parent().map(|folder| joined("-Ldependency=", folder)));
        }
        Ok(Self(args))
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
        rustc.args(&self.0).arg("-o").arg(program);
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

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
