//! Runs a Tiltyard session in a browser's worker, for the web page. It works with any game.
//!
//! The page sends JSON messages, which `protocol` defines and `engine` answers. `host` provides
//! what a session needs from its surroundings, such as a clock and storage.

mod engine;
mod host;
mod protocol;
#[cfg(target_family = "wasm")]
mod worker;

use std::cell::Cell;
use std::time::Duration;

use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::trace::EmbeddedSource;
use tiltyard_patterns::{Plugin, Problems, Seed};

use crate::engine::Engine;
use crate::host::Platform;
#[cfg(target_family = "wasm")]
pub use crate::worker::run;

/// An engine that runs without a browser, for tests and the fuzzer.
pub struct HeadlessEngine(Engine);

impl HeadlessEngine {
    /// Creates an engine with these plugins. The stepper shows the `embedded` source code.
    pub fn new(
        plugins: &[&dyn Plugin],
        embedded: &'static [&'static EmbeddedSource],
    ) -> Result<Self, Problems> {
        let platform = Platform {
            now: fake_clock,
            seed: || Seed::new(7),
            date: || "today".into(),
            embedded,
            plugin_sources: || "[]".into(),
        };
        Ok(Self(Engine::new(build_registry(plugins)?, platform)))
    }

    /// Handles a JSON message from the page, and returns the JSON response.
    pub fn answer(&mut self, message: &str) -> String {
        self.0.answer(message)
    }
}

/// Advances each time it is read, so that work is split into the same slices on every machine.
fn fake_clock() -> Duration {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    READINGS.set(READINGS.get() + 1);
    Duration::from_micros(20 * READINGS.get())
}
