//! Saving and loading the world, and the autosave that keeps a game from being lost.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use tiltyard_patterns::memento;
use tiltyard_patterns::world::World;

use super::session::{Halt, Session, Status};
use super::store::{self, Slot};
use crate::{Problem, text};

/// The newest first.
const AUTOSAVES: [&str; 5] = ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"];

/// A hash of a world's saved bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Fingerprint(u64);

/// What has been saved, and what still has to be.
#[derive(Default)]
pub(super) struct Keeping {
    /// What a bare `save` or `load` uses.
    latest: Option<Slot>,
    /// The file of `--save`, once the command has begun.
    at_the_end: Option<Slot>,
    /// Whether a person is playing at a terminal.
    autosaves: bool,
    /// The world when it was last loaded or saved in any way.
    saved: Option<Fingerprint>,
    /// The world when it was last loaded or autosaved. `continue` should find any later one.
    resumable: Option<Fingerprint>,
}

/// A world that has been read and checked, and has not yet replaced the current one.
pub(super) struct Loaded {
    pub world: World,
    slot: Slot,
}

impl Session<'_> {
    /// The file for what was typed after `save` or `load`.
    pub(super) fn slot(&self, typed: &str) -> Result<Slot, Problem> {
        match (typed, &self.keeping.latest) {
            ("", Some(latest)) => Ok(latest.clone()),
            ("", None) => Ok(Slot::named(&self.options.saves, "quicksave")),
            _ => Slot::new(&self.options.saves, Path::new(typed)),
        }
    }

    pub(super) fn save(&mut self, slot: &Slot) -> Result<(), Problem> {
        if self.world.active().is_none() && slot.holds_save() {
            return Err(Problem::new("no game is in progress, so the save was left alone")
                .in_file(slot.path.display()));
        }
        let written = slot.check_replaceable().and_then(|()| self.draft(slot)?.commit());
        written.map_err(|error| unwritable(slot, &error))?;
        self.keeping.latest = Some(slot.clone());
        self.keeping.saved = self.fingerprint();
        Ok(())
    }

    pub(super) fn read(&self, slot: Slot) -> Result<Loaded, Problem> {
        let json = slot.read().map_err(|error| self.with_guess(&slot, &error));
        let world = json.and_then(|json| {
            memento::restore(&json, self.registry).map_err(|error| error.to_string())
        });
        match world {
            Ok(world) => Ok(Loaded { world, slot }),
            Err(cause) => {
                Err(Problem::new(format!("cannot load: {cause}")).in_file(slot.path.display()))
            }
        }
    }

    /// Reads the world that the command line names, if it names one.
    pub(super) fn read_first_world(&self) -> Result<Option<Loaded>, Halt> {
        let Some(name) = &self.options.load else { return Ok(None) };
        let slot = Slot::new(&self.options.saves, name).map_err(Halt::usage)?;
        self.read(slot).map(Some).map_err(Halt::failed)
    }

    /// The newest autosave, if there is one.
    pub(super) fn newest_autosave(&self) -> Option<Slot> {
        self.autosaves().into_iter().find(|slot| slot.path.exists())
    }

    /// Answers `load`. The current world stays unless the new one is sound and the old one is safe.
    pub(super) fn load(&mut self, slot: Slot) -> Result<(), Problem> {
        let loaded = self.read(slot)?;
        let before = self.keeping.resumable;
        self.autosave_if_unsaved()?;
        let has_moved = self.keeping.resumable != before
            && self.autosaves().iter().any(|old| old.path == loaded.slot.path);
        self.say(format_args!("Loaded {}: {}", loaded.slot.path.display(), loaded.world.status()));
        self.adopt(loaded);
        if has_moved {
            // That name now stands for another world, and this one may have dropped off the end.
            (self.keeping.latest, self.keeping.saved, self.keeping.resumable) = (None, None, None);
        }
        Ok(())
    }

    /// Answers `continue`. A bare `save` afterwards goes to a file that no autosave will push out.
    pub(super) fn load_autosave(&mut self, slot: Slot) -> Result<(), Problem> {
        let older = "'saves' lists the older autosaves";
        self.load(slot).map_err(|problem| Problem::new(format!("{problem}; {older}")))?;
        self.keeping.latest = None;
        Ok(())
    }

    fn autosaves(&self) -> [Slot; 5] {
        AUTOSAVES.map(|name| Slot::named(&self.options.saves, name))
    }

    pub(super) fn adopt(&mut self, Loaded { world, slot }: Loaded) {
        self.world = world;
        memento::xray(&self.world, "restored", &mut self.bus);
        let unused = memento::unused_plugins(&self.world, self.registry);
        if !unused.is_empty() {
            let plugins = unused.into_iter().collect::<Vec<_>>().join(", ");
            self.warn(&Problem::new(format!(
                "a saved game keeps its content, so only new games get that of: {plugins}"
            )));
        }
        self.keeping.latest = Some(slot);
        self.mark_resumable();
    }

    /// Makes sure, before any long run, that `--save` will be able to write.
    pub(super) fn prepare_final_save(&mut self) -> Result<(), Halt> {
        if let Some(name) = &self.options.save {
            let slot = Slot::new(&self.options.saves, name).map_err(Halt::usage)?;
            let trial = slot
                .check_replaceable()
                .and_then(|()| slot.draft()?.fill(|out| out.write_all(b"{}")));
            trial.map_err(|error| Halt::failed(unwritable(&slot, &error)))?;
            self.keeping.at_the_end = Some(slot);
        }
        Ok(())
    }

    /// To be called before play begins, when the world is empty or just as it was loaded.
    pub(super) fn start_autosaving(&mut self) {
        self.keeping.autosaves = self.console.is_at_terminal;
        self.mark_resumable();
    }

    /// To be called before the current game is replaced.
    pub(super) fn autosave_if_unsaved(&mut self) -> Result<(), Problem> {
        self.autosave_unless(self.keeping.saved).map_err(|problem| {
            Problem::new(format!(
                "the game in progress stays, since it is not saved ({problem}); 'save PATH' first"
            ))
        })
    }

    pub(super) fn save_on_the_way_out(&mut self) {
        if let Some(slot) = self.keeping.at_the_end.take() {
            match self.save(&slot) {
                Err(problem) => self.fail(Status::Failed, &problem.into()),
                Ok(()) if self.is_unheard => {
                    let cause = format!(
                        "the output was closed early; saved as it stood: {}",
                        self.world.status()
                    );
                    self.warn(&Problem::new(cause).in_file(slot.path.display()));
                }
                Ok(()) => {}
            }
        }
        if let Err(problem) = self.autosave_unless(self.keeping.resumable) {
            self.fail(Status::Failed, &problem.into());
            self.rescue();
        }
    }

    /// The last resort when there can be no autosave: the system's folder for temporary files.
    fn rescue(&mut self) {
        let file = tempfile::Builder::new().prefix("tiltyard-").suffix(".json").tempfile();
        let Some((_, path)) = file.ok().and_then(|file| file.keep().ok()) else { return };
        if self.save(&Slot::at(&path)).is_ok() {
            self.warn(&Problem::new("the game was saved here instead").in_file(path.display()));
        }
    }

    fn autosave_unless(&mut self, kept: Option<Fingerprint>) -> Result<(), Problem> {
        if !self.keeping.autosaves
            || self.world.active().is_none()
            || (kept.is_some() && self.fingerprint() == kept)
        {
            return Ok(());
        }
        let slots = self.autosaves();
        // The new one is on the disk before any old one moves.
        let written =
            self.draft(&slots[0]).and_then(|draft| rotate(&slots).and_then(|()| draft.commit()));
        written.map_err(|error| unwritable(&slots[0], &error))?;
        self.say(format_args!(
            "Autosaved to {}; 'continue' at the main menu resumes it.",
            slots[0].path.display()
        ));
        self.mark_resumable();
        Ok(())
    }

    fn draft(&mut self, slot: &Slot) -> io::Result<store::Draft> {
        let mut draft = slot.draft()?;
        draft.fill(|out| memento::capture(&self.world, self.registry, out))?;
        memento::xray(&self.world, "captured", &mut self.bus);
        Ok(draft)
    }

    fn mark_resumable(&mut self) {
        self.keeping.saved = self.fingerprint();
        self.keeping.resumable = self.keeping.saved;
    }

    /// It costs as much as a save, so it is taken only where autosave needs it.
    fn fingerprint(&self) -> Option<Fingerprint> {
        let mut hashing = Hashing(DefaultHasher::new());
        let mut capture =
            || memento::capture(&self.world, self.registry, BufWriter::new(&mut hashing)).is_ok();
        (self.keeping.autosaves && capture()).then(|| Fingerprint(hashing.0.finish()))
    }

    fn with_guess(&self, slot: &Slot, error: &io::Error) -> String {
        if error.kind() != ErrorKind::NotFound {
            return error.to_string();
        }
        let (name, names) =
            (slot.path.file_stem().unwrap_or_default(), store::names(&self.options.saves));
        let names = names.iter().flatten().map(String::as_str);
        format!("there is no such file{}", text::did_you_mean(&name.to_string_lossy(), names))
    }
}

/// Moves each autosave down by one, as far as the first gap. Only the oldest is ever lost.
fn rotate(slots: &[Slot; 5]) -> io::Result<()> {
    let gap = slots.iter().position(|slot| !slot.path.exists()).unwrap_or(slots.len() - 1);
    if slots[gap].check_replaceable().is_err() {
        // Whatever that is, it must neither be destroyed nor stand in the way for ever.
        let aside =
            (1..=u16::MAX).map(|number| slots[gap].path.with_extension(format!("kept-{number}")));
        let mut free = aside.filter(|path| !path.exists());
        std::fs::rename(&slots[gap].path, free.next().ok_or(ErrorKind::AlreadyExists)?)?;
    }
    slots[..=gap]
        .array_windows()
        .rev()
        .try_for_each(|[newer, older]| std::fs::rename(&newer.path, &older.path))
}

fn unwritable(slot: &Slot, error: &io::Error) -> Problem {
    // The message would name the draft, which the user has never heard of.
    let cause = error.to_string();
    let cause = cause.split(" at path ").next().unwrap_or_default();
    Problem::new(format!("cannot save: {cause}")).in_file(slot.path.display())
}

struct Hashing(DefaultHasher);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
