//! What an experiment is made on: one game, which is started and run out of sight.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use tiltyard_patterns::engine::{GameKind, InPlay, Outcome, Run, Stage, Takes, Values};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::flags::WITHOUT;

use super::trial::Panic;
use crate::{Problems, text};

/// The name of the threads whose panics are caught, and reported with the results.
const THREAD: &str = "trial";
const LONGEST_MESSAGE: usize = 200;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub kind: &'a GameKind,
    pub registry: &'a Registry,
    /// How long each game may run.
    pub run: Run,
    /// The program's name as it was typed.
    pub program: &'a str,
}

impl Subject<'_> {
    pub(super) fn check(&self, values: &Values) -> Result<(), Problems> {
        InPlay::check(self.kind, values, self.registry).map(drop)
    }

    /// The outcome of a game that has not begun, unless it cannot be started.
    pub(super) fn sample(&self, values: &Values) -> Option<Outcome> {
        let start = |stage: &mut Stage| InPlay::start(self.kind, values, self.registry, stage).ok();
        guarded(|stage| start(stage).map(|started| started.game.outcome())).ok()?
    }

    /// The command that plays one game again, and prints its summary.
    pub(super) fn replay(&self, values: &Values) -> String {
        let mut words = vec![self.program.to_owned(), self.kind.name.into()];
        for setting in &self.kind.settings {
            if let Some(value) = values.given.get(setting.name) {
                words.push(format!("--{}", setting.name));
                words.extend((setting.takes != Takes::Nothing).then(|| value.clone()));
            }
        }
        if !values.without.is_empty() {
            words.extend([format!("--{WITHOUT}"), values.without.join("+")]);
        }
        let (seed, limit) = (values.seed, self.run.limit());
        format!("{} --seed {seed} --cycles {limit} --quiet", for_a_shell(&words))
    }
}

pub(super) fn for_a_shell(words: &[String]) -> String {
    let quote = |word: &String| {
        // Shlex would put quotes around these too, which only makes a command harder to read.
        let is_plain = |c: char| c.is_alphanumeric() || "-_+=,.:/".contains(c);
        match shlex::try_quote(word) {
            Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
            _ => word.clone(),
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Does `work` on a stage of its own, and catches any panic in it.
pub(super) fn guarded<T>(work: impl FnOnce(&mut Stage) -> T) -> Result<T, Panic> {
    let stage = &mut Stage::unseen();
    panic::catch_unwind(AssertUnwindSafe(|| work(stage))).map_err(|payload| Panic {
        contender: stage.contender.map(String::from),
        message: message(&*payload),
    })
}

fn message(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let whole = owned.or_else(|| payload.downcast_ref().copied()).unwrap_or_default();
    let words: Vec<_> = whole.split(text::is_control).flat_map(str::split_whitespace).collect();
    let line: String = words.join(" ").chars().take(LONGEST_MESSAGE).collect();
    if line.is_empty() { "a panic with no message".into() } else { line }
}

/// Threads to play on. A panic there is not printed, or each of a thousand games might print one.
pub(super) fn threads(count: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() != Some(THREAD) {
                report(panic);
            }
        }));
    });
    rayon::ThreadPoolBuilder::new().num_threads(count).thread_name(|_| THREAD.into()).build()
}
