//! The app: a list of plugins, and the way to run them.

use std::process::ExitCode;

use tiltyard_patterns::plugin::{Registry, freeze};

use crate::shell::{self, Console};
use crate::{Bus, Plugin, Problems};

/// A program made of plugins. Their order does not matter.
///
/// ```no_run
/// use tiltyard::{App, Builtins};
///
/// fn main() -> std::process::ExitCode {
///     App::new().plugin(Builtins).run()
/// }
/// ```
#[derive(Default)]
pub struct App {
    plugins: Vec<Box<dyn Plugin>>,
}

impl App {
    /// An app with no plugins, and so no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a plugin.
    #[must_use]
    pub fn plugin(mut self, plugin: impl Plugin + 'static) -> Self {
        self.plugins.push(Box::new(plugin));
        self
    }

    /// Runs the process's command line, and gives the exit status.
    pub fn run(self) -> ExitCode {
        shell::run(
            self.registry().as_ref(),
            std::env::args_os().skip(1),
            Console::system(),
            Bus::new(),
        )
        .into()
    }

    pub(crate) fn registry(&self) -> Result<Registry, Problems> {
        let own: &dyn Plugin = &shell::Reserved;
        freeze(&[own].into_iter().chain(self.plugins.iter().map(Box::as_ref)).collect::<Vec<_>>())
    }
}
