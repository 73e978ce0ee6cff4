//! Implements [`Game`] for the farm. This is the interface that the session uses.

use std::collections::BTreeSet;

use derive_more::Display;
use serde::Deserialize;
use tiltyard_patterns::{
    Abilities, Context, Count, Cycles, DuelOdds, FigureTable, Game, Help, Inspector, Next, Outcome,
    PageView, Position, Problem, Problems, Scene, Size, Summary, Table, WinRate, text,
};

use super::combat::duel;
use super::events::Cycle;
use super::model::{Fall, Farm, Settings};
use super::rules::run_cycle;
use super::setup::validate;
use super::view::{self, close_up, tables};

const WORDS: [&str; 3] = ["run", "inspect", "duel"];

#[typetag::serde(name = "ants.farm")]
impl Game for Farm {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        let (word, rest) = text::first_word(line);
        match (word.to_lowercase().as_str(), rest) {
            ("1", "") => self.show(cx),
            ("2" | "run", "") => {
                return Ok(Next::Ask("How many cycles (a number, or all)?".into()));
            }
            ("2" | "run", cycles) => return Ok(Next::Run(cycles.parse::<Cycles>()?)),
            ("3" | "inspect", "") => return Ok(Next::Ask("Which ant (its number)?".into())),
            ("3" | "inspect", id) => {
                let (_, scene) = close_up::describe(self, id)?;
                cx.show(|_| scene.clone());
            }
            ("4" | "duel", "") => {
                return Ok(Next::Ask(
                    "Which two stacks of perks (as in fury,blade vs blade,fury)?".into(),
                ));
            }
            ("4" | "duel", stacks) => {
                let odds = duel::simulate_line(stacks, self.seed, cx)?;
                Cycle::new(self.cycle, cx).emit(|| odds);
            }
            _ => {
                let (line, guess) = (text::quoted(line), text::did_you_mean(word, WORDS));
                return Err(Problem::new(format!("{line} is not a command{guess}")).into());
            }
        }
        Ok(Next::Ready)
    }

    fn scene(&self, room: Size) -> Scene {
        view::state(self, room)
    }

    fn help(&self) -> Help {
        Help::new()
            .entry("1", "display the state")
            .entry("2 N, run N", "run N cycles")
            .entry("run all", "run until one hill or none is left")
            .entry("3 ID, inspect ID", "show one ant and its layers")
            .entry("inspect hill N", "show one hill")
            .entry("4 A vs B, duel A vs B", "the odds of two stacks of perks, outermost first")
            .terminal_notes(
                Scene::new()
                    .line("Ctrl-C stops a run after a cycle.")
                    .line("In the full screen, '33f 4w → 2' is 33 foragers and 4 warriors, marching on")
                    .line("hill 2, and † is a fallen hill. The arrows select an ant or a hill, n selects")
                    .line("hills and then the best warriors, and p pauses a run when a hill falls."),
            )
            .words(WORDS.into_iter().chain(["all"]))
    }

    fn status(&self) -> String {
        status_line(self.cycle, self.standing.len())
    }

    fn variant(&self) -> Option<&'static str> {
        self.settings.rules.variant()
    }

    fn prompt(&self) -> String {
        "1) Display state   2) Run n cycles   3) Inspect an ant   4) Duelling ground\n\
         Also: run all, show every N, watch, xray on, save, load, help, menu, quit\nants>"
            .into()
    }

    fn enter(&self, cx: &mut Context<'_>) {
        cx.show(|_| {
            let hint = "'watch' shows it in full screen.";
            Scene::new().line(format_args!("The ant farm is at {}. {hint}", self.status()))
        });
    }

    fn is_over(&self) -> bool {
        self.has_ended()
    }

    fn step(&mut self, cx: &mut Context<'_>) {
        run_cycle(self.rule_set(), self, cx);
    }

    fn summarise(&self, cx: &mut Context<'_>) {
        Cycle::new(self.cycle, cx).emit(|| tables::Summary::of(self));
    }

    fn outcome(&self) -> Outcome {
        let winner = self.winner().map(|hill| hill.temperament.name());
        let named = self.hills.iter().filter(|_| self.were_queens_named);
        let queens: Vec<_> = named.map(|hill| hill.temperament.name()).collect();
        let scent = self.settings.rules.scent().map(|strength| strength.0.to_string());
        let mut outcome = Outcome::new()
            .setting("size", self.meadow.size)
            .setting("hills", self.hills.len())
            .setting("max-ants", self.settings.max_ants)
            .setting("food", self.settings.food)
            .setting("kill-odds", self.settings.kill_odds.get())
            .setting("raid-odds", self.settings.raid_odds.get())
            .trailing_setting("rules", self.settings.rules.name())
            .trailing_setting("scent", scent.unwrap_or_default())
            .trailing_setting("queens", queens.join("+"))
            .winner(self.winner().map(|hill| hill.id.to_string()).as_deref())
            .caption("temperament", "Hills that won")
            .decided_at_end("temperament")
            .caption("perk", "Duels only, of a warrior with one perk against a plain one");
        // The queens of the ladder are not registered, so they are listed only if they play.
        let mut names: BTreeSet<_> = self.temperaments.iter().map(String::as_str).collect();
        names.extend(self.hills.iter().map(|hill| hill.temperament.name()));
        for name in names {
            let hills = self.hills.iter().filter(|hill| hill.temperament.name() == name).count();
            outcome =
                outcome.tally("temperament", name, (winner == Some(name)).into(), hills as u64);
        }
        for (name, score) in &self.perks {
            outcome = outcome.tally("perk", name, score.won.get(), score.tried.get());
        }
        outcome
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            inspector: Some(self),
            figures: Some(self),
            page_view: Some(self),
            duel_odds: Some(self),
            ..Abilities::default()
        }
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        validate::resume(self, cx)
    }
}

impl Inspector for Farm {
    fn targets(&self) -> Box<dyn Iterator<Item = (Position, String)> + '_> {
        Box::new(close_up::targets(self))
    }

    fn details(&self, name: &str) -> Option<(Position, Scene)> {
        close_up::describe(self, name).ok()
    }
}

impl FigureTable for Farm {
    fn figures(&self) -> Table {
        tables::figures(self)
    }
}

impl PageView for Farm {
    fn page_scene(&self, room: Size) -> Scene {
        view::page_state(self, room)
    }
}

impl DuelOdds for Farm {
    fn odds(&self, stacks: [&[&str]; 2], cx: &mut Context<'_>) -> Result<WinRate, Problem> {
        Ok(duel::simulate(stacks, self.seed, cx)?.win_rate())
    }
}

fn status_line(cycle: Count, standing: usize) -> String {
    format!("cycle {cycle}, {} left", text::counted(standing, "hill"))
}

/// The few fields of a saved farm that are needed to list it, without loading all of it.
#[derive(Display, Deserialize)]
#[display("{}", status_line(*cycle, hills.iter().filter(|hill| hill.fall.is_none()).count()))]
pub(crate) struct SavedStatus {
    cycle: Count,
    #[serde(rename = "rules")]
    settings: Settings,
    hills: Vec<SavedHillStatus>,
}

impl Summary for SavedStatus {
    fn variant(&self) -> Option<&'static str> {
        self.settings.rules.variant()
    }
}

#[derive(Deserialize)]
struct SavedHillStatus {
    fall: Option<Fall>,
}
