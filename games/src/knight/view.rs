//! The knight's scenes: the board as text has it, and as a full screen does.

use tiltyard_patterns::{Extension, Scene, Tint};

use super::line::{self, Line};
use super::picture::grid;
use super::quest::Quest;
use super::score::Standing;
use super::shelf::Shelf;
use super::solver::{self, Blow};

pub(super) fn board(quest: &Quest) -> Scene {
    Scene::new()
        .grid(grid(&quest.field))
        .line(format_args!("Facing: {}", quest.field.knight.facing))
        .line(format_args!("Level money spent: {}", quest.spent.level))
        .line(format_args!("Game money spent: {}", quest.spent.game))
}

/// A level in full screen: a title and the money above the board, and perhaps a verdict below.
pub(super) struct Screen<'a> {
    quest: &'a Quest,
    title: String,
    /// A last figure for the line of money.
    extra: Option<String>,
}

impl<'a> Screen<'a> {
    pub fn of(quest: &'a Quest, shelf: Option<&Shelf>) -> Self {
        let size = quest.field.board.size();
        let (title, extra) = match (shelf, quest.levels.seed()) {
            (Some(shelf), _) => {
                let (number, puzzle) = (shelf.puzzle, shelf.puzzle.puzzle());
                let best = shelf.best(number).map(|best| format!("Best {best}"));
                (format!("{number}. {}: {}", puzzle.name, puzzle.idea), best)
            }
            (_, Some(seed)) => {
                (format!("Board {size}, seed {seed}"), Some(format!("Game {}", quest.spent.game)))
            }
            (None, None) => (format!("Board {size}"), None),
        };
        Self { quest, title, extra }
    }

    fn heading(&self) -> Scene {
        let par = self.quest.par(self.quest.field.board.size());
        let figures = [
            Some(format!("Spent {}", self.quest.spent.level)),
            par.map(|par| format!("Par {}", par.cost)),
            self.extra.clone(),
        ];
        let figures: Vec<_> = figures.into_iter().flatten().collect();
        Scene::new().tinted_line(&self.title, Tint::Strong).line(figures.join("   "))
    }

    pub fn plain(&self) -> Scene {
        self.heading().grid(grid(&self.quest.field))
    }

    pub fn ended(&self, standing: Option<Standing>) -> Scene {
        let (quest, spent) = (self.quest, self.quest.spent.game);
        let verdict = match (quest.is_won(), standing) {
            (true, Some(standing)) if quest.levels.seed().is_some() => {
                format!("Victory! {standing}")
            }
            (true, _) => {
                let par = quest.par_or(quest.field.board.size(), spent);
                format!("Cleared for {spent}: you are {}.", spent.against(par))
            }
            (false, Some(standing)) => format!("The game has ended. {standing}"),
            (false, None) => "The game has ended.".into(),
        };
        self.plain().tinted_line(verdict, Tint::Good)
    }

    /// With the way to `blow` from where he now stands, and what it would do.
    pub fn hinting(&self, blow: Blow) -> Option<Scene> {
        let (commands, _) = solver::leg(&self.quest.field.board, self.quest.field.knight, blow)?;
        let (sketch, _) = line::parse(&commands, &self.quest.arsenal).ok()?.sketch(self.quest);
        Some(self.heading().grid(sketch.grid()).line(format_args!("Hint: {commands}")))
    }

    /// With what `line`, which was `typed` so, would do.
    pub fn previewing(&self, typed: &str, line: &Line) -> Scene {
        let (sketch, runs_to_its_end) = line.sketch(self.quest);
        let letter = typed.parse().map(|letter: char| letter.to_ascii_uppercase());
        let verdict = match letter.ok().and_then(|letter| self.quest.attack(letter)) {
            Some(attack) => format!("The {} {sketch}.", attack.name()),
            None if line.moves.is_empty() => "That would end the game.".into(),
            None if line.exits && runs_to_its_end => format!("That {sketch}. The game would end."),
            None => format!("That {sketch}."),
        };
        self.heading().grid(sketch.grid()).tinted_line(verdict, Tint::Strong)
    }
}
