//! The knight's [`Game`]: it parses each line, executes the moves through the history, and shows
//! the board.

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Abilities, Bus, Completion, Context, Game, Help, History, Key, KeyControls, Next, PageView,
    PersonalBests, Position, Problem, Problems, Scene, Size, Summary,
};

use super::board::attack;
use super::events::{HistoryListed, Redone, Restarted, SeedShown, Undone};
use super::moves::{Move, Turn, parser};
use super::puzzles::collection::{BestScore, PUZZLES, PuzzleNumber};
use super::puzzles::{self, Attempt, Navigation, PuzzleState};
use super::quest::Quest;
use super::score::{self, Ended, HelpUsed, ParShown, PlayerQuit, Score, Totals};
use super::solver;
use super::solver::hints::Hints;
use super::view::{self, Screen, controls, puzzle_list};

const ALREADY_SOLVED: &str = "You have cleared this puzzle, and 'history' lists your moves.";
const AFTER_PUZZLE: &str =
    "'next' continues, 'undo' or 'restart' tries again, and 'puzzles' lists them all.";

#[derive(Serialize, Deserialize)]
pub struct KnightGame {
    pub quest: Quest,
    /// Whether the player ended the game with `X`.
    #[serde(rename = "retired")]
    has_exited: bool,
    #[serde(rename = "marks")]
    help_used: HelpUsed,
    #[serde(rename = "advice")]
    hints: Hints,
    history: History<dyn Move, Quest>,
    /// `None` unless this is a game of puzzles.
    #[serde(rename = "shelf", default, skip_serializing_if = "Option::is_none")]
    puzzles: Option<PuzzleState>,
}

/// Decides which commands and keys are available. It is computed from the game, and is not stored.
#[derive(Clone, Copy)]
enum Phase<'a> {
    ChoosingPuzzle(&'a PuzzleState),
    Playing,
    PuzzleEnded,
    GameEnded,
}

impl KnightGame {
    pub fn new(quest: Quest, puzzles: Option<PuzzleState>) -> Self {
        Self {
            quest,
            has_exited: false,
            help_used: HelpUsed::default(),
            hints: Hints::default(),
            history: History::default(),
            puzzles,
        }
    }

