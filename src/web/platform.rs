//! What the browser lends the session: a clock, seeds, and the plugins' source.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Origin, SourceFile, Sources, Tape, src_of};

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
    /// A JSON list of the files that `cargo web` found beside the plugins.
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
        let mut crates = calls::crates_of_plugins(registry);
        calls::sources(move || {
            let all: Vec<Source> = serde_json::from_str(&(self.sources)()).unwrap_or_default();
            for one in &mut crates {
                let is_near = |file: &&Source| one.registrations.iter().any(|at| is_near(file, at));
                let files = all.iter().filter(is_near);
                one.files =
                    files.map(|it| SourceFile::new(it.path.as_ref(), it.text.clone())).collect();
            }
            crates
        })
    }
}

fn is_near(file: &Source, registration: Origin) -> bool {
    let registering = registration.file().replace('\\', "/");
    let registering = Path::new(&registering);
    let folder = src_of(registering).or(registering.parent());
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
        Ok(perform(
            script,
            pattern,
            Desk::new(registry, self, voice, saves, Preferences::default()),
        ))
    }
}
