//! The engine with no browser around it, for tests and the fuzzer.

use std::cell::Cell;
use std::time::Duration;

use tiltyard_patterns::engine::assemble;
use tiltyard_patterns::trace::EmbeddedSource;
use tiltyard_patterns::{Plugin, Problems};

use super::engine::Engine;
use super::platform::Platform;
use tiltyard_patterns::Seed;

/// It answers the page's messages.
pub struct BareEngine(Engine);

impl BareEngine {
    /// Creates an engine with these plugins. The stepper shows the `embedded` source code.
    ///
    /// # Errors
    /// If the plugins conflict.
    pub fn new(
        plugins: &[&dyn Plugin],
        embedded: &'static [&'static EmbeddedSource],
    ) -> Result<Self, Problems> {
        let platform = Platform {
            now,
            seed: || Seed::new(7),
            date: || "today".into(),
            embedded,
            sources: || "[]".into(),
        };
        Ok(Self(Engine::new(assemble(plugins)?, platform)))
    }

    /// Takes a message from the page, and gives the answer.
    pub fn answer(&mut self, message: &str) -> String {
        self.0.answer(message)
    }
}

/// It moves on whenever it is read, so that work is sliced alike on every machine.
fn now() -> Duration {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    READINGS.set(READINGS.get() + 1);
    Duration::from_micros(20 * READINGS.get())
}
