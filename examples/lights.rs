//! Adds a small game: Lights Out. Pressing a cell switches its light and those of its neighbours.
//! Try `cargo run --example lights -- lights`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tiltyard::derive_more::{self, Display};
use tiltyard::{
    App, Builtins, Bus, Command, Context, Dice, Direction, Game, GameKind, Grid, Help, History,
    Next, Plugin, Position, Problem, Problems, Registrar, Scene, Setup, Size, Tint, Undoable,
    impl_event, number_in, text,
};

const SIZE: Size = Size::new(5, 5);

// ANCHOR: cell
/// A position on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(try_from = "Position")]
struct Cell(Position);

impl TryFrom<Position> for Cell {
    type Error = &'static str;

    fn try_from(at: Position) -> Result<Self, Self::Error> {
        SIZE.contains(at).then_some(Self(at)).ok_or("this cell is outside the board")
    }
}
// ANCHOR_END: cell

// ANCHOR: undo
/// The cells whose lights are on. `Undoable` copies them before each command.
type Lights = Undoable<BTreeSet<Cell>>;

#[derive(Display, Serialize, Deserialize)]
#[display("press {_0}")]
struct Press(Cell);

impl Command<Lights> for Press {
    fn execute(&self, lights: &mut Lights, bus: &mut Bus) -> Result<(), Problem> {
        switch_around(self.0, lights);
        bus.emit(|| Pressed { at: self.0, lit: lights.len() });
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct LightsOut {
    lights: Lights,
    history: History<Press, Lights>,
}
// ANCHOR_END: undo

// ANCHOR: event
#[derive(Display, Serialize)]
#[display("You press {at}. Lights on: {lit}")]
struct Pressed {
    at: Cell,
    lit: usize,
}

impl_event!(Pressed, "lights::pressed", Info);
// ANCHOR_END: event

// ANCHOR: neighbours
fn switch_around(Cell(at): Cell, lights: &mut Lights) {
    // `shift` returns `None` outside the grid, so a corner has only two neighbours.
    let neighbours = Direction::ALL.map(|direction| SIZE.shift(at, direction.delta()));
    for cell in neighbours.into_iter().flatten().chain([at]).map(Cell) {
        if !lights.remove(&cell) {
            lights.insert(cell);
        }
    }
}
// ANCHOR_END: neighbours

impl LightsOut {
    /// Presses random cells of a dark board, so that every puzzle has a solution.
    fn new(setup: Setup<'_>) -> Self {
        let (mut dice, mut lights) = (Dice::new(setup.seed()), Lights::default());
        for _ in 0..5 {
            switch_around(Cell(SIZE.random(&mut dice)), &mut lights);
        }
        Self { lights, history: History::default() }
    }
}

#[typetag::serde(name = "lights.game")]
impl Game for LightsOut {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        let (word, cell) = text::first_word(line);
        if !["press", "p"].contains(&word) {
            return Err(Problem::unknown("command", word, ["press"]).into());
        }
        let (row, column) = text::first_word(cell);
        let row = number_in(row, 1..=SIZE.rows())?;
        let at = Position::new(row - 1, number_in(column, 1..=SIZE.columns())? - 1);
        self.history.execute(Box::new(Press(Cell(at))), &mut self.lights, cx.bus())?;
        self.show(cx);
        Ok(if self.is_over() { Next::Over } else { Next::Ready })
    }

    // ANCHOR: help
    fn help(&self) -> Help {
        Help::new()
            .entry("press ROW COLUMN", "switch a light and its neighbours; 'p' is short for it")
            .entry("undo, redo", "undo or redo a press")
            .words(["press", "p"])
    }
    // ANCHOR_END: help

    // ANCHOR: undo_methods
    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.history.undo(&mut self.lights, cx.bus())?;
        self.show(cx);
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        self.history.redo(&mut self.lights, cx.bus())?;
        self.show(cx);
        Ok(())
    }
    // ANCHOR_END: undo_methods

    fn scene(&self, _: Size) -> Scene {
        let mut grid = Grid::numbered(SIZE);
        for &Cell(at) in self.lights.iter() {
            grid.put(at, [' ', 'O'], Tint::Good);
        }
        Scene::new().grid(grid).line(self.status())
    }

    fn status(&self) -> String {
        format!("{} on", text::counted(self.lights.len(), "light"))
    }

    fn is_over(&self) -> bool {
        self.lights.is_empty()
    }
}

pub(crate) struct LightsPlugin;

impl Plugin for LightsPlugin {
    fn name(&self) -> &'static str {
        "lights"
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Lights Out: switch all the lights off";
        registrar.add(GameKind::new("lights", about, |setup, _| Ok(LightsOut::new(setup))));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(LightsPlugin).run()
}