    fn phase(&self) -> Phase<'_> {
        match &self.puzzles {
            Some(puzzles) if puzzles.is_choosing => Phase::ChoosingPuzzle(puzzles),
            Some(_) if self.has_ended() => Phase::PuzzleEnded,
            None if self.has_ended() => Phase::GameEnded,
            _ => Phase::Playing,
        }
    }

    fn require_playing(&self) -> Result<(), Problem> {
        let cause = match self.phase() {
            Phase::Playing => return Ok(()),
            Phase::ChoosingPuzzle(_) => "choose a puzzle first, by its number",
            Phase::PuzzleEnded => "this puzzle has ended",
            Phase::GameEnded => "this game has ended; start another from the main menu",
        };
        Err(Problem::new(cause))
    }

    /// Returns `true` if the game, or the current puzzle, has ended.
    fn has_ended(&self) -> bool {
        self.has_exited || self.quest.is_won()
    }

    fn play_moves(&mut self, text: &str, cx: &mut Context<'_>) -> Result<Next, Problem> {
        if !self.shows_solution() {
            self.require_playing()?;
        }
        let attacks = &self.quest.attacks;
        let line = parser::parse(text, attacks)
            .map_err(|problem| Problem::new(format!("{problem}\n{}", parser::usage(attacks))))?;
        self.prepare_to_move()?;
        let has_moves = !line.moves.is_empty();
        let ran_to_end = self.execute(line.moves, cx.bus())?;
        if has_moves {
            self.show(cx);
        }
        self.has_exited = line.exits && ran_to_end;
        Ok(if self.has_ended() { self.end(cx) } else { Next::Ready })
    }

    /// Checks that the knight can move. If a puzzle shows its solution, starts a new attempt first.
    fn prepare_to_move(&mut self) -> Result<(), Problem> {
        if self.shows_solution() {
            self.undo_level(&mut Bus::new())?;
        }
        self.require_playing()
    }

    /// Executes `moves` in order. Stops and returns `false` if one is blocked or clears the level.
    fn execute(&mut self, moves: Vec<Box<dyn Move>>, bus: &mut Bus) -> Result<bool, Problem> {
        let level = self.quest.field.board.size();
        for command in moves {
            let blocked = command.blocked(&self.quest);
            if let Err(problem) = self.history.execute(command, &mut self.quest, bus) {
                let Some(blocked) = blocked else { return Err(problem) };
                // The history has rolled back the blocked walk, so the knight only turns.
                let turn = Box::new(Turn { direction: blocked.facing });
                self.history.execute(turn, &mut self.quest, bus)?;
                blocked.emit(bus);
                return Ok(false);
            }
            // A blocked group does not fail, and has already emitted its own event.
            if blocked.is_some() || self.quest.has_cleared(level) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Emits the final result, and records the score of a cleared puzzle.
    fn end(&mut self, cx: &mut Context<'_>) -> Next {
        let (won, spent, help_used) = (self.quest.is_won(), self.quest.spent.game, self.help_used);
        cx.bus().because(|| {
            let ending =
                if won { "No enemy is left on the last board" } else { "You ended the game" };
            format!("{ending}, and your moves and attacks have cost {spent}.")
        });
        cx.emit(|| Ended { won, spent, help_used, totals: self.totals() });
        let Some(puzzles) = self.puzzles.as_mut().filter(|_| won) else { return Next::Over };
        puzzles.finish(BestScore { cost: spent, helped: help_used.used_solver() }, cx.bus());
        Next::Ready
    }

    fn totals(&self) -> Option<Totals> {
        Totals::new(&score::played_levels(&self.quest, &self.history).ok()?, &self.quest)
    }

    fn restart(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        // Trying an ended puzzle again does not count as help.
        let is_new_attempt = self.puzzles.is_some() && self.has_ended();
        match &mut self.puzzles {
            Some(puzzles) if is_new_attempt => puzzles.is_choosing = false,
            _ => self.require_playing()?,
        }
        let commands = self.undo_level(cx.bus())?;
        self.help_used.undo |= commands > 0 && !is_new_attempt;
        cx.emit(|| Restarted { commands });
        self.show(cx);
        Ok(())
    }

    /// Undoes every command of this level, and returns how many there were. They can be redone.
    fn undo_level(&mut self, bus: &mut Bus) -> Result<usize, Problem> {
        let levels = score::played_levels(&self.quest, &self.history)?;
        let commands = levels.last().map_or(0, |current| current.commands);
        for _ in 0..commands {
            self.history.undo(&mut self.quest, bus)?;
        }
        self.has_exited = false;
        self.hide_solution();
        Ok(commands)
    }

    /// Stores the attempt at the current puzzle, and opens puzzle `number` as the player left it.
    fn open_puzzle(&mut self, number: PuzzleNumber, cx: &mut Context<'_>) -> Result<(), Problem> {
        if self.has_exited {
            self.undo_level(&mut Bus::new())?;
        }
        if let Some(puzzles) = self.puzzles.as_mut().filter(|puzzles| puzzles.current != number) {
            let attempt = Attempt {
                help_used: self.help_used,
                commands: self.history.commands().map(ToString::to_string).collect(),
                undone: self.history.undone_commands().map(ToString::to_string).collect(),
            };
            let stored = puzzles.switch_to(number, attempt);
            *self = Self::new(puzzles::new_quest(number, cx)?, self.puzzles.take());
            self.restore_attempt(&stored)?;
        }
        if let Some(puzzles) = &mut self.puzzles {
            puzzles.is_choosing = false;
            puzzles.shows_solution = self.quest.is_won();
            puzzles.announce(&self.quest, cx.bus());
        }
        Ok(())
    }

    /// Rebuilds the board and the history by replaying `attempt`. Its events are discarded.
    fn restore_attempt(&mut self, attempt: &Attempt) -> Result<(), Problem> {
        let silent_bus = &mut Bus::new();
        self.help_used = attempt.help_used;
        for line in attempt.parse(&self.quest.attacks)? {
            self.execute(line.moves, silent_bus)?;
        }
        while self.history.commands().len() > attempt.commands.len() {
            self.history.undo(&mut self.quest, silent_bus)?;
        }
        Ok(())
    }

    /// Returns `true` if a cleared puzzle was opened again, and still shows how it was cleared.
    fn shows_solution(&self) -> bool {
        self.puzzles.as_ref().is_some_and(|puzzles| puzzles.shows_solution && !puzzles.is_choosing)
    }

    fn hide_solution(&mut self) {
        if let Some(puzzles) = &mut self.puzzles {
            puzzles.shows_solution = false;
        }
    }
}

#[typetag::serde(name = "knight.game")]
impl Game for KnightGame {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        let lower = line.to_lowercase();
        if let Some(navigation) = Navigation::parse(&lower, self.puzzles.as_ref())? {
            match navigation {
                Navigation::Open(number) => self.open_puzzle(number, cx)?,
                Navigation::List(cursor) => {
                    if let Some(puzzles) = &mut self.puzzles {
                        (puzzles.is_choosing, puzzles.cursor) = (true, cursor);
                    }
                }
            }
            self.show(cx);
            return Ok(Next::Ready);
        }
        match lower.as_str() {
            "hint" => {
                self.prepare_to_move()?;
                self.help_used.hint = true;
                self.hints.hint(&self.quest.field, &self.quest.attacks, cx.bus());
            }
            "solve" => {
                self.prepare_to_move()?;
                self.help_used.solve = true;
                self.hints.solve(&self.quest.field, &self.quest.attacks, cx.bus());
            }
            "restart" => self.restart(cx)?,
            "par" => cx.emit(|| ParShown::new(&self.quest)),
            "seed" => cx.emit(|| SeedShown { seed: self.quest.levels.seed() }),
            "score" => {
                let levels = score::played_levels(&self.quest, &self.history)?;
                cx.emit(|| Score::new(&levels, &self.quest));
            }
            "history" => cx.emit(|| HistoryListed {
                commands: self.history.commands().map(ToString::to_string).collect(),
            }),
            "replay" => self.history.replay(&self.quest, |command, quest| {
                cx.show(|_| view::board(quest).line(format_args!("(after {command})")));
            })?,
            _ => return Ok(self.play_moves(line, cx)?),
        }
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        let screen = Screen::new(&self.quest, self.puzzles.as_ref());
        match self.phase() {
            Phase::ChoosingPuzzle(puzzles) => puzzle_list::table(puzzles),
            Phase::Playing => {
                let hint = self.hints.hinted_attack(&self.quest.field.board);
                hint.and_then(|attack| screen.with_hint(attack)).unwrap_or_else(|| screen.plain())
            }
            Phase::PuzzleEnded | Phase::GameEnded => screen.with_result(self.totals()),
        }
    }

    fn line_for(&self, at: Position) -> Option<String> {
        let field = &self.quest.field;
        let can_walk = matches!(self.phase(), Phase::Playing) && field.board.size().contains(at);
        if can_walk { solver::commands_to_reach(field, at) } else { None }
    }

    fn show(&self, cx: &mut Context<'_>) {
        cx.show(|_| match self.phase() {
            Phase::ChoosingPuzzle(puzzles) => puzzle_list::table(puzzles),
            _ => view::board(&self.quest),
        });
    }

    fn help(&self) -> Help {
        controls::help(&self.quest.attacks, self.puzzles.is_some())
    }

    fn status(&self) -> String {
        status(&self.quest, self.has_exited, self.puzzles.as_ref())
    }

    fn variant(&self) -> Option<&'static str> {
        self.puzzles.is_some().then_some(puzzles::MENU_NAME)
    }

    fn prompt(&self) -> String {
        match self.phase() {
            Phase::ChoosingPuzzle(_) => "Which puzzle?".into(),
            Phase::Playing => "Make your move:".into(),
            Phase::PuzzleEnded if self.shows_solution() => {
                format!("{ALREADY_SOLVED}\n{AFTER_PUZZLE}\nknight>")
            }
            Phase::PuzzleEnded => format!("{AFTER_PUZZLE}\nknight>"),
            Phase::GameEnded => "knight>".into(),
        }
    }

    fn enter(&self, cx: &mut Context<'_>) {
        let greeting = if let Phase::GameEnded = self.phase() {
            "This game has ended. Type 'menu' to start a new one.".into()
        } else {
            let watch = "'watch' continues in full screen, with a large board and previews.";
            format!("{}\n{watch}", parser::usage(&self.quest.attacks))
        };
        cx.show(|_| Scene::new().line(&greeting));
        self.show(cx);
    }

    fn quit(&self, cx: &mut Context<'_>) {
        // A puzzle that has ended has already emitted its total.
        if let Phase::Playing | Phase::GameEnded = self.phase() {
            cx.emit(|| PlayerQuit { spent: self.quest.spent.game, help_used: self.help_used });
        }
    }

    /// A game of puzzles is never over, because the player can always open another puzzle.
    fn is_over(&self) -> bool {
        self.puzzles.is_none() && self.has_ended()
    }

    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        // Winning the game is final, but the move that cleared a puzzle can be undone.
        let is_cleared_puzzle = matches!(self.phase(), Phase::PuzzleEnded) && self.quest.is_won();
        if !is_cleared_puzzle {
            self.require_playing()?;
        }
        let command = self.history.undo(&mut self.quest, cx.bus())?;
        cx.emit(|| Undone { command: command.to_string() });
        self.help_used.undo = true;
        self.hide_solution();
        self.show(cx);
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.require_playing()?;
        if let Some(command) = self.history.next_redo() {
            cx.emit(|| Redone { command: command.to_string() });
        }
        self.history.redo(&mut self.quest, cx.bus())?;
        self.show(cx);
        if self.has_ended() {
            self.end(cx);
        }
        Ok(())
    }

    fn best_scores(&mut self) -> Option<&mut PersonalBests> {
        self.puzzles.as_mut().map(|puzzles| &mut puzzles.best_scores)
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { keyboard: Some(self), page_view: Some(self), ..Abilities::default() }
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.quest.attacks = match self.puzzles {
            Some(_) => puzzles::allowed_attacks(cx),
            None => attack::registered(cx),
        };
        self.quest.validate().map_err(|problem| problem.at("quest"))?;
        self.history.unwind(&self.quest).map_err(|problem| problem.at("history"))?;
        if let Some(puzzles) = &mut self.puzzles {
            puzzles.resume(&self.quest)?;
        }
        Ok(())
    }
}

