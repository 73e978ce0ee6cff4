//! The knight's game as the session sees it: lines in, commands through the history, boards out.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::board::{Board, LARGEST};
use super::ending::{Ended, Left, Marks};
use super::events::{
    Hint, Listed, Redone, Restarted, SeedTold, Solution, Started, Undone, Unsolved,
};
use super::generator::{Difficulty, SMALLEST};
use super::moves::{Move, Turn};
use super::quest::{Levels, Quest};
use super::score::{self, ParTold, Score, Standing};
use super::solver::{self, Blow};
use super::view::{self, Screen};
use super::{board_file, help, keys, line, skim};
use crate::{Context, Game, Help, History, Key, Next, Problem, Problems, Scene, Setup, Size, Tint};

#[derive(Serialize, Deserialize)]
pub(super) struct KnightGame {
    pub quest: Quest,
    /// Whether he ended the game with `X`.
    retired: bool,
    marks: Marks,
    /// The latest plan, kept so that a later hint is never worse than an earlier promise.
    advice: Vec<Blow>,
    history: History<dyn Move, Quest>,
    /// The board for which a hint was last given. The hint shows for as long as that stands.
    #[serde(skip)]
    hinted: Option<Board>,
}

impl KnightGame {
    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let size = problems
            .keep(setup.get("size", SMALLEST, |word| Size::parse_in(word, SMALLEST, LARGEST)));
        let difficulty = problems.keep(setup.get("difficulty", Difficulty::Easy, str::parse));
        let (Some(size), Some(difficulty)) = (size, difficulty) else { return Err(problems) };

