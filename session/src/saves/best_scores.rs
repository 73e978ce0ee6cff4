//! Synchronises the player's best scores between a game and a file in the saves folder.

use tiltyard_patterns::{Game, PersonalBests, Problem};

use crate::host::{SaveLocation, Storage};
use crate::output::Output;

/// The name does not end in `.json`, so the file is never mistaken for a save.
const FILE: &str = "best-scores.txt";

/// The scores that this session knows. The file is read only when a game first needs it.
#[derive(Default)]
pub(crate) struct BestScores(Option<PersonalBests>);

impl BestScores {
    /// Merges scores with `game` in both directions. New ones are written only if a person played.
    pub fn sync(&mut self, game: &mut dyn Game, storage: &mut dyn Storage, output: &mut Output) {
        let Some(game_bests) = game.best_scores() else { return };
        let location = SaveLocation { path: storage.folder().join(FILE), is_named: true };
        let known = self.0.get_or_insert_with(|| read(&location, storage, output));
        if output.is_attended && game_bests.is_temporary {
            *game_bests = PersonalBests::default();
        }
        game_bests.is_temporary = !output.is_attended;
        let new = known.merge(game_bests);
        _ = game_bests.merge(known);
        if new != PersonalBests::default()
            && output.is_attended
            && let Err(problem) = storage.append_lines(&location, &new.to_string())
        {
            let cause = problem.cause();
            output.warn(&location.problem(format_args!("cannot save the new best score: {cause}")));
        }
    }
}

fn read(location: &SaveLocation, storage: &dyn Storage, output: &mut Output) -> PersonalBests {
    if storage.date(location).is_none() {
        return PersonalBests::default();
    }
    let lines = storage.read_text(&location.path).inspect_err(|problem| output.warn(problem));
    let (best_scores, invalid_line) = PersonalBests::parse(&lines.unwrap_or_default());
    if let Some(line) = invalid_line {
        let problem = Problem::new("this is not a score and a name, and is ignored");
        output.warn(&problem.in_file(format_args!("{}:{line}", location.path.display())));
    }
    best_scores
}
