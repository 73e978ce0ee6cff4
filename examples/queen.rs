//! Adds a queen for the trails rules. She marches only after she is attacked, or after cycle 400.

use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::{App, Builtins, Plugin, Registrar};

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Vengeful {
    was_wronged: bool,
}

#[typetag::serde(name = "grudge.vengeful")]
impl Temperament for Vengeful {
    fn name(&self) -> &'static str {
        "vengeful"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        self.was_wronged |= report.is_alarmed() || report.cycle() > 400;
        let rival = report.nearest();
        let is_ready = self.was_wronged && report.guards() > 2 * rival.guards() + 12;
        Orders::breed(2, if self.was_wronged { 4 } else { 1 }).march_if(is_ready, rival).leaving(3)
    }
}

pub(crate) struct Grudge;

impl Plugin for Grudge {
    fn name(&self) -> &'static str {
        "grudge"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("strikes back", || Box::<Vengeful>::default()));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Grudge).run()
}
