//! Adds an attack for the knight: a whirl, which strikes all four neighbouring cells.
//!
//! Undo, previews and the solver work with it automatically.

use tiltyard::knight::{Attack, Coins};
use tiltyard::{App, Builtins, Plugin, Registrar};

pub(crate) struct Whirl;

impl Plugin for Whirl {
    fn name(&self) -> &'static str {
        "whirl"
    }

    fn register(&self, registrar: &mut Registrar) {
        let whirl = Attack::new("whirl", 'W', Coins::new(90)).pushes(0);
        registrar.add(whirl.strikes(1, 0).strikes(-1, 0).strikes(0, 1).strikes(0, -1));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Whirl).run()
}
