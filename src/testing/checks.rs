//! The checks that every game must pass.

use std::path::Path;

use serde::Deserialize;
use tiltyard_patterns::observer::Record;

use super::sandbox::Played;
use crate::{Problem, Problems};

/// Lines that no game should accept.
const NONSENSE: [&str; 4] = ["~zq7 ^^", "\u{1b}[2J", "-1 -1 -1", "ü 99999999999999999999999"];

/// More blank lines than any game has questions. Each accepts a default, and the rest do nothing.
pub(super) const DEFAULTS: [&str; 16] = [""; 16];

/// The events that a game emitted, and its final save.
#[derive(PartialEq)]
struct Transcript {
    events: Vec<Record>,
    save: Option<Vec<u8>>,
}

/// The part of a save that names the active game.
#[derive(Deserialize)]
struct Active {
    active: String,
}

/// Runs a command line with these lines as its input.
pub(super) type Play<'a> = &'a dyn Fn(&str, &[&str]) -> Played;

/// Checks games in a sandbox whose saves are in `folder`.
pub(super) struct Checker<'a> {
    pub play: Play<'a>,
    pub folder: &'a Path,
}

impl Checker<'_> {
    pub fn check_game(&self, start: &str, lines: &[&str]) -> Result<(), Problems> {
        // An old file may hold another game, and replacing it would cause a warning.
        _ = std::fs::remove_file(self.folder.join("check.json"));
        let from_menu = |args: &str, lines: &[&str]| {
            self.transcript(args, &[&[start], &DEFAULTS[..], lines].concat())
        };
        let (played, expected) = from_menu("--seed 1", lines);
        if !played.errors().is_empty() {
            return Err(
                Problem::new(format!("the game rejected its lines:\n{}", played.errors())).into()
            );
        }

        let mut problems = Problems::new();
        let has_changed = from_menu("--seed 1", &[]).1.save != expected.save;
        problems.require(has_changed, "lines", "they change nothing that is saved");
        let repeated = from_menu("--seed 1", lines).1;
        problems.require(repeated == expected, "seed", "the same seed produced a different run");
        let with_xray = from_menu("--seed 1 --xray", lines).1;
        problems.require(with_xray == expected, "x-ray", "it changed the run");

        for (before, after) in (0..=lines.len()).map(|split| lines.split_at(split)) {
            let first = from_menu("--seed 1", before).1;
            let (played, second) = self.transcript("load check", after);
            let continues = second.save == expected.save
                && second.events.ends_with(events_after(&first, &expected));
            let cause = format!(
                "a save after {} lines does not continue like the original game {}",
                before.len(),
                played.errors()
            );
            problems.require(continues, "save", cause.trim_end());
        }

        let noise = [&NONSENSE[..], &["help", "state"]].concat();
        let noisy: Vec<_> =
            lines.iter().flat_map(|line| noise.iter().chain([line]).copied()).collect();
        let (played, transcript) = from_menu("--seed 1", &noisy);
        problems.require(transcript.save == expected.save, "nonsense", "it changed the game");
        let all_rejected = played.events("shell::error").len() >= NONSENSE.len() * lines.len();
        problems.require(all_rejected, "nonsense", "some of it was accepted");
        problems.finish()
    }

    /// Plays `lines`, and leaves through the menu, so that the game emits no farewell events.
    fn transcript(&self, args: &str, lines: &[&str]) -> (Played, Transcript) {
        let played = (self.play)(&format!("{args} --save check"), &[lines, &["menu"]].concat());
        // After a failure the file would be that of an earlier run.
        let save =
            std::fs::read(self.folder.join("check.json")).ok().filter(|_| played.status() == 0);
        // `start` may be an alias, so read the name that prefixes the game's events from the save.
        let game = save.as_ref().and_then(|save| serde_json::from_slice::<Active>(save).ok());
        let kind = game.iter().filter_map(|game| game.active.split('/').next());
        let events = kind.flat_map(|kind| played.events(&format!("{kind}::")));
        let events = events.cloned().collect();
        (played, Transcript { events, save })
    }
}

/// Returns the events of the `whole` run that came after those of its `first` part.
fn events_after<'a>(first: &Transcript, whole: &'a Transcript) -> &'a [Record] {
    whole.events.get(first.events.len()..).unwrap_or_default()
}
