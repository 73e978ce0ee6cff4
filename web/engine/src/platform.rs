//! What the browser lends the session: a clock, seeds, and the source code.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{EmbeddedSource, SourceFile, Sources, Tape, src_of};
use tiltyard_patterns::{Bus, Pattern, Problem, Seed};
use tiltyard_session::host::{Host, Showing};
use tiltyard_session::saves::Saves;
use tiltyard_session::{Cue, Desk, Preferences, Voice, calls, perform};

use super::files::Files;
use super::observers::Observers;

/// The source code of this crate, which the stepper shows.
static SOURCE: EmbeddedSource = EmbeddedSource {
    crate_name: env!("CARGO_CRATE_NAME"),
    any_file: file!(),
    folder: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
};

#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub now: fn() -> Duration,
    pub seed: fn() -> Seed,
    /// The time of day, as people read it.
    pub date: fn() -> String,
    /// The source code of the built-in plugins.
    pub embedded: &'static [&'static EmbeddedSource],
    /// Returns the source files of the other plugins, as a JSON list.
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
        calls::sources(&[self.embedded, &[&SOURCE]].concat(), registry, move |registrations| {
            let files: Vec<Source> = serde_json::from_str(&(self.sources)()).unwrap_or_default();
            files
                .into_iter()
                .filter(|file| registrations.iter().any(|origin| is_near(file, origin.file())))
                .map(|file| SourceFile::new(file.path.as_ref(), file.text))
                .collect()
        })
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