        let levels = if let Some((file, content)) = setup.file("board") {
            Levels::Given(Box::new(board_file::parse(file, content)?))
        } else {
            cx.emit(|| Started { seed: setup.seed(), difficulty });
            Levels::Generated { seed: setup.seed(), difficulty }
        };
        let quest = Quest::new(levels, size, arsenal(cx));
        quest.announce_level(cx.bus());
        Ok(Self {
            quest,
            retired: false,
            marks: Marks::default(),
            advice: Vec::new(),
            history: History::default(),
            hinted: None,
        })
    }

    fn refuse_when_over(&self) -> Result<(), Problem> {
        if self.is_over() {
            return Err(Problem::new("this game has ended; start another from the menu"));
        }
        Ok(())
    }

    fn play_moves(&mut self, text: &str, cx: &mut Context<'_>) -> Result<Next, Problem> {
        self.refuse_when_over()?;
        let arsenal = &self.quest.arsenal;
        let line = line::parse(text, arsenal)
            .map_err(|problem| Problem::new(format!("{problem}\n{}", line::reminder(arsenal))))?;
        let has_moves = !line.moves.is_empty();
        let ran_to_its_end = self.execute(line.moves, cx)?;
        if has_moves {
            self.show(cx);
        }
        self.retired = line.exits && ran_to_its_end;
        if !self.is_over() {
            return Ok(Next::Ready);
        }
        cx.emit(|| Ended {
            won: self.quest.is_won(),
            spent: self.quest.spent.game,
            marks: self.marks,
            standing: self.standing(),
        });
        Ok(Next::Over)
    }

    /// Executes `moves` until one is blocked or clears the level. Says whether none did.
    fn execute(
        &mut self,
        moves: Vec<Box<dyn Move>>,
        cx: &mut Context<'_>,
    ) -> Result<bool, Problem> {
        let level = self.quest.field.board.size();
        for command in moves {
            let blocked = command.blocked(&self.quest);
            if let Err(problem) = self.history.execute(command, &mut self.quest, cx.bus()) {
                let blocked = blocked.ok_or(problem)?;
                let turn = Box::new(Turn { way: blocked.facing });
                self.history.execute(turn, &mut self.quest, cx.bus())?;
                cx.emit(|| blocked);
                return Ok(false);
            }
            // A group that is blocked has told of it, and what it did until then stands.
            if blocked.is_some() || self.quest.has_cleared(level) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn standing(&self) -> Option<Standing> {
        Standing::of(&score::stints(&self.quest, &self.history).ok()?, &self.quest)
    }

    /// Undoes all that was played on this level, so `redo` can still bring it back.
    fn restart(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.refuse_when_over()?;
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

    /// Answers `solve`, or `hint` if only the `first_blow` is wanted.
    fn advise(&mut self, first_blow: bool, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.refuse_when_over()?;
        *if first_blow { &mut self.marks.hint } else { &mut self.marks.solve } = true;
        self.hinted = first_blow.then(|| self.quest.field.board.clone());
        let answer = solver::solve(&self.quest.field, &self.quest.arsenal, &self.advice);
        let Some(plan) = answer.best else {
            self.hinted = None;
            cx.emit(|| Unsolved { proved: answer.is_proved });
            return Ok(());
        };
        if first_blow {
            cx.emit(|| Hint { commands: plan.legs.first().cloned().unwrap_or_default() });
        } else {
            cx.emit(|| Solution {
                commands: plan.legs.join(" "),
                cost: plan.cost,
                proved: answer.is_proved,
            });
        }
        self.advice = plan.blows;
        Ok(())
    }
}

fn arsenal(cx: &Context<'_>) -> Vec<Attack> {
    let mut arsenal: Vec<_> = cx.catalogue::<Attack>().iter().cloned().collect();
    arsenal.sort_by_key(Attack::cost);
    arsenal
}

#[typetag::serde(name = "knight.game")]
impl Game for KnightGame {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        match line.to_lowercase().as_str() {
            "hint" => self.advise(true, cx)?,
            "solve" => self.advise(false, cx)?,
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
        let screen = Screen::of(&self.quest);
        if self.is_over() {
            let end = if self.quest.is_won() { "Victory!" } else { "The game has ended." };
            let standing = self.standing().map(|it| format!(" {it}")).unwrap_or_default();
            return screen.plain().tinted_line(format_args!("{end}{standing}"), Tint::Good);
        }
        let is_hinted = self.hinted.as_ref() == Some(&self.quest.field.board);
        let hint = self.advice.first().filter(|_| is_hinted);
        hint.and_then(|&blow| screen.hinting(blow)).unwrap_or_else(|| screen.plain())
    }

    fn show(&self, cx: &mut Context<'_>) {
        cx.show(|_| view::board(&self.quest));
    }

    fn help(&self) -> Help {
        help::help(&self.quest.arsenal)
    }

    fn status(&self) -> String {
        skim::status(&self.quest, self.retired)
    }

    fn prompt(&self) -> String {
        if self.is_over() { "knight>" } else { "Make your move:" }.into()
    }

    fn enter(&self, cx: &mut Context<'_>) {
        let ended = || "This game has ended. 'menu' leads to a new one.".into();
        let greeting = if self.is_over() { ended() } else { line::reminder(&self.quest.arsenal) };
        cx.show(|_| Scene::new().line(&greeting));
        self.show(cx);
    }

    fn quit(&self, cx: &mut Context<'_>) {
        cx.emit(|| Left { spent: self.quest.spent.game, marks: self.marks });
    }

    fn is_over(&self) -> bool {
        self.retired || self.quest.is_won()
    }

    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.refuse_when_over()?;
        let command = self.history.undo(&mut self.quest, cx.bus())?;
        cx.emit(|| Undone { command: command.to_string() });
        self.marks.undo = true;
        self.show(cx);
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.refuse_when_over()?;
        if let Some(command) = self.history.next_redo() {
            cx.emit(|| Redone { command: command.to_string() });
        }
        self.history.redo(&mut self.quest, cx.bus())?;
        self.show(cx);
        Ok(())
    }

    fn keys(&self) -> Vec<Key> {
        if self.is_over() { vec![keys::word(('=', "score"))] } else { keys::in_play(&self.quest) }
    }

    fn preview(&self, typed: &str, _: Size) -> Option<Scene> {
        let line = line::parse(typed, &self.quest.arsenal).ok().filter(|_| !self.is_over())?;
        Some(Screen::of(&self.quest).previewing(typed, &line))
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.quest.arsenal = arsenal(cx);
        self.quest.check().map_err(|problem| problem.at("quest"))?;
        self.history.unwind(&self.quest).map_err(|problem| problem.at("history"))?;
        Ok(())
    }
}
