//! Runs a check as an ordinary process. This is for a student's own code: it is not a sandbox.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::{Builder, Failure, Target, Verdict, crash};
use crate::course::Exercise;
use crate::process::{self, Finished, Limits, StopSignal};

/// The memory that a check may use, here and in the grader.
pub const MAX_MEMORY_BYTES: u32 = 1 << 30;

pub struct Report {
    pub verdict: Verdict,
    /// What the student's code printed.
    pub output: String,
}

pub struct NativeChecker {
    builder: Builder,
    limits: Limits,
    stop: StopSignal,
}

impl NativeChecker {
    pub fn new(seconds: u64, stop: &StopSignal) -> Result<Self> {
        let limits =
            Limits { time: Duration::from_secs(seconds), memory_bytes: MAX_MEMORY_BYTES.into() };
        Ok(Self { builder: Builder::new(Target::Native, stop)?, limits, stop: stop.clone() })
    }

    pub fn check(&self, exercise: &Exercise, answer: &str) -> Result<Report> {
        let program = match self.builder.build_check(exercise, answer)? {
            Ok(program) => program,
            Err(failure) => return Ok(Report { verdict: Err(failure), output: String::new() }),
        };
        let result_file = program.folder.path().join("result");
        let mut command = Command::new(&program.path);
        command.current_dir(&program.folder).env_remove("RUST_BACKTRACE");
        let input = result_file.display().to_string();
        let finished = process::run(command, &input, self.limits, &self.stop)?;
        let result = fs::read_to_string(result_file).unwrap_or_default();
        let verdict = match result.strip_prefix("failed: ") {
            Some(cause) => Err(Failure::new(cause)),
            None if result == "passed" => Ok(()),
            None => Err(Failure::new(explain_missing_result(&finished))),
        };
        Ok(focus_on_last_case(Report { verdict, output: finished.output }))
    }
}

/// A challenge's check prints each case before it runs it. This keeps only the last case's output,
/// and adds that case to the explanation of a panic or a crash.
fn focus_on_last_case(mut report: Report) -> Report {
    let last = report.output.rsplit_once("\n[case]\n");
    let Some((case, output)) = last.and_then(|(_, last)| last.split_once("\n[output]\n")) else {
        return report;
    };
    if let Err(failure) = &mut report.verdict {
        failure.add_case(case);
    }
    Report { output: output.into(), ..report }
}

fn explain_missing_result(Finished { status, output }: &Finished) -> &'static str {
    if status.is_none() {
        crash::ENDLESS
    } else if output.contains("overflowed its stack") {
        crash::STACK_OVERFLOW
    } else if output.contains("memory allocation of") {
        crash::OUT_OF_MEMORY
    } else {
        crash::EXIT
    }
}
