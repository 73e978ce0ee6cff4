//! The `main` of the program that is built from one exercise and its check.

use std::process::ExitCode;
use std::sync::mpsc::channel;
use std::{env, fs, io, panic};

use tiltyard::{App, Builtins, Plugin};

use crate::fault::{Check, Fault};

/// The argument that has the program run its check.
pub const JUDGE: &str = "--judge";
/// The whole verdict on an exercise that passes. Any other is a fault.
pub const PASSED: &str = "passed";

/// Runs `check`. A panic is a fault too.
///
/// # Errors
/// What is wrong.
pub fn verdict(check: fn() -> Check) -> Check {
    panic::catch_unwind(check).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Fault(match text.strip_prefix("not yet implemented") {
            Some(task) => format!("Still to be written{task}"),
            None => format!("Your code panics: {text}"),
        }))
    })
}

/// Writes the verdict to the file that standard input names. So nothing that the exercise prints,
/// and no status that it exits with, is taken for one.
#[expect(clippy::disallowed_methods, reason = "this is a program of its own")]
pub fn judge(check: fn() -> Check) -> ExitCode {
    let Ok(file) = io::read_to_string(io::stdin()) else { return ExitCode::FAILURE };
    limit_memory();
    let (sender, places) = channel();
    panic::set_hook(Box::new(move |panic| {
        _ = sender.send(panic.location().map(ToString::to_string));
    }));
    let verdict = match (verdict(check), places.try_iter().flatten().last()) {
        (Ok(()), _) => PASSED.into(),
        (Err(Fault(fault)), None) => fault,
        (Err(Fault(fault)), Some(place)) => format!("{fault}\n  at {place}"),
    };
    fs::write(file, verdict).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// As [`judge`] if that is asked for, and otherwise the real program with `plugin` in it.
pub fn judge_or_play(check: fn() -> Check, plugin: impl Plugin + 'static) -> ExitCode {
    if env::args_os().nth(1).is_some_and(|first| first == JUDGE) {
        return judge(check);
    }
    App::new().plugin(Builtins).plugin(plugin).run()
}

/// A loop that fills a `Vec` for ever would otherwise take the whole machine.
fn limit_memory() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let most = Some(1 << 30);
        _ = setrlimit(Resource::Data, Rlimit { current: most, maximum: most });
    }
}
