//! Turns the compiler's JSON messages into an explanation for the student.

use serde::Deserialize;

use super::Failure;
use super::rustc::BuildError;
use crate::process::Finished;

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    rendered: String,
    level: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    /// The call of the macro that this code comes from.
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    fn line_in(&self, file: &str) -> Option<u32> {
        if self.file_name == file {
            return Some(self.line_start);
        }
        self.expansion.as_ref()?.span.line_in(file)
    }
}

impl Diagnostic {
    fn line_in(&self, file: &str) -> Option<u32> {
        self.spans.iter().filter(|span| span.is_primary).find_map(|span| span.line_in(file))
    }
}

fn errors(finished: &Finished) -> impl Iterator<Item = Diagnostic> {
    let diagnostics = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
    diagnostics.filter(|diagnostic| diagnostic.level == "error")
}

/// Explains why the program with the student's file `answer_path` did not compile.
pub fn explain(finished: &Finished, answer_path: &str) -> BuildError {
    let mut errors: Vec<_> = errors(finished).filter(|error| !error.spans.is_empty()).collect();
    // If the student's file has errors, then any errors in the check are only their consequences.
    if errors.iter().any(|error| error.line_in(answer_path).is_some()) {
        errors.retain(|error| error.line_in(answer_path).is_some());
    }
    let Some(first) = errors.first() else { return BuildError::Unexplained(summary(finished)) };
    let message = &first.message;
    let cause = match first.line_in(answer_path) {
        // The compiler advises writing these methods, but the attribute generates them.
        Some(line) if message.contains("typetag_name") => format!(
            "It does not compile: line {line}: this `impl` has no `typetag` name.\n\
             Put `#[typetag::serde(name = \"homework.something\")]` on the line above it."
        ),
        Some(line) => format!("It does not compile: line {line}: {message}"),
        None => format!(
            "It does not compile with the check: {message}\n\
             Keep the public names from the starter, and support every call that the task describes."
        ),
    };
    let compiler_errors = errors.into_iter().map(|error| error.rendered).collect();
    BuildError::InAnswer(Failure { cause, compiler_errors })
}

/// Describes a failed run of the compiler, for the owner of the machine.
pub fn summary(finished: &Finished) -> String {
    match (errors(finished).next(), finished.status) {
        (Some(error), _) => anstream::adapter::strip_str(error.rendered.trim()).to_string(),
        (None, Some(status)) => format!("it ended with {status}. {}", finished.output.trim()),
        (None, None) => "it was stopped at its time limit".into(),
    }
}
