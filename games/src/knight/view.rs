//! Builds the scenes that show a level, at the prompt and in full screen.

pub mod controls;
pub mod puzzle_list;

use tiltyard_patterns::{Extension, Scene, Tint};

use super::moves::parser::{self, ParsedLine};
use super::moves::simulation::Simulation;
use super::puzzles::PuzzleState;
use super::quest::Quest;
use super::score::Totals;
use super::solver::{self, PlannedAttack};

/// Returns the board and the money, as they are printed at the prompt.
pub fn board(quest: &Quest) -> Scene {
    Scene::new()
        .grid(quest.field.grid())
        .line(format_args!("Facing: {}", quest.field.knight.facing))
        .line(format_args!("Level money spent: {}", quest.spent.level))
        .line(format_args!("Game money spent: {}", quest.spent.game))
}

/// A level in full screen: a title and the money above the board, and an optional message below it.
pub struct Screen<'a> {
    quest: &'a Quest,
    title: String,
    /// The last figure on the line of money: the best score, or the cost of the whole game.
    extra_figure: Option<String>,
}

impl<'a> Screen<'a> {
    pub fn new(quest: &'a Quest, puzzles: Option<&PuzzleState>) -> Self {
        let size = quest.field.board.size();
        let (title, extra_figure) = match (puzzles, quest.levels.seed()) {
            (Some(puzzles), _) => {
                let (number, puzzle) = (puzzles.current, puzzles.current.puzzle());
                let best = puzzles.best(number).map(|best| format!("Best {best}"));
                (format!("{number}. {}: {}", puzzle.name, puzzle.idea), best)
            }
            (None, Some(seed)) => {
                (format!("Board {size}, seed {seed}"), Some(format!("Game {}", quest.spent.game)))
            }
            (None, None) => (format!("Board {size}"), None),
        };
        Self { quest, title, extra_figure }
    }

    fn heading(&self) -> Scene {
        let mut figures = vec![format!("Spent {}", self.quest.spent.level)];
        if let Some(par) = self.quest.par(self.quest.field.board.size()) {
            figures.push(format!("Par {}", par.cost));
        }
        figures.extend(self.extra_figure.clone());
        Scene::new().tinted_line(&self.title, Tint::Strong).line(figures.join("   "))
    }

    pub fn plain(&self) -> Scene {
        self.heading().grid(self.quest.field.grid())
    }

    /// Shows the board with the final result of the game or the puzzle.
    pub fn with_result(&self, totals: Option<Totals>) -> Scene {
        let (quest, spent) = (self.quest, self.quest.spent.game);
        let message = match (quest.is_won(), totals) {
            (true, Some(totals)) if quest.levels.seed().is_some() => format!("Victory! {totals}"),
            (true, _) => {
                let par = quest.par_or(quest.field.board.size(), spent);
                format!("Cleared for {spent}: you are {}.", spent.compare_to_par(par))
            }
            (false, Some(totals)) => format!("The game has ended. {totals}"),
            (false, None) => "The game has ended.".into(),
        };
        self.plain().tinted_line(message, Tint::Good)
    }

    /// Shows the path from the knight's current position to `attack`, and what the attack would do.
    pub fn with_hint(&self, attack: PlannedAttack) -> Option<Scene> {
        let field = &self.quest.field;
        let (commands, _) = solver::commands_for(&field.board, field.knight, attack)?;
        let line = parser::parse(&commands, &self.quest.attacks).ok()?;
        let (simulation, _) = Simulation::run(self.quest, &line.moves);
        Some(self.heading().grid(simulation.grid()).line(format_args!("Hint: {commands}")))
    }

    /// Shows what `line` would do. `typed` is the text that it was parsed from.
    pub fn with_preview(&self, typed: &str, line: &ParsedLine) -> Scene {
        let (simulation, runs_to_end) = Simulation::run(self.quest, &line.moves);
        let letter = typed.parse().map(|letter: char| letter.to_ascii_uppercase());
        let message = match letter.ok().and_then(|letter| self.quest.attack(letter)) {
            Some(attack) => format!("The {} {simulation}.", attack.name()),
            None if line.moves.is_empty() => "That would end the game.".into(),
            None if line.exits && runs_to_end => format!("That {simulation}. The game would end."),
            None => format!("That {simulation}."),
        };
        self.heading().grid(simulation.grid()).tinted_line(message, Tint::Strong)
    }
}
