//! A tiny game and its plugin, for this crate's tests.

use serde::{Deserialize, Serialize};

use crate::engine::{Context, Game, GameKind, Help, Next, build_registry};
use crate::factory::Creator;
use crate::plugin::{Extension, Plugin, Registrar, Registry};
use crate::support::geometry::Size;
use crate::support::number::number_in;
use crate::support::scene::Scene;
use crate::support::{Problem, Problems};

/// A plugin made of a name and a function.
pub struct Named(pub &'static str, pub fn(&mut Registrar));

impl Plugin for Named {
    fn name(&self) -> &'static str {
        self.0
    }

    fn register(&self, registrar: &mut Registrar) {
        (self.1)(registrar);
    }
}

pub struct Bead(pub &'static str);

impl Extension for Bead {
    const POINT: &'static str = "bead";
    const GAME: Option<&'static str> = Some("abacus");

    fn name(&self) -> &str {
        self.0
    }

    fn about(&self) -> &'static str {
        "a bead"
    }
}

impl Creator<usize> for Bead {
    type Product = Vec<&'static str>;

    fn create(&self, beads: usize) -> Self::Product {
        vec![self.0; beads]
    }

    fn describe(string: &Self::Product) -> String {
        string.join("-")
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Abacus {
    total: u32,
}

#[typetag::serde(name = "test.abacus")]
impl Game for Abacus {
    fn play(&mut self, line: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        self.total += number_in(line, 1..=9)?;
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new().line(self.status())
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        format!("total {}", self.total)
    }

    fn resume(&mut self, _: &mut Context<'_>) -> Result<(), Problems> {
        if self.total > 99 { Err(Problem::new("too high").at("total").into()) } else { Ok(()) }
    }
}

pub fn abacus(name: &'static str) -> GameKind {
    GameKind::new(name, "counts", |_, _| Ok(Abacus::default()))
}

pub const COUNTING: Named =
    Named("counting", |r| _ = r.add(abacus("abacus")).add(Bead("red")).add(Bead("blue")));

pub fn registry() -> Registry {
    build_registry(&[&COUNTING]).unwrap()
}
