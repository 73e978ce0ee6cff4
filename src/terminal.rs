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
