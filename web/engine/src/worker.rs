//! The WebAssembly entry point, and the bindings to the worker's script, `web/worker/worker.js`.

use std::time::Duration;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::EmbeddedSource;
use tiltyard_patterns::{Problems, Seed};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::Engine;
use crate::host::Platform;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn milliseconds() -> f64;
    fn random() -> u32;
    fn date() -> String;
    /// Returns the plugins' source files, as JSON.
    fn sources() -> String;
    fn serve(server: Server);
    fn fail(cause: &str);
}

#[wasm_bindgen]
struct Server(Engine);

#[wasm_bindgen]
impl Server {
    pub fn answer(&mut self, message: &str) -> String {
        self.0.answer(message)
    }
}

/// Creates an engine and passes it to the worker's script, which keeps it until the worker ends.
pub fn run(registry: Result<Registry, Problems>, embedded: &'static [&'static EmbeddedSource]) {
    // A panic ends the module. The page then starts a new one from its latest checkpoint.
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    let now = || Duration::try_from_secs_f64(milliseconds() / 1000.0).unwrap_or_default();
    let seed = || Seed::new(random().into());
    let platform = Platform { now, seed, date, embedded, plugin_sources: sources };
    match registry {
        Ok(registry) => serve(Server(Engine::new(registry, platform))),
        Err(conflicts) => fail(&conflicts.to_string()),
    }
}
