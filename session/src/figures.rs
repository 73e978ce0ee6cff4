//! A stepped game's figures in one cycle, as `--series` writes them.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::support::scene::cells_of;
use tiltyard_patterns::{Event, Game, Level, Scene, Seed, Size, Table, Tint, Topic};

#[derive(Serialize)]
pub struct Figures<'a> {
    #[serde(skip)]
    pub game: &'a dyn Game,
    /// Of a loaded game only the game itself knows it.
    pub seed: Option<Seed>,
    /// Counted from the game's start or load.
    pub cycle: u64,
}

impl Figures<'_> {
    /// The game's own table, after a column each for the seed and the cycle if it has none.
    pub fn table(&self) -> Table {
        let own = self.game.figures();
        let (heading, rows) = cells_of(&own);
        let seed = self.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let first = [("seed", seed), ("cycle", self.cycle.to_string())].into_iter();
        let (names, values): (Vec<_>, Vec<_>) =
            first.filter(|(name, _)| heading.iter().all(|own| own != name)).unzip();
        let mut table = Table::new(names.into_iter().chain(heading.iter().map(String::as_str)));
        rows.for_each(|row| table.row(Tint::Plain, values.iter().chain(row)));
        table
    }
}

impl Event for Figures<'_> {
    const TOPIC: Topic = Topic::new("shell::figures", Level::Trace);

    fn scene(&self, _: Size) -> Option<Scene> {
        Some(Scene::new().table(self.table()))
    }
}

impl Display for Figures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cycle's figures")
    }
}
