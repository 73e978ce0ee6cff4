//! The knight's game as the session sees it: lines in, commands through the history, boards out.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Abilities, Bests, Bus, Context, Game, Help, History, Key, KeyControls, Next, PageView,
    Position, Problem, Problems, Scene, Setup, Size,
};

use super::adviser::Adviser;
use super::attempt::Attempt;
use super::ending::{Ended, Left};
use super::events::{Listed, Redone, Restarted, SeedTold, Undone};
use super::help_used::HelpUsed;
use super::moves::{Move, Turn};
use super::phase::Phase;
use super::puzzle::{Best, Number};
use super::quest::Quest;
use super::score::{self, ParTold, Score, Standing};
use super::shelf::{OFFER, Shelf, Wish};
use super::view::{self, Screen};
use super::{help, keys, line, list, skim, solver, start};

const SOLVED: &str = "You have cleared this puzzle, and 'history' lists your moves.";
const WAYS_ON: &str =
    "'next' goes on, 'undo' or 'restart' tries again, and 'puzzles' lists them all.";

#[derive(Serialize, Deserialize)]
pub(super) struct KnightGame {
    pub quest: Quest,
    /// Whether he ended the game with `X`.
    retired: bool,
    marks: HelpUsed,
    advice: Adviser,
    history: History<dyn Move, Quest>,
    /// Only a game of puzzles has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shelf: Option<Shelf>,
}

