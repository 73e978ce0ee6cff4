//! The check that undo restores.

use tiltyard_patterns::observer::Record;

use super::checks::{DEFAULTS, Play};
use crate::{Problem, Problems, text};

/// A harmless line that says something of its own, and so parts what the other lines say.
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
        return Err(Problem::new(format!("the game does not go on:\n{}", played.errors())).into());
    }
    for (line, answers) in lines.iter().zip(answers) {
        let [before, done, after, undo, undone, redo, redone, _, again, at_last] = answers;
        let fault = if let Some(error) = &done.error {
            format!("the game does not take it: {error}")
        } else if undo.error.is_some() || undone != before {
            "undo does not put the game back as it was".into()
        } else if redo.error.is_some() || redone != after || again != done || at_last != after {
            "after an undo it acts otherwise, so it keeps something where undo cannot reach".into()
        } else {
            continue;
        };
        // From here on the game is not as the later lines expect.
        return Err(Problem::new(fault).at(text::quoted(line)).into());
    }
    Ok(())
}

/// All that one line led to, at any level.
#[derive(PartialEq)]
struct Answer {
    told: Vec<Record>,
    error: Option<String>,
}

impl Answer {
    fn of(events: &[&Record]) -> Self {
        let told = events.iter().filter(|event| !event.name().starts_with("pattern::"));
        let error = events.iter().find(|event| event.name() == "shell::error");
        Self { told: told.copied().cloned().collect(), error: error.map(|it| it.text().into()) }
    }
}
