//! The engine with no browser around it, for tests and the fuzzer.

use std::cell::Cell;
use std::time::Duration;

use serde_json::json;
use tiltyard_patterns::plugin::Registry;

use super::engine::Engine;
use super::platform::Platform;
use crate::Seed;

/// It answers the page's messages.
pub struct BareEngine(Engine);

impl BareEngine {
    pub(crate) fn new(registry: Registry) -> Self {
        let platform = Platform { now, seed: || Seed::new(7), date: || "today".into(), sources };
        Self(Engine::new(registry, platform))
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

fn sources() -> String {
    let (path, text) = ("src/games/ants/perks.rs", include_str!("../games/ants/perks.rs"));
    json!([{ "path": path, "text": text }]).to_string()
}
