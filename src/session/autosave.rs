//! The autosave, which keeps a game that was played by hand from being lost.

use std::io::BufWriter;

use tiltyard_patterns::engine::{Contents, World, save};
use tiltyard_patterns::plugin::Registry;

use super::fingerprint::Fingerprint;
use super::host::Storage;
use super::mementos;
use super::slot::{Slot, kept_name};
use super::survey;
use super::voice::Voice;
use crate::{Pattern, Problem};

/// The newest first.
pub(super) const NAMES: [&str; 5] =
    ["autosave", "autosave-1", "autosave-2", "autosave-3", "autosave-4"];

/// What is known to be safe. A fingerprint costs as much as a save, so only this takes any.
#[derive(Default)]
pub(super) struct Autosave {
    /// The world when it was last loaded or saved in any way.
    saved: Option<Fingerprint>,
    /// The world when it was last loaded or autosaved.
    resumable: Option<Fingerprint>,
}

#[derive(Clone, Copy)]
pub(super) enum Danger {
    /// A game is about to be replaced. Any save will do.
    Replacing,
    /// The session ends, and `continue` should find the world as it is.
    Leaving,
}

impl Autosave {
    pub fn note_saved(&mut self, world: &World, registry: &Registry) {
        self.saved = Fingerprint::of(world, registry);
    }

    pub fn note_resumable(&mut self, world: &World, registry: &Registry) {
        self.note_saved(world, registry);
        self.resumable = self.saved;
    }

    /// Writes an autosave, unless `world` is safe from the `danger` already. Says whether it did.
    pub fn guard(
        &mut self,
        world: &World,
        danger: Danger,
        storage: &mut dyn Storage,
        registry: &Registry,
        voice: &mut Voice,
    ) -> Result<bool, Problem> {
        let safe = match danger {
            Danger::Replacing => self.saved,
            Danger::Leaving => self.resumable,
        };
        if world.active().is_none() || (safe.is_some() && Fingerprint::of(world, registry) == safe)
        {
            return Ok(false);
        }
        let (slots, mut games) = (slots(storage), survey::games_in(world));
        let ([newest, .., oldest], [staying @ .., _]) = (&slots, &NAMES);
        let others = survey::further_games(staying, &mut games, storage, registry);
        let kept = storage.push(
            &slots,
            &|out| save::write(world, registry, BufWriter::with_capacity(1 << 16, out)),
            &|old| survey::reason_to_keep(old, &games, registry),
        );
        let kept = kept.map_err(|error| newest.unwritable(&error))?;
        voice
            .trace(Pattern::Memento, || mementos::file::<Self>("guard", newest, "captured", world));

        voice.say(format_args!("Autosaved to {}; {}.", newest.path.display(), storage.way_back()));
        if !others.is_empty() {
            for (name, contents) in with_other_games(world, storage, registry) {
                voice.say(format_args!("'load {name}' has {contents}."));
            }
        }
        if let Some(kept) = kept {
            voice.warn(&oldest.problem(kept));
        }
        self.note_resumable(world, registry);
        Ok(true)
    }
}

pub(super) fn slots(storage: &dyn Storage) -> [Slot; 5] {
    NAMES.map(|name| Slot::named(storage.folder(), name))
}

pub(super) fn newest(storage: &dyn Storage) -> Option<Slot> {
    slots(storage).into_iter().find(|slot| storage.date(slot).is_some())
}

/// The autosaves that hold a game which neither `world` nor a newer one does, by name. Those that
/// were kept when they dropped off the end count too.
pub(super) fn with_other_games(
    world: &World,
    storage: &dyn Storage,
    registry: &Registry,
) -> Vec<(String, Contents)> {
    let [.., oldest] = NAMES;
    let (prefix, mut kept) = (kept_name(oldest, ""), storage.names().unwrap_or_default());
    let number = |name: &String| name.strip_prefix(&prefix)?.parse::<u16>().ok();
    kept.retain(|name| number(name).is_some());
    kept.sort_by_key(number);
    let names: Vec<_> = NAMES.map(String::from).into_iter().chain(kept.into_iter().rev()).collect();
    survey::further_games(&names, &mut survey::games_in(world), storage, registry)
}