impl KnightGame {
    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        start::read(setup, cx).map(|(quest, shelf)| Self::new(quest, shelf))
    }

    fn new(quest: Quest, shelf: Option<Shelf>) -> Self {
        Self {
            quest,
            retired: false,
            marks: HelpUsed::default(),
            advice: Adviser::default(),
            history: History::default(),
            shelf,
        }
    }

    fn phase(&self) -> Phase<'_> {
        Phase::of(self.shelf.as_ref(), self.has_ended())
    }

    /// Whether the campaign, or the present puzzle, has ended.
    fn has_ended(&self) -> bool {
        self.retired || self.quest.is_won()
    }

    fn grant(&mut self, wish: Wish, cx: &mut Context<'_>) -> Result<(), Problem> {
        match (wish, &mut self.shelf) {
            (_, None) => {}
            (Wish::List(marked), Some(shelf)) => (shelf.is_choosing, shelf.marked) = (true, marked),
            (Wish::Open(number), _) => self.open_puzzle(number, cx)?,
        }
        self.show(cx);
        Ok(())
    }

    /// Puts the present puzzle aside, and opens puzzle `number` as it was left.
    fn open_puzzle(&mut self, number: Number, cx: &mut Context<'_>) -> Result<(), Problem> {
        if self.retired {
            self.undo_level(&mut Bus::new())?;
        }
        let present = Attempt {
            marks: self.marks,
            commands: self.history.commands().map(ToString::to_string).collect(),
            undone: self.history.undone_commands().map(ToString::to_string).collect(),
        };
        if let Some(shelf) = self.shelf.as_mut().filter(|shelf| shelf.puzzle != number) {
            let attempt = shelf.turn_to(number, present);
            *self = Self::new(start::puzzle(number, cx)?, self.shelf.take());
            self.take_up(&attempt)?;
        }
        if let Some(shelf) = &mut self.shelf {
            (shelf.is_choosing, shelf.shows_solution) = (false, self.quest.is_won());
            shelf.announce(&self.quest, cx.bus());
        }
        Ok(())
    }

    /// Plays `attempt` again, unseen.
    fn take_up(&mut self, attempt: &Attempt) -> Result<(), Problem> {
        let unseen = &mut Bus::new();
        self.marks = attempt.marks;
        for line in attempt.lines(&self.quest.arsenal)? {
            self.execute(line.moves, unseen)?;
        }
        while self.history.commands().len() > attempt.commands.len() {
            self.history.undo(&mut self.quest, unseen)?;
        }
        Ok(())
    }

    /// Whether a cleared puzzle has been opened again, and still shows how it was cleared.
    fn shows_solution(&self) -> bool {
        self.shelf.as_ref().is_some_and(|shelf| shelf.shows_solution && !shelf.is_choosing)
    }

    /// Makes sure that the knight can move. On a puzzle that shows its solution, this begins a new
    /// attempt.
    fn prepare_to_move(&mut self) -> Result<(), Problem> {
        if self.shows_solution() {
            self.undo_level(&mut Bus::new())?;
        }
        self.phase().require_playing()
    }

    fn play_moves(&mut self, text: &str, cx: &mut Context<'_>) -> Result<Next, Problem> {
        if !self.shows_solution() {
            self.phase().require_playing()?;
        }
        let arsenal = &self.quest.arsenal;
        let line = line::parse(text, arsenal)
            .map_err(|problem| Problem::new(format!("{problem}\n{}", line::reminder(arsenal))))?;
        self.prepare_to_move()?;
        let has_moves = !line.moves.is_empty();
        let ran_to_its_end = self.execute(line.moves, cx.bus())?;
        if has_moves {
            self.show(cx);
        }
        self.retired = line.exits && ran_to_its_end;
        Ok(if self.has_ended() { self.end(cx) } else { Next::Ready })
    }

    fn end(&mut self, cx: &mut Context<'_>) -> Next {
        let (won, spent, marks) = (self.quest.is_won(), self.quest.spent.game, self.marks);
        cx.emit(|| Ended { won, spent, marks, standing: self.standing() });
        let Some(shelf) = self.shelf.as_mut().filter(|_| won) else { return Next::Over };
        shelf.finish(Best { cost: spent, helped: marks.had_advice() }, cx.bus());
        Next::Ready
    }

    /// Executes `moves` until one is blocked or clears the level. Says whether none did.
    fn execute(&mut self, moves: Vec<Box<dyn Move>>, bus: &mut Bus) -> Result<bool, Problem> {
        let level = self.quest.field.board.size();
        for command in moves {
            let blocked = command.blocked(&self.quest);
            match (self.history.execute(command, &mut self.quest, bus), blocked) {
                (Ok(()), None) if !self.quest.has_cleared(level) => {}
                // It has cleared the level, or is a group that has told of its block.
                (Ok(()), _) => return Ok(false),
                // The history has taken the whole walk back, and he only turns.
                (Err(_), Some(blocked)) => {
                    let turn = Box::new(Turn { way: blocked.facing });
                    self.history.execute(turn, &mut self.quest, bus)?;
                    bus.emit(|| blocked);
                    return Ok(false);
                }
                (Err(problem), None) => return Err(problem),
            }
        }
        Ok(true)
    }

    fn standing(&self) -> Option<Standing> {
        Standing::of(&score::stints(&self.quest, &self.history).ok()?, &self.quest)
    }

    /// Undoes every command of this level, so that `redo` can still bring them back. Returns how
    /// many there were.
    fn undo_level(&mut self, bus: &mut Bus) -> Result<usize, Problem> {
        let stints = score::stints(&self.quest, &self.history)?;
        let commands = stints.last().map_or(0, |present| present.commands);
        for _ in 0..commands {
            self.history.undo(&mut self.quest, bus)?;
        }
        self.retired = false;
        self.hide_solution();
        Ok(commands)
    }

    fn hide_solution(&mut self) {
        if let Some(shelf) = &mut self.shelf {
            shelf.shows_solution = false;
        }
    }

    fn restart(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        // Trying an ended puzzle again does not count as help.
        let is_new_attempt = self.shelf.is_some() && self.has_ended();
        match &mut self.shelf {
            Some(shelf) if is_new_attempt => shelf.is_choosing = false,
            _ => self.phase().require_playing()?,
        }
        let commands = self.undo_level(cx.bus())?;
        self.marks.undo |= commands > 0 && !is_new_attempt;
        cx.emit(|| Restarted { commands });
        self.show(cx);
        Ok(())
    }
}

