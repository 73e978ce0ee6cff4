//! How a check reports a mistake, and how a check is run.
//!
//! `cargo learn` compiles one exercise and its check into a program. The `main` function of that
//! program calls [`run_check`] or [`run_check_or_play`].

use std::fmt::{Debug, Display};
use std::process::ExitCode;
use std::sync::mpsc::channel;
use std::{env, fs, io, panic};

use tiltyard::{App, Builtins, Plugin};

/// The argument that makes the program run its check instead of the games.
pub const CHECK_FLAG: &str = "--run-check";
/// The content of the result file if the exercise passes. Any other text is an error message.
pub const PASSED: &str = "passed";

/// The result of a check. A check stops at the first mistake that it finds.
pub type CheckResult<T = ()> = Result<T, CheckError>;

/// A message that explains a mistake to the student, in the terms of the pattern.
#[derive(Debug, PartialEq, Eq)]
pub struct CheckError(pub String);

impl<E: Display> From<E> for CheckError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Fails with `message` unless `condition` is true.
pub fn ensure(condition: bool, message: impl Display) -> CheckResult {
    if condition { Ok(()) } else { Err(message.into()) }
}

/// Fails with `message`, followed by both values, unless `found` equals `expected`.
#[expect(clippy::needless_pass_by_value, reason = "a check is easier to read without borrows")]
pub fn ensure_eq<A, B>(found: A, expected: B, message: impl Display) -> CheckResult
where
    A: PartialEq<B> + Debug,
    B: Debug,
{
    let message = format!("{message}\n  expected: {expected:?}\n  found:    {found:?}");
    ensure(found == expected, message)
}

/// Calls `check`, and turns a panic into an error. A `todo!` is reported as unfinished work.
pub fn catch_panic(check: fn() -> CheckResult) -> CheckResult {
    panic::catch_unwind(check).unwrap_or_else(|payload| {
        let message = match payload.downcast_ref::<String>() {
            Some(message) => message.as_str(),
            None => payload.downcast_ref::<&str>().copied().unwrap_or("no message"),
        };
        Err(CheckError(match message.strip_prefix("not yet implemented") {
            Some(task) => format!("Still to be written{task}"),
            None => format!("Your code panics: {message}"),
        }))
    })
}

/// Runs `check`, and writes the result to the file whose path is read from standard input.
///
/// A file is used so that the exercise's own output or exit status cannot be mistaken for a result.
#[expect(clippy::disallowed_methods, reason = "this is a separate program, with its own input")]
pub fn run_check(check: fn() -> CheckResult) -> ExitCode {
    let Ok(result_file) = io::read_to_string(io::stdin()) else { return ExitCode::FAILURE };
    limit_memory();
    let (sender, panic_locations) = channel();
    panic::set_hook(Box::new(move |panic| {
        _ = sender.send(panic.location().map(ToString::to_string));
    }));
    let result = match catch_panic(check) {
        Ok(()) => PASSED.into(),
        Err(CheckError(message)) => match panic_locations.try_iter().flatten().last() {
            Some(location) => format!("{message}\n  at {location}"),
            None => message,
        },
    };
    fs::write(result_file, result).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Calls [`run_check`] if the first argument is [`CHECK_FLAG`]. Otherwise runs Tiltyard with
/// `plugin` added.
pub fn run_check_or_play(check: fn() -> CheckResult, plugin: impl Plugin + 'static) -> ExitCode {
    if env::args_os().nth(1).is_some_and(|first| first == CHECK_FLAG) {
        return run_check(check);
    }
    App::new().plugin(Builtins).plugin(plugin).run()
}

/// Limits this process to 1 GiB, so that an endless loop cannot use all of the machine's memory.
fn limit_memory() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let max_bytes = Some(1 << 30);
        _ = setrlimit(Resource::Data, Rlimit { current: max_bytes, maximum: max_bytes });
    }
}
