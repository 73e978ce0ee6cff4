//! The terminal host, which runs a session from a command line. It knows no particular game.
//!
//! Each module uses only the modules below it in this table.
//!
//! | Module | Responsibility |
//! |---|---|
//! | `program` | runs one command line, and owns the main loop |
//! | `experiments` | `--runs`: many games, with statistics and CSV files |
//! | `tui` | the full screen and the stepper |
//! | `display` | the observers that write text, JSON, CSV and the log |
//! | `console` | the standard streams, the keyboard and the pager |
//! | `signals` | Ctrl-C, Ctrl-Z and hang-ups, and restoring the terminal after them |
//! | `files` | saves, input files and output files |
//! | `cli` | parses the command line |

mod cli;
mod console;
mod display;
mod experiments;
mod files;
mod program;
mod signals;
#[cfg(feature = "tui")]
mod tui;

pub use cli::reserve_names;
pub use console::Console;
pub use console::logging::install_logger;
pub use files::source_files::files_around;
pub use program::{CapturedRun, run, run_scripted};

/// Replaces the `tui` module in a build without that feature. It closes every screen at once.
#[cfg(not(feature = "tui"))]
#[expect(clippy::unused_self, reason = "the methods match those of the real `Tui`")]
mod tui {
    use tiltyard_session::xray::Calls;
    use tiltyard_session::{Input, ScreenState, Session};

    use super::Console;

    pub struct Tui;

    impl Tui {
        pub fn new(_has_color: bool) -> Self {
            Self
        }

        pub fn is_open(&self) -> bool {
            false
        }

        pub fn play(&mut self, _: ScreenState, session: &mut Session<'_>, _: &mut Console) {
            session.handle_input(Input::Leave);
        }

        pub fn replay(&mut self, session: &mut Session<'_>, _: &mut Console) {
            session.handle_input(Input::Tick);
        }

        pub fn step_through(&mut self, _: &Calls, session: &mut Session<'_>, _: &Console) {
            session.handle_input(Input::Leave);
        }
    }
}
