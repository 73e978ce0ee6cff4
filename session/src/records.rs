//! The player's best scores, as they pass between a game and a file beside the saves.

use tiltyard_patterns::engine::{merge_bests, read_bests};
use tiltyard_patterns::{Bests, Game, Problem};

use super::host::Storage;
use super::slot::Slot;
use super::voice::Voice;

/// It is no `.json`, so that it is never taken for a save.
const FILE: &str = "best-scores.txt";

/// All that this session knows of. The file is read only for a game that has use for it.
#[derive(Default)]
pub(super) struct Records(Option<Bests>);

impl Records {
    /// Exchanges scores with `game`. Its new ones are written only if a person made the moves.
    pub fn exchange(&mut self, game: &mut dyn Game, storage: &mut dyn Storage, voice: &mut Voice) {
        let Some(games) = game.bests() else { return };
        let slot = Slot { path: storage.folder().join(FILE), is_named: true };
        let known = self.0.get_or_insert_with(|| read(&slot, storage, voice));
        if voice.is_attended() && games.is_temporary {
            *games = Bests::default();
        }
        games.is_temporary = !voice.is_attended();
        let new = merge_bests(known, games);
        merge_bests(games, known);
        if new != Bests::default()
            && voice.is_attended()
            && let Err(problem) = storage.add_lines(&slot, &new.to_string())
        {
            voice
                .warn(&slot.problem(format_args!("the new best is not kept: {}", problem.cause())));
        }
    }
}

fn read(slot: &Slot, storage: &dyn Storage, voice: &mut Voice) -> Bests {
    if storage.date(slot).is_none() {
        return Bests::default();
    }
    let lines = storage.read_text(&slot.path).inspect_err(|problem| voice.warn(problem));
    let (bests, fault) = read_bests(&lines.unwrap_or_default());
    if let Some(line) = fault {
        let problem = Problem::new("this is not a score and a name, and is ignored");
        voice.warn(&problem.in_file(format_args!("{}:{line}", slot.path.display())));
    }
    bests
}
