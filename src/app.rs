//! The app: a list of plugins, and the way to run them.

use tiltyard_patterns::engine::assemble;
use tiltyard_patterns::plugin::Registry;

#[cfg(not(target_family = "wasm"))]
use crate::terminal;
use crate::{Plugin, Problems, Registrar};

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

    // ANCHOR: run
    /// Runs the process's command line, and gives the exit status. Built by `cargo web`, it is the
    /// engine of a page instead.
    #[cfg(not(target_family = "wasm"))]
    pub fn run(self) -> std::process::ExitCode {
        let args: Vec<_> = std::env::args_os().skip(1).collect();
        terminal::install_logger(&args, || self.game_names());
        let console = terminal::Console::system();
        terminal::run(self.registry().as_ref(), args, console, crate::Bus::new()).into()
    }
    // ANCHOR_END: run

    /// Serves the page that `cargo web` has put this program into.
    #[cfg(target_family = "wasm")]
    pub fn run(self) -> std::process::ExitCode {
        tiltyard_web_engine::run(self.registry(), &crate::builtins::SOURCES);
        std::process::ExitCode::SUCCESS
    }

    /// The logger needs these before it is installed. The plugins then register a second time, so
    /// that what they log while registering is not lost.
    #[cfg(not(target_family = "wasm"))]
    fn game_names(&self) -> Vec<&'static str> {
        let registry = self.registry().unwrap_or_default();
        tiltyard_patterns::engine::GameKind::all(&registry).map(|kind| kind.name).collect()
    }

    pub(crate) fn registry(&self) -> Result<Registry, Problems> {
        let own: &dyn Plugin = &Reserved;
        assemble(&[own].into_iter().chain(self.plugins.iter().map(Box::as_ref)).collect::<Vec<_>>())
    }
}

/// Keeps the first release's own words, commands and flags from every plugin. Later ones yield.
struct Reserved;

impl Plugin for Reserved {
    fn name(&self) -> &'static str {
        "tiltyard"
    }

    fn register(&self, registrar: &mut Registrar) {
        tiltyard_session::reserve_names(registrar);
        #[cfg(not(target_family = "wasm"))]
        terminal::reserve(registrar);
    }
}