#[typetag::serde(name = "knight.game")]
impl Game for KnightGame {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        let lower = line.to_lowercase();
        if let Some(wish) = Wish::read(&lower, self.shelf.as_ref())? {
            return Ok(self.grant(wish, cx).map(|()| Next::Ready)?);
        }
        match lower.as_str() {
            "hint" => {
                self.prepare_to_move()?;
                self.marks.hint = true;
                self.advice.hint(&self.quest, cx.bus());
            }
            "solve" => {
                self.prepare_to_move()?;
                self.marks.solve = true;
                self.advice.solve(&self.quest, cx.bus());
            }
            "restart" => self.restart(cx)?,
            "par" => cx.emit(|| ParTold::of(&self.quest)),
            "seed" => cx.emit(|| SeedTold { seed: self.quest.levels.seed() }),
            "score" => {
                let stints = score::stints(&self.quest, &self.history)?;
                cx.emit(|| Score::of(&stints, &self.quest));
            }
            "history" => {
                cx.emit(|| Listed {
                    commands: self.history.commands().map(ToString::to_string).collect(),
                });
            }
            "replay" => self.history.replay(&self.quest, |command, quest| {
                cx.show(|_| view::board(quest).line(format_args!("(after {command})")));
            })?,
            _ => return Ok(self.play_moves(line, cx)?),
        }
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        let screen = Screen::of(&self.quest, self.shelf.as_ref());
        match self.phase() {
            Phase::Choosing(shelf) => list::table(shelf),
            Phase::Playing => {
                let blow = self.advice.hinted_blow(&self.quest.field.board);
                blow.and_then(|blow| screen.hinting(blow)).unwrap_or_else(|| screen.plain())
            }
            Phase::PuzzleEnded | Phase::GameEnded => screen.ended(self.standing()),
        }
    }

    fn line_for(&self, at: Position) -> Option<String> {
        let field = &self.quest.field;
        let can_go = matches!(self.phase(), Phase::Playing) && field.board.size().contains(at);
        can_go.then(|| solver::approach(field, at))?
    }

    fn show(&self, cx: &mut Context<'_>) {
        cx.show(|_| match self.phase() {
            Phase::Choosing(shelf) => list::table(shelf),
            _ => view::board(&self.quest),
        });
    }

    fn help(&self) -> Help {
        help::help(&self.quest, self.shelf.is_some())
    }

    fn status(&self) -> String {
        skim::status(&self.quest, self.retired, self.shelf.as_ref())
    }

    fn offer(&self) -> Option<&'static str> {
        self.shelf.is_some().then_some(OFFER)
    }

    fn prompt(&self) -> String {
        match self.phase() {
            Phase::Choosing(_) => "Which puzzle?".into(),
            Phase::Playing => "Make your move:".into(),
            Phase::PuzzleEnded if self.shows_solution() => format!("{SOLVED}\n{WAYS_ON}\nknight>"),
            Phase::PuzzleEnded => format!("{WAYS_ON}\nknight>"),
            Phase::GameEnded => "knight>".into(),
        }
    }

    fn enter(&self, cx: &mut Context<'_>) {
        let greeting = if let Phase::GameEnded = self.phase() {
            "This game has ended. 'menu' leads to a new one.".into()
        } else {
            let screen = "'watch' goes on in full screen, with a large board and previews.";
            format!("{}\n{screen}", line::reminder(&self.quest.arsenal))
        };
        cx.show(|_| Scene::new().line(&greeting));
        self.show(cx);
    }

    fn quit(&self, cx: &mut Context<'_>) {
        // A puzzle that has ended has told its total already.
        if let Phase::Playing | Phase::GameEnded = self.phase() {
            cx.emit(|| Left { spent: self.quest.spent.game, marks: self.marks });
        }
    }

    /// The puzzles never end, since there is always another to open.
    fn is_over(&self) -> bool {
        self.shelf.is_none() && self.has_ended()
    }

    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        // A game is won for good, but a puzzle's last moves may be thought over.
        match self.phase() {
            Phase::PuzzleEnded if self.quest.is_won() => {}
            phase => phase.require_playing()?,
        }
        let command = self.history.undo(&mut self.quest, cx.bus())?;
        cx.emit(|| Undone { command: command.to_string() });
        self.marks.undo = true;
        self.hide_solution();
        self.show(cx);
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.phase().require_playing()?;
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

    fn bests(&mut self) -> Option<&mut Bests> {
        self.shelf.as_mut().map(|shelf| &mut shelf.bests)
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { keyboard: Some(self), page_view: Some(self), ..Abilities::default() }
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.quest.arsenal = start::arsenal(self.shelf.is_some(), cx);
        self.quest.check().map_err(|problem| problem.at("quest"))?;
        self.history.unwind(&self.quest).map_err(|problem| problem.at("history"))?;
        self.shelf.iter_mut().try_for_each(|shelf| shelf.resume(&self.quest))?;
        Ok(())
    }
}

impl KeyControls for KnightGame {
    fn keys(&self) -> Vec<Key> {
        keys::of(&self.quest, self.phase(), self.shelf.is_some())
    }

    fn preview(&self, typed: &str, _: Size) -> Option<Scene> {
        self.phase().require_playing().ok()?;
        let line = line::parse(typed, &self.quest.arsenal).ok()?;
        Some(Screen::of(&self.quest, self.shelf.as_ref()).previewing(typed, &line))
    }
}

impl PageView for KnightGame {
    fn page_scene(&self, room: Size) -> Scene {
        match self.phase() {
            Phase::Choosing(shelf) => list::choices(shelf),
            _ => self.scene(room),
        }
    }
}
