//! What the browser lends the session: a clock, seeds, and the source code.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Crate, SourceFile, Sources, Tape, src_of};

use super::files::Files;
use super::observers::Observers;
use crate::session::host::{Host, Showing};
use crate::session::saves::Saves;
use crate::session::{Cue, Desk, Preferences, Voice, calls, perform};
use crate::{Bus, Pattern, Problem, Seed};

#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub now: fn() -> Duration,
    pub seed: fn() -> Seed,
    /// The time of day, as people read it.
    pub date: fn() -> String,
    /// A JSON list of the files that the program was built from, but for the framework's. The page
    /// carries these in place of the whole `src`, whose tests and terminal it has no use for.
    pub sources: fn() -> String,
}

#[derive(Deserialize)]
struct Source {
    /// As the compiler had it.
    path: String,
    text: String,
}

impl Platform {
    pub fn sources(self, registry: &Registry) -> Rc<Sources> {
        let own =
            Crate { name: env!("CARGO_CRATE_NAME"), files: Vec::new(), registrations: Vec::new() };
        let mut crates: Vec<_> =
            [own].into_iter().chain(calls::crates_of_plugins(registry)).collect();
        Rc::new(Sources::new(move || {
            let all: Vec<Source> = serde_json::from_str(&(self.sources)()).unwrap_or_default();
            for one in &mut crates {
                let known = one.registrations.iter().map(|at| at.file());
                let known: Vec<_> =
                    known.chain(one.registrations.is_empty().then_some(file!())).collect();
                let files =
                    all.iter().filter(|file| known.iter().any(|known| is_near(file, known)));
                one.files =
                    files.map(|it| SourceFile::new(it.path.as_ref(), it.text.clone())).collect();
            }
            crates
        }))
    }
}

/// Whether `file` is in the same crate as the one that is `known`.
fn is_near(file: &Source, known: &str) -> bool {
    let known = PathBuf::from(known.replace('\\', "/"));
    let folder = src_of(&known).or(known.parent());
    folder.is_some_and(|folder| Path::new(&file.path).starts_with(folder))
}

impl Host for Platform {
    fn now(&self) -> Duration {
        (self.now)()
    }

    fn fresh_seed(&self) -> Seed {
        (self.seed)()
    }

    fn demonstrator(&self) -> Box<dyn FnMut(&str) -> String + '_> {
        Box::new(|_| "(this demonstration needs a terminal)".into())
    }

    /// The text is on as well as the feed, so that an event has several observers to go to.
    fn perform(
        &self,
        script: &[Cue],
        pattern: Pattern,
        registry: &Registry,
    ) -> Result<Tape, Problem> {
        let (mut bus, (observers, _unread)) = (Bus::new(), Observers::new());
        observers.attach_text(&mut bus);
        let voice =
            &mut Voice::new(bus, Rc::default(), Box::new(observers), Showing::default(), false);
        let files = &mut Files::new(self.date);
        let saves = Saves::new(files, registry);
        perform(script, pattern, Desk::new(registry, self, voice, saves, Preferences::default()))
    }
}
