//! The `tiltyard` program: the app with the built-in plugins.

use std::process::ExitCode;

use tiltyard::{App, Builtins};

fn main() -> ExitCode {
    App::new().plugin(Builtins).run()
}
