//! Adds a fourth game: Conway's Life, on a pond whose edges wrap around.
//!
//! The menu, saves, undo, `--cycles`, `--runs` and the full screen all work with this game,
//! although Tiltyard has no code that is specific to it.

use std::any::type_name;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tiltyard::derive_more::{self, Display};
use tiltyard::{
    App, Builtins, Bus, Call, Command, Context, Count, Dice, Direction, Game, GameKind, Given,
    Grid, Help, History, Missing, Next, Outcome, Pattern, Percent, Plugin, Position, Problem,
    Problems, Registrar, Reversible, Scene, Setting, Setup, Size, Tint, impl_event, number_in,
    text,
};

const MIN_SIZE: Size = Size::new(3, 3);
const MAX_SIZE: Size = Size::new(200, 200);

#[derive(Clone, Serialize, Deserialize)]
struct Pond {
    size: Size,
    alive: BTreeSet<Position>,
    /// The cells that the current command has flipped. Flipping them again undoes the command.
    #[serde(skip)]
    flipped: Vec<Position>,
}

impl Pond {
    fn flip(&mut self, at: Position) -> Result<(), Problem> {
        if !self.size.contains(at) {
            return Err(Problem::new(format!("{at} is not in the pond")));
        }
        if !self.alive.remove(&at) {
            self.alive.insert(at);
        }
        self.flipped.push(at);
        Ok(())
    }

    /// Returns whether the cell at `at` will be alive in the next generation.
    fn will_be_alive(&self, at: Position) -> bool {
        let wrap = |at, direction| self.size.wrap(at, direction);
        let rows = [wrap(at, Direction::Up), at, wrap(at, Direction::Down)];
        let block = rows.map(|at| [wrap(at, Direction::Left), at, wrap(at, Direction::Right)]);
        // This counts the 3x3 block, which includes the cell itself.
        let alive = block.as_flattened().iter().filter(|at| self.alive.contains(at)).count();
        alive == 3 || (alive == 4 && self.alive.contains(&at))
    }
}

impl Reversible for Pond {
    type Change = Vec<Position>;

    fn begin(&mut self) {
        self.flipped.clear();
    }

    fn commit(&mut self) -> Option<Self::Change> {
        Some(std::mem::take(&mut self.flipped)).filter(|flipped| !flipped.is_empty())
    }

    fn restore(&mut self, flipped: Self::Change) -> Result<(), Problem> {
        flipped.into_iter().try_for_each(|at| self.flip(at))
    }
}

/// A typestate builder: the `build` method exists only after `size` has been called.
struct PondBuilder<S> {
    size: S,
    density: Percent,
}

impl PondBuilder<Missing> {
    fn size(self, size: Size, bus: &mut Bus) -> PondBuilder<Given<Size>> {
        bus.xray_call(Pattern::Builder, || {
            let call = Call::new(type_name::<Self>(), "size").arg("size", size);
            call.returns(Call::short_name(type_name::<PondBuilder<Given<Size>>>()))
        });
        PondBuilder { size: Given::new(size), density: self.density }
    }
}

impl PondBuilder<Given<Size>> {
    fn build(self, dice: &mut Dice) -> Pond {
        let size = self.size.into_inner();
        let alive = size.positions().filter(|_| dice.chance(self.density)).collect();
        Pond { size, alive, flipped: Vec::new() }
    }
}

/// The game's commands. Plugins cannot add more, so this is an enum instead of a trait object.
#[derive(Display, Serialize, Deserialize)]
enum Action {
    #[display("flip {_0}")]
    Flip(Position),
    #[display("generation")]
    Generation,
}

impl Command<Pond> for Action {
    fn execute(&self, pond: &mut Pond, _: &mut Bus) -> Result<(), Problem> {
        let changes = |at: &Position| pond.will_be_alive(*at) != pond.alive.contains(at);
        let cells = match self {
            Self::Flip(at) => vec![*at],
            Self::Generation => pond.size.positions().filter(changes).collect(),
        };
        cells.into_iter().try_for_each(|at| pond.flip(at))
    }
}

#[derive(Display, Serialize)]
#[display("generation {generation}, {alive} alive")]
struct Census {
    generation: Count,
    alive: usize,
}

impl_event!(Census, "life::census", Summary);

#[derive(Serialize, Deserialize)]
struct Life {
    density: Percent,
    generation: Count,
    pond: Pond,
    history: History<Action, Pond>,
}

