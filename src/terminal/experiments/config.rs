//! The game that an experiment plays, and helpers that run it silently and catch its panics.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use tiltyard_patterns::engine::{
    CycleCounter, Environment, FlagArgument, GameInstance, GameKind, Outcome, SettingValues,
};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::flags::WITHOUT;

use super::trial::Panic;
use crate::{Problems, text};

/// The name of the worker threads. Their panics are caught, and reported with the results.
const THREAD_NAME: &str = "trial";
const MAX_MESSAGE_CHARS: usize = 200;

/// What all trials of an experiment have in common.
#[derive(Clone, Copy)]
pub struct GameConfig<'a> {
    pub kind: &'a GameKind,
    pub registry: &'a Registry,
    /// How long each game may run.
    pub run: CycleCounter,
    /// The program's name as it was typed.
    pub program: &'a str,
}

impl GameConfig<'_> {
    pub fn check(&self, values: &SettingValues) -> Result<(), Problems> {
        GameInstance::check(self.kind, values, self.registry).map(drop)
    }

    /// Returns the outcome of a game before its first cycle, or `None` if the game cannot start.
    pub fn initial_outcome(&self, values: &SettingValues) -> Option<Outcome> {
        let start =
            |env: &mut Environment| GameInstance::start(self.kind, values, self.registry, env).ok();
        catch_panic(|env| start(env).map(|started| started.game.outcome())).ok()?
    }

    /// Returns the shell command that plays one game again and prints its summary.
    pub fn replay_command(&self, values: &SettingValues) -> String {
        let mut words = vec![self.program.to_owned(), self.kind.name.into()];
        for setting in &self.kind.settings {
            if let Some(value) = values.given.get(setting.name) {
                words.push(format!("--{}", setting.name));
                words.extend((setting.argument != FlagArgument::Nothing).then(|| value.clone()));
            }
        }
        if !values.without.is_empty() {
            words.extend([format!("--{WITHOUT}"), values.without.join("+")]);
        }
        words.extend(["--seed".into(), values.seed.to_string()]);
        // A game's own setting replaces the built-in flag of the same name.
        if !self.kind.has_setting("cycles") {
            words.extend(["--cycles".into(), self.run.limit().to_string()]);
        }
        if !self.kind.has_setting("quiet") {
            words.push("--quiet".into());
        }
        shell_command(&words)
    }
}

/// Joins `words` into a shell command, with quotes where they are needed.
pub fn shell_command(words: &[String]) -> String {
    let quote = |word: &String| {
        // Shlex would quote some of these too, which only makes the command harder to read.
        let is_plain = |c: char| c.is_alphanumeric() || "-_+=,.:/".contains(c);
        match shlex::try_quote(word) {
            Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
            _ => word.clone(),
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Calls `work` with an environment that has no observers, and catches any panic.
pub fn catch_panic<T>(work: impl FnOnce(&mut Environment) -> T) -> Result<T, Panic> {
    let env = &mut Environment::silent();
    panic::catch_unwind(AssertUnwindSafe(|| work(env))).map_err(|payload| Panic {
        contender: env.contender.map(String::from),
        message: panic_message(&*payload),
    })
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let whole = owned.or_else(|| payload.downcast_ref().copied()).unwrap_or_default();
    let words: Vec<_> = whole.split(text::is_control).flat_map(str::split_whitespace).collect();
    let line: String = words.join(" ").chars().take(MAX_MESSAGE_CHARS).collect();
    if line.is_empty() { "a panic with no message".into() } else { line }
}

/// Creates the worker threads. Their panics are not printed, because there may be thousands.
pub fn thread_pool(count: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() != Some(THREAD_NAME) {
                report(panic);
            }
        }));
    });
    rayon::ThreadPoolBuilder::new().num_threads(count).thread_name(|_| THREAD_NAME.into()).build()
}
