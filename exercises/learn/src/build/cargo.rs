//! Asks Cargo to build what only some commands need: the games, and the teacher's programs.

use std::collections::BTreeSet;
use std::io::{self, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Target, WASM_TARGET};
use crate::files::{cannot, repository_root};
use crate::process::{self, StopSignal};
use crate::source::LIBRARIES;
use crate::terminal;

const BUILDING_GAMES: &str = "This exercise uses the games. Building them takes a few minutes, but only once.\n\
                              To do another exercise first, press Ctrl-C and run `cargo learn NAME`.";
const BUILDING_SANDBOX_GAMES: &str = "Building the games for the sandbox. This happens only once.";

/// The JSON messages from `cargo build` that contain paths. The layout of Cargo's build folder is
/// not stable, so these are the only reliable way to find a library.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    BuildScriptExecuted { linked_paths: Vec<String> },
}

#[derive(Deserialize)]
struct Artifact {
    target: CargoTarget,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    profile: Profile,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

/// Builds the grader or the tournament, and returns its path.
pub fn build_program(name: &str, stop: &StopSignal) -> Result<PathBuf> {
    let package = format!("--package=tiltyard-{name}");
    let reason = format!("Building the {name}. This happens only once.");
    let messages = build(&[&package, "--example", name, "--profile=learn"], reason, stop)?;
    let program = messages.into_iter().rev().find_map(|message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable,
        Message::BuildScriptExecuted { .. } => None,
    });
    program.with_context(|| format!("Cargo has not built the {name}"))
}

/// Builds the games, the kit and the arena, and returns the `rustc` arguments that locate them.
pub(super) fn build_libraries(target: Target, stop: &StopSignal) -> Result<Vec<String>> {
    let (target_args, reason): (&[&str], _) = match target {
        Target::Native => (&[], BUILDING_GAMES),
        Target::Sandbox => {
            (&["--profile=sandbox", "--target", WASM_TARGET], BUILDING_SANDBOX_GAMES)
        }
    };
    let (mut artifacts, mut search_paths) = (Vec::new(), BTreeSet::new());
    let packages = ["--package=tiltyard-exercises", "--package=tiltyard-arena"];
    for message in build(&[&packages, target_args].concat(), reason.into(), stop)? {
        match message {
            Message::CompilerArtifact(artifact) => {
                let folders = artifact.filenames.iter().filter_map(|file| file.parent());
                search_paths.extend(folders.map(|path| format!("-Ldependency={}", path.display())));
                artifacts.push(artifact);
            }
            Message::BuildScriptExecuted { linked_paths } => {
                search_paths.extend(linked_paths.iter().map(|path| format!("-L{path}")));
            }
        }
    }
    // A crate that a macro uses is also built without optimisation. Prefer the optimised build.
    artifacts.sort_by(|a, b| b.profile.opt_level.cmp(&a.profile.opt_level));
    let externs =
        LIBRARIES.into_iter().chain(["tiltyard_exercises", "tiltyard_arena"]).map(|name| {
            let named = artifacts.iter().filter(|artifact| artifact.target.name == name);
            let mut files = named.flat_map(|artifact| &artifact.filenames);
            let library = files.find(|file| file.extension() == Some("rlib".as_ref()));
            let library = library.with_context(|| format!("Cargo has not built {name}"))?;
            Ok(format!("--extern={name}={}", library.display()))
        });
    externs.chain(search_paths.into_iter().map(Ok)).collect()
}

/// Runs `cargo build`, which shows its own progress. If it is slow, prints the `reason` for it.
fn build(args: &[&str], reason: String, stop: &StopSignal) -> Result<Vec<Message>> {
    let mut json = tempfile::tempfile().with_context(cannot("write in", &env::temp_dir()))?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--message-format=json-render-diagnostics"]).args(args);
    cargo.arg("--manifest-path").arg(repository_root().join("Cargo.toml"));
    let child = process::spawn(cargo.stdin(Stdio::null()).stdout(json.try_clone()?))?;
    // Nothing is sent on this channel: it closes when this function returns.
    let (_running, finished) = channel::<()>();
    thread::spawn(move || {
        if finished.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            terminal::note(&reason);
        }
    });
    let status = process::wait(child, Duration::MAX, stop)?;
    ensure!(status.is_some_and(|status| status.success()), "Cargo's build has failed");
    json.rewind()?;
    Ok(io::read_to_string(json)?.lines().flat_map(serde_json::from_str).collect())
}
