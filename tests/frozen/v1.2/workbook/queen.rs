//! Your queen for the tournament
//!
//! This file has no check and gets no mark, so change it as much as you like. Do
//! `strategy2` first: it shows how a queen works.
//!
//! docs/learning/queens.md lists everything that a `Report` has and that `Orders` can do.
//!
//! Play it: cargo learn ladder
//! That plays her against five reference queens, and shows you a game that she lost.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

/// Add fields here for anything that she must remember from one cycle to the next.
#[derive(Default, Serialize, Deserialize)]
pub struct Queen;

#[typetag::serde(name = "homework.queen")]
impl Temperament for Queen {
    fn name(&self) -> &'static str {
        "mine"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        Orders::breed(3, 1).march_if(report.guards() >= 14, report.nearest())
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("my tournament entry", || Box::<Queen>::default()));
    }
}
