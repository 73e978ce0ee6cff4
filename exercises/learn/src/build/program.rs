//! The source code of the program that checks one answer.
//!
//! | Module | Contents |
//! |---|---|
//! | `kit` | the kit's assertions, unless the program links to the whole kit |
//! | `check` | the exercise's check |
//! | `runner` | `main`, which runs the check and reports the result |
//! | the exercise's name, and `answer` | the student's file |

use std::path::Path;

use super::Target;
use crate::course::Exercise;
use crate::source;

const KIT: &str = include_str!("../../../kit/check.rs");
const USE_KIT: &str = "extern crate self as tiltyard_exercises;\npub use kit::*;\n";

/// Reads a file name from standard input before the answer can, and writes the result there.
const NATIVE_RUNNER: &str = r#"
pub fn main() {
    let Ok(file) = std::io::read_to_string(std::io::stdin()) else { return };
    tiltyard_exercises::run_check(crate::check::check, move |result| {
        let report = result.map_or_else(|cause| format!("failed: {cause}"), |()| "passed".into());
        _ = std::fs::write(&file, report);
    });
}
"#;

/// Calls the sandbox's only function. It is declared inside `main`, where the answer cannot see it.
const SANDBOX_RUNNER: &str = r#"
pub fn main() {
    #[link(wasm_import_module = "grader")]
    unsafe extern "C" {
        safe fn report(has_passed: bool, cause: *const u8, length: usize);
    }
    tiltyard_exercises::run_check(crate::check::check, |result| {
        let cause = result.clone().err().unwrap_or_default();
        report(result.is_ok(), cause.as_ptr(), cause.len());
    });
}
"#;

/// Prints the result after the answer's own output. web/page/exercises/report.js reads it.
const PLAYGROUND_RUNNER: &str = r#"
pub fn main() {
    tiltyard_exercises::run_check(crate::check::check, |result| match result {
        Ok(()) => print!("\n[tiltyard] passed"),
        Err(cause) => print!("\n[tiltyard] failed: {cause}"),
    });
}
"#;

pub(super) struct Sources {
    /// The name and the text of each file. The crate's root is `main.rs`.
    pub files: Vec<(String, String)>,
    /// The path of the student's file, as the compiler reports it.
    pub answer_path: String,
    /// Whether the program may be compiled only from `files`.
    pub is_sealed: bool,
    pub uses_libraries: bool,
}

impl Sources {
    pub fn of_check(exercise: &Exercise, answer: &str, target: Target) -> Self {
        let uses_libraries = !exercise.needs_only_std() || source::uses_libraries(answer);
        let name = &exercise.name;
        let kit = if uses_libraries { String::new() } else { format!("mod kit;\n{USE_KIT}") };
        // The answer comes last, so that its macros are not visible in the other modules. Without
        // unsafe code it cannot change their memory, or import a function.
        let main = format!(
            "{kit}mod check;\nmod runner;\nuse runner::main;\nuse r#{name} as answer;\n\
             #[forbid(unsafe_code, long_running_const_eval)]\nmod r#{name};\n"
        );
        let runner = if target == Target::Native { NATIVE_RUNNER } else { SANDBOX_RUNNER };
        let answer_path = format!("{name}.rs");
        let files = [
            ("main.rs", main.as_str()),
            ("kit.rs", KIT),
            ("check.rs", &exercise.check),
            ("runner.rs", runner),
            (&answer_path, answer),
        ];
        let files = files.map(|(name, text)| (name.into(), text.into())).into();
        Self { files, answer_path, is_sealed: true, uses_libraries }
    }

    /// Returns Tiltyard with the plugin `Homework` from `file`. The file is compiled where it is,
    /// so that the stepper can show it.
    pub fn of_game(file: &Path) -> Self {
        let answer_path = file.display().to_string();
        let name = file.file_stem().unwrap_or_default().display();
        let main = format!(
            "#[path = {answer_path:?}]\nmod r#{name};\nfn main() -> std::process::ExitCode {{\n\
             tiltyard::App::new().plugin(tiltyard::Builtins).plugin(r#{name}::Homework).run()\n}}\n"
        );
        let files = vec![("main.rs".into(), main)];
        Self { files, answer_path, is_sealed: false, uses_libraries: true }
    }
}

/// Returns the code that goes before and after an answer to make a program in one file, for the Rust
/// Playground. The first part has no line break, so the answer keeps its line numbers.
pub fn playground_frame(exercise: &Exercise) -> [String; 2] {
    let Exercise { name, check, .. } = exercise;
    [
        format!("#![allow(warnings)] #[forbid(unsafe_code)] mod r#{name} {{ "),
        format!(
            "\n}}\nmod check {{\n{check}\n}}\nmod kit {{\n{KIT}}}\nmod runner {{{PLAYGROUND_RUNNER}}}\n\
             {USE_KIT}use r#{name} as answer;\nuse runner::main;\n"
        ),
    ]
}
