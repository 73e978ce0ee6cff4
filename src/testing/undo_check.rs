//! The check that undo and redo restore a game's state.

use tiltyard_patterns::observer::Record;

use super::checks::{DEFAULTS, Play};
use crate::{Problem, Problems, text};

/// A harmless command whose message separates the output of the other lines.
const MARKER: &str = "save check-undo";

pub(super) fn check_undo(play: Play<'_>, start: &str, lines: &[&str]) -> Result<(), Problems> {
    let steps = lines.iter().flat_map(|&line| {
        ["state", line, "state", "undo", "state", "redo", "state", "undo", line, "state"]
    });
    let marked = steps.flat_map(|step| [MARKER, step]).chain([MARKER]);
    let input: Vec<_> = [start].into_iter().chain(DEFAULTS).chain(marked).collect();
    let played = play("--seed 1", &input);

    let events = played.events("");
    let is_marker =
        |event: &&Record| event.name() == "shell::said" && event.text().starts_with("Saved to");
    let answers: Vec<_> = events.split(is_marker).skip(1).map(Answer::of).collect();
    let (answers, _) = answers.as_chunks();
    if answers.len() < lines.len() {
        let cause = format!("the game stopped before the last line:\n{}", played.errors());
        return Err(Problem::new(cause).into());
    }
    for (line, answers) in lines.iter().zip(answers) {
        let [before, done, after, undo, undone, redo, redone, _, again, at_last] = answers;
        let cause = if let Some(error) = &done.error {
            format!("the game rejected it: {error}")
        } else if undo.error.is_some() || undone != before {
            "undo does not restore the previous state".into()
        } else if redo.error.is_some() || redone != after || again != done || at_last != after {
            "it behaves differently after an undo, so it has state that undo does not restore"
                .into()
        } else {
            continue;
        };
        // Stop here, because the later lines expect a different state.
        return Err(Problem::new(cause).at(text::quoted(line)).into());
    }
    Ok(())
}

/// All events that one line caused, at any level.
#[derive(PartialEq)]
struct Answer {
    emitted: Vec<Record>,
    error: Option<String>,
}

impl Answer {
    fn of(events: &[&Record]) -> Self {
        let emitted = events.iter().filter(|event| !event.name().starts_with("pattern::"));
        let error = events.iter().find(|event| event.name() == "shell::error");
        Self {
            emitted: emitted.copied().cloned().collect(),
            error: error.map(|event| event.text().into()),
        }
    }
}
