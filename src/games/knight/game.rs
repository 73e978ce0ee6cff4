//! The knight's game as the session sees it: lines in, commands through the history, boards out.

use serde::{Deserialize, Serialize};

use super::adviser::Adviser;
use super::attempt::Attempt;
use super::ending::{Ended, Left};
use super::events::{Listed, Redone, Restarted, SeedTold, Undone};
use super::help_used::HelpUsed;
use super::moves::{Move, Turn};
use super::phase::Phase;
use super::puzzle::{Best, Opened};
use super::quest::Quest;
use super::score::{self, ParTold, Score, Standing};
use super::shelf::{OFFER, Shelf, Wish};
use super::view::{self, Screen};
use super::{help, keys, line, list, skim, solver, start};
use crate::unstable::Bests;
use crate::{
    Bus, Context, Game, Help, History, Key, Next, Position, Problem, Problems, Scene, Setup, Size,
};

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
        Phase::of(self.shelf.as_ref(), self.is_over())
    }

    fn grant(&mut self, wish: Wish, cx: &mut Context<'_>) -> Result<(), Problem> {
        let is_over = self.is_over();
        let Some(shelf) = &mut self.shelf else { return Ok(()) };
        match wish {
            Wish::List(marked) => (shelf.is_choosing, shelf.marked) = (true, marked),
            Wish::Open(number) => {
                shelf.is_choosing = false;
                if is_over || number != shelf.puzzle {
                    let standing = self.history.commands().filter(|_| !is_over);
                    let commands = standing.map(ToString::to_string).collect();
                    let attempt = shelf.turn_to(number, Attempt { marks: self.marks, commands });
                    *self = Self::new(start::puzzle(number, cx)?, self.shelf.take());
                    self.take_up(&attempt)?;
                }
                cx.emit(|| Opened::of(number));
                self.quest.announce_level(cx.bus());
            }
        }
        self.show(cx);
        Ok(())
    }

    /// Plays `attempt` again, unseen.
    fn take_up(&mut self, attempt: &Attempt) -> Result<(), Problem> {
        self.marks = attempt.marks;
        for line in attempt.lines(&self.quest.arsenal)? {
            self.execute(line.moves, &mut Bus::new())?;
        }
        Ok(())
    }

    fn play_moves(&mut self, text: &str, cx: &mut Context<'_>) -> Result<Next, Problem> {
        self.phase().require_playing()?;
        let arsenal = &self.quest.arsenal;
        let line = line::parse(text, arsenal)
            .map_err(|problem| Problem::new(format!("{problem}\n{}", line::reminder(arsenal))))?;
        let has_moves = !line.moves.is_empty();
        let ran_to_its_end = self.execute(line.moves, cx.bus())?;
        if has_moves {
            self.show(cx);
        }
        self.retired = line.exits && ran_to_its_end;
        Ok(if self.is_over() { self.end(cx) } else { Next::Ready })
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

    /// Undoes all that was played on this level, so `redo` can still bring it back.
    fn restart(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        if let Some(shelf) = self.shelf.as_ref().filter(|_| self.is_over()) {
            return self.grant(Wish::Open(shelf.puzzle), cx);
        }
        self.phase().require_playing()?;
        let stints = score::stints(&self.quest, &self.history)?;
        let commands = stints.last().map_or(0, |present| present.commands);
        for _ in 0..commands {
            self.history.undo(&mut self.quest, cx.bus())?;
            self.marks.undo = true;
        }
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
                self.phase().require_playing()?;
                self.marks.hint = true;
                self.advice.hint(&self.quest, cx.bus());
            }
            "solve" => {
                self.phase().require_playing()?;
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

    fn page_scene(&self, room: Size) -> Scene {
        match self.phase() {
            Phase::Choosing(shelf) => list::choices(shelf),
            _ => self.scene(room),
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

    fn offer(&self) -> Option<&str> {
        self.shelf.is_some().then_some(OFFER)
    }

    fn prompt(&self) -> String {
        match self.phase() {
            Phase::Choosing(_) => "Which puzzle?".into(),
            Phase::Playing => "Make your move:".into(),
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

    fn is_over(&self) -> bool {
        self.retired || self.quest.is_won()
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
        if self.is_over() {
            self.end(cx);
        }
        Ok(())
    }

    fn keys(&self) -> Vec<Key> {
        keys::of(&self.quest, self.phase(), self.shelf.is_some())
    }

    fn preview(&self, typed: &str, _: Size) -> Option<Scene> {
        self.phase().require_playing().ok()?;
        let line = line::parse(typed, &self.quest.arsenal).ok()?;
        Some(Screen::of(&self.quest, self.shelf.as_ref()).previewing(typed, &line))
    }

    fn bests(&mut self) -> Option<&mut Bests> {
        self.shelf.as_mut().map(|shelf| &mut shelf.bests)
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.quest.arsenal = start::arsenal(self.shelf.is_some(), cx);
        self.quest.check().map_err(|problem| problem.at("quest"))?;
        self.history.unwind(&self.quest).map_err(|problem| problem.at("history"))?;
        self.shelf.iter().try_for_each(|shelf| shelf.check(&self.quest))?;
        Ok(())
    }
}