impl KeyControls for KnightGame {
    fn keys(&self) -> Vec<Key> {
        match self.phase() {
            Phase::ChoosingPuzzle(puzzles) => puzzle_list::keys(puzzles),
            Phase::Playing => controls::keys_in_play(&self.quest, self.puzzles.is_some()),
            Phase::PuzzleEnded => controls::keys_after_puzzle(),
            Phase::GameEnded => controls::keys_after_game(),
        }
    }

    fn layout(&self) -> Vec<Key> {
        controls::keys_in_play(&self.quest, self.puzzles.is_some())
    }

    fn preview(&self, typed: &str, _: Size) -> Option<Scene> {
        self.require_playing().ok()?;
        let line = parser::parse(typed, &self.quest.attacks).ok()?;
        Some(Screen::new(&self.quest, self.puzzles.as_ref()).with_preview(typed, &line))
    }
}

impl PageView for KnightGame {
    fn page_scene(&self, room: Size) -> Scene {
        match self.phase() {
            Phase::ChoosingPuzzle(puzzles) => puzzle_list::choices(puzzles),
            _ => self.scene(room),
        }
    }

    fn completion(&self) -> Option<Completion> {
        if let Some(puzzles) = &self.puzzles {
            return Some(Completion {
                done: puzzles.at_par(),
                total: PUZZLES.len(),
                what: "puzzles at par",
            });
        }
        let reached = score::played_levels(&self.quest, &self.history).ok()?.len();
        let done = reached - usize::from(!self.quest.is_won());
        Some(Completion { done, total: done + self.quest.levels_left(), what: "boards cleared" })
    }
}

fn status(quest: &Quest, has_retired: bool, puzzles: Option<&PuzzleState>) -> String {
    let progress = match (quest.is_won(), has_retired) {
        (true, _) => "won",
        (_, true) => "ended",
        _ => "playing",
    };
    let board = match puzzles {
        Some(puzzles) if puzzles.is_choosing => return "choosing a puzzle".into(),
        Some(puzzles) => format!("puzzle {}", puzzles.current),
        None => format!("on {}", quest.field.board.size()),
    };
    format!("{progress} {board}, {} spent", quest.spent.game)
}

/// The part of a saved game that is needed to show its status without loading all of it.
#[derive(Display, Deserialize)]
#[display("{}", status(quest, *has_exited, puzzles.as_ref()))]
pub struct SaveSummary {
    quest: Quest,
    #[serde(rename = "retired")]
    has_exited: bool,
    #[serde(rename = "shelf")]
    puzzles: Option<PuzzleState>,
}

impl Summary for SaveSummary {
    fn variant(&self) -> Option<&'static str> {
        self.puzzles.is_some().then_some(puzzles::MENU_NAME)
    }
}