fn parse_size(word: &str) -> Result<Size, Problem> {
    Size::parse_in(word, MIN_SIZE, MAX_SIZE)
}

impl Life {
    fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let size = problems.keep(setup.get("size", Size::new(16, 16), parse_size));
        let density = problems.keep(setup.get("density", Percent::new(30), str::parse));
        let (Some(size), Some(density)) = (size, density) else { return Err(problems) };

        cx.show(|_| Scene::new().line(format_args!("Seed: {}", setup.seed())));
        let builder = PondBuilder { size: Missing, density }.size(size, cx.bus());
        let pond = builder.build(&mut Dice::new(setup.seed()));
        Ok(Self { density, generation: Count::default(), pond, history: History::default() })
    }

    fn census(&self) -> Census {
        Census { generation: self.generation, alive: self.pond.alive.len() }
    }
}

#[typetag::serde(name = "life.game")]
impl Game for Life {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        match text::first_word(&line.to_lowercase()) {
            ("run", cycles) => Ok(Next::Run(cycles.parse()?)),
            ("flip", cell) => {
                let ((row, column), size) = (text::first_word(cell), self.pond.size);
                let row = number_in(row, 1..=size.rows())?;
                let at = Position::new(row - 1, number_in(column, 1..=size.columns())? - 1);
                self.history.execute(Box::new(Action::Flip(at)), &mut self.pond, cx.bus())?;
                self.show(cx);
                Ok(Next::Ready)
            }
            (word, _) => Err(Problem::unknown("command", word, ["flip", "run"]).into()),
        }
    }

    fn scene(&self, available: Size) -> Scene {
        let mut grid = Grid::fitted(self.pond.size, available);
        for &at in &self.pond.alive {
            grid.put(at, [' ', 'O'], Tint::Good);
        }
        Scene::new().line(self.census()).grid(grid).gauge(
            "cells",
            'O',
            Tint::Good,
            self.pond.alive.len() as u64,
        )
    }

    fn line_for(&self, at: Position) -> Option<String> {
        Some(format!("flip {} {}", at.row() + 1, at.column() + 1))
    }

    fn help(&self) -> Help {
        Help::new()
            .entry("flip ROW COLUMN", "bring a cell to life, or kill it")
            .entry("undo, redo", "undo or redo a flip")
            .entry("run N", "run N generations; earlier flips can no longer be undone")
    }

    fn status(&self) -> String {
        self.census().to_string()
    }

    fn prompt(&self) -> String {
        "life (flip ROW COLUMN, run N, help)>".into()
    }

    fn is_over(&self) -> bool {
        self.pond.alive.is_empty()
    }

    fn step(&mut self, cx: &mut Context<'_>) {
        // This cannot fail, because a generation flips only cells that are in the pond.
        _ = self.history.execute_for_good(&Action::Generation, &mut self.pond, cx.bus());
        self.generation += 1;
    }

    fn summarise(&self, cx: &mut Context<'_>) {
        cx.emit(|| self.census());
    }

    fn outcome(&self) -> Outcome {
        Outcome::new().setting("size", self.pond.size).setting("density", self.density.get())
    }

    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.history.undo(&mut self.pond, cx.bus())?;
        self.show(cx);
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.history.redo(&mut self.pond, cx.bus())?;
        self.show(cx);
        Ok(())
    }

    fn resume(&mut self, _: &mut Context<'_>) -> Result<(), Problems> {
        let Pond { size, alive, .. } = &self.pond;
        let mut problems = Problems::new();
        problems.keep(parse_size(&size.to_string()).map_err(|problem| problem.at("pond.size")));
        problems.require(
            alive.iter().all(|&at| size.contains(at)),
            "pond.alive",
            "not in the pond",
        );
        problems.keep(self.history.unwind(&self.pond).map_err(|problem| problem.at("history")));
        problems.finish()
    }
}

pub(crate) struct Conway;

impl Plugin for Conway {
    fn name(&self) -> &'static str {
        "conway"
    }

    fn register(&self, registrar: &mut Registrar) {
        let size = Setting::value("size", "RxC", "Pond size, from 3x3 to 200x200").default("16x16");
        let density = Setting::value("density", "PERCENT", "Cells alive at first").default("30");
        let life =
            GameKind::new("life", "Life: cells live and die by their neighbours", Life::start);
        registrar.add(life.stepped().setting(size).setting(density));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Conway).run()
}
