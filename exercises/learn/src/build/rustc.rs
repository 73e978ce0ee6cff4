//! One run of the compiler, in a folder of its own.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::program::Sources;
use super::{Failure, Program, Target, WASM_TARGET, diagnostics};
use crate::files::cannot;
use crate::process::{self, Finished, Limits, StopSignal};

/// An answer needs about a second. These limits stop a macro that grows without end.
const LIMITS: Limits = Limits { time: Duration::from_mins(2), memory_bytes: 4 << 30 };

/// The only variables that the compiler gets in the grader. It needs them to find its linker.
const SYSTEM_VARIABLES: [&str; 2] = ["PATH", "SystemRoot"];

/// The list of the files and environment variables that the compiler has read.
const INPUTS_FILE: &str = "inputs.d";

/// Makes the compiler discard a file's code as soon as it is parsed.
const DISABLE_CODE: &str = "#![cfg(any())]";

pub enum BuildError {
    InAnswer(Failure),
    /// The compiler failed without pointing at any code. This is its output.
    Unexplained(String),
}

impl BuildError {
    pub fn into_failure(self) -> Failure {
        match self {
            Self::InAnswer(failure) => failure,
            Self::Unexplained(_) => Failure::new(
                "It does not compile: a macro or a constant is too large, or never ends.",
            ),
        }
    }
}

pub struct Rustc {
    path: PathBuf,
    pub target: Target,
    pub stop: StopSignal,
}

/// Returns the path that `rustc --print` prints for these arguments.
pub fn print_rustc_path(args: &[&str]) -> Result<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.arg("--print").args(args).output().context("cannot run rustc")?;
    ensure!(output.status.success(), "rustc fails: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

impl Rustc {
    /// Finds the compiler itself. The `rustc` that rustup installs needs the user's environment.
    pub fn find(target: Target, stop: StopSignal) -> Result<Self> {
        Ok(Self { path: print_rustc_path(&["sysroot"])?.join("bin").join("rustc"), target, stop })
    }

    pub fn compile(
        &self,
        sources: &Sources,
        libraries: &[String],
    ) -> Result<Result<Program, BuildError>> {
        let folder = tempfile::tempdir().with_context(cannot("write in", &env::temp_dir()))?;
        for (name, text) in &sources.files {
            write(folder.path(), name, text)?;
        }
        // These arguments are too long for a command line on Windows.
        write(folder.path(), "libraries", &libraries.join("\n"))?;
        let (extension, target_args): (_, &[&str]) = match self.target {
            Target::Native => (EXE_EXTENSION, &[]),
            // The stack has the size that it has on Linux.
            Target::Sandbox => {
                ("wasm", &["--target", WASM_TARGET, "-Clink-arg=-zstack-size=8388608"])
            }
        };
        let program = Path::new("program").with_extension(extension);
        let emit = format!("--emit=link={},dep-info={INPUTS_FILE}", program.display());
        // With one unit, a type has only one vtable, which `ensure_different_types` relies on.
        let args = ["main.rs", "@libraries", &emit, "-Ccodegen-units=1", "-Cstrip=symbols"];
        let finished = self.run(folder.path(), &[&args, target_args, sources.flags].concat())?;

        if sources.is_isolated
            && let Some(error) = self.check_inputs(folder.path(), sources, &finished)?
        {
            return Ok(Err(error));
        }
        Ok(if finished.status.is_some_and(|status| status.success()) {
            Ok(Program { path: folder.path().join(program), folder })
        } else {
            Err(diagnostics::explain(&finished, &sources.answer_path))
        })
    }

    /// Refuses a program for which the compiler has read anything but its `sources`. The compiler's
    /// messages are then discarded, because they could quote what it has read.
    fn check_inputs(
        &self,
        folder: &Path,
        sources: &Sources,
        finished: &Finished,
    ) -> Result<Option<BuildError>> {
        if let Ok(inputs) = fs::read(folder.join(INPUTS_FILE)) {
            // After a rule for each output, there is a line for each file or variable.
            let inputs = String::from_utf8_lossy(&inputs);
            let is_output =
                |line: &str| line.starts_with(INPUTS_FILE) || line.starts_with("program");
            let is_source = |line: &str| {
                sources.files.iter().any(|(name, _)| line.strip_suffix(':') == Some(name))
            };
            let lines = inputs.lines().filter(|line| !line.is_empty()).enumerate();
            let mut others = lines.filter(|&(index, line)| index >= 2 || !is_output(line));
            let cause = "It reads another file or an environment variable when it is compiled.";
            let is_isolated = others.all(|(_, line)| is_source(line));
            return Ok((!is_isolated).then(|| BuildError::InAnswer(Failure::new(cause))));
        }
        // The compiler stopped before it wrote the list, usually at a syntax error. Find that error
        // again with each file's code disabled, so that no macro runs.
        for (name, text) in sources.files.iter().rev() {
            write(folder, "syntax.rs", &format!("{DISABLE_CODE}{text}"))?;
            let remap = format!("--remap-path-prefix=syntax.rs={name}");
            let mut parsed =
                self.run(folder, &["syntax.rs", "--crate-type=lib", "--emit=metadata", &remap])?;
            parsed.output = parsed.output.replace(DISABLE_CODE, &" ".repeat(DISABLE_CODE.len()));
            if let error @ BuildError::InAnswer(_) =
                diagnostics::explain(&parsed, &sources.answer_path)
            {
                return Ok(Some(error));
            }
        }
        Ok(Some(BuildError::Unexplained(diagnostics::summary(finished))))
    }

    fn run(&self, folder: &Path, args: &[&str]) -> Result<Finished> {
        let mut rustc = Command::new(&self.path);
        if self.target == Target::Sandbox {
            let kept = SYSTEM_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
            rustc.env_clear().envs(kept);
        }
        rustc.current_dir(folder).env("TMPDIR", folder).env("TMP", folder).args(args);
        rustc.args(["--edition=2024", "--crate-name=exercise", "-Awarnings"]);
        rustc.args(["--error-format=json", "--json=diagnostic-rendered-ansi"]);
        process::run(rustc, "", LIMITS, &self.stop)
    }
}

fn write(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    fs::write(&path, text).with_context(cannot("write", &path))
}
