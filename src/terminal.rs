//! One host of the session: the command line, the console, files, the full screen and experiments.
//! It names no game.

mod background;
#[cfg(feature = "tui")]
mod canvas;
mod cli;
mod console;
mod decoding;
mod demo;
mod disk;
mod display;
mod draft;
mod driver;
mod feeder;
#[cfg(feature = "tui")]
mod full_screen;
mod identity;
mod job;
mod lab;
mod launch;
mod lines;
mod lock;
mod logging;
mod outputs;
mod pager;
mod program;
mod progress;
mod prompt;
mod save_file;
#[cfg(feature = "tui")]
mod screen;
mod signals;
mod sink;
mod source_files;
mod spreadsheet;
#[cfg(feature = "tui")]
mod stepper;
mod system;
mod watchdog;

pub use console::Console;
pub use logging::install_logger;
pub use program::{run, run_scripted};
pub use source_files::files_around;
pub use system::Output;

use crate::{Claim, Registrar};

/// Keeps the terminal's own commands and flags from every plugin.
pub fn reserve(registrar: &mut Registrar) {
    for command in cli::RESERVED {
        registrar.reserve(Claim::name("command", command));
    }
    for flag in cli::own_flags() {
        registrar.reserve(Claim::name("flag", &flag));
    }
}
