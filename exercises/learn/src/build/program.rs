//! The source code of the programs that are built around a student's file. A check has these modules:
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

/// Calls the sandbox's functions. They are declared inside `main`, where the answer cannot see them.
const SANDBOX_RUNNER: &str = r#"
pub fn main() {
    #[link(wasm_import_module = "grader")]
    unsafe extern "C" {
        safe fn report(has_passed: bool, cause: *const u8, length: usize);
        safe fn start_case(case: *const u8, length: usize);
    }
    tiltyard_exercises::set_case_listener(|case| start_case(case.as_ptr(), case.len()));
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

/// The body of an `Exchange` of the arena. The student's module cannot see the function it calls.
const EXCHANGE: &str = r#"|message, buffer| {
    #[link(wasm_import_module = "arena")]
    unsafe extern "C" {
        safe fn exchange(message: *const u8, length: usize, buffer: *mut u8, room: usize) -> usize;
    }
    exchange(message.as_ptr(), message.len(), buffer.as_mut_ptr(), buffer.len())
}"#;

/// Replaces the macros that print, in the modules after it. A queen's output would flood the
/// ladder's results, and formatting it would use up her fuel in a tournament.
const SILENCE: &str = r"
macro_rules! print { ($($all:tt)+) => {{ _ = format_args!($($all)+); }} }
macro_rules! eprint { ($($all:tt)+) => { print!($($all)+) } }
macro_rules! println { () => { () }; ($($all:tt)+) => { print!($($all)+) } }
macro_rules! eprintln { ($($all:tt)*) => { println!($($all)*) } }
macro_rules! dbg { ($($value:expr),* $(,)?) => { ($($value),*) } }
";

/// What a program does with a student's plugin.
#[derive(Clone, Copy)]
pub enum Main {
    Games,
    /// Its argument is the command that plays with the same plugin.
    Ladder,
}

pub(super) struct Sources {
    /// The name and the text of each file. The crate's root is `main.rs`.
    pub files: Vec<(String, String)>,
    /// The path of the student's file, as the compiler reports it.
    pub answer_path: String,
    /// Whether the program may be compiled only from `files`.
    pub is_isolated: bool,
    pub uses_libraries: bool,
    /// More arguments for the compiler.
    pub flags: &'static [&'static str],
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
        Self { files, answer_path, is_isolated: true, uses_libraries, flags: &[] }
    }

    /// Returns a program with the plugin `Homework` from `file`. The file is compiled where it is,
    /// so that the stepper can show it.
    pub fn with_plugin(file: &Path, main: Main) -> Self {
        let answer_path = file.display().to_string();
        let name = file.file_stem().unwrap_or_default().display();
        let (body, prelude): (_, &str) = match main {
            Main::Games => {
                ("tiltyard::App::new().plugin(tiltyard::Builtins).plugin(Homework).run()", "")
            }
            Main::Ladder => (
                "let play = std::env::args().nth(1).unwrap_or_default();\n\
                 tiltyard_arena::ladder::climb(&Homework, &play, |line| std::println!(\"{line}\"))",
                // Warnings are not shown, and a discarded order would silently cost games.
                &format!("{SILENCE}#[deny(unused_must_use)]"),
            ),
        };
        let main = format!(
            "use r#{name}::Homework;\nfn main() -> std::process::ExitCode {{\n{body}\n}}\n\
             {prelude}#[path = {answer_path:?}]\nmod r#{name};\n"
        );
        let files = vec![("main.rs".into(), main)];
        Self { files, answer_path, is_isolated: false, uses_libraries: true, flags: &[] }
    }

    /// Returns the program that plays a student's `queen` in the tournament's sandbox.
    pub fn of_entry(queen: &str) -> Self {
        let main = format!(
            "fn main() {{ _ = tiltyard_arena::guest::serve(&queen::Homework, {EXCHANGE}); }}\n\
             {SILENCE}#[forbid(unsafe_code, long_running_const_eval)]\nmod queen;\n"
        );
        let answer_path = "queen.rs".to_owned();
        let files = vec![("main.rs".into(), main), (answer_path.clone(), queen.into())];
        // An overflow panics, as it does in `cargo learn ladder`. Every game clears a new stack, so it is small.
        let flags = &["-Copt-level=1", "-Cdebug-assertions", "-Clink-arg=-zstack-size=1048576"];
        Self { files, answer_path, is_isolated: true, uses_libraries: true, flags }
    }

    pub fn of_replayer() -> Self {
        let main = format!("fn main() {{ tiltyard_arena::replay::serve({EXCHANGE}).unwrap() }}");
        let files = vec![("main.rs".into(), main)];
        Self {
            files,
            answer_path: "main.rs".into(),
            is_isolated: false,
            uses_libraries: true,
            flags: &[],
        }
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
