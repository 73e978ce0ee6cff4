//! Helpers for the fuzz targets. They run the whole program in a sandbox that is created once.

use std::path::PathBuf;

use tiltyard::testing::{Played, Sandbox};
use tiltyard::{App, Builtins, Plugin};

#[expect(dead_code, reason = "the example's `main` is not used here")]
#[path = "../examples/dialect.rs"]
mod dialect;

thread_local! {
    static SANDBOX: Sandbox = Sandbox::new(app()).expect("a temporary folder");
}

fn app() -> App {
    App::new().plugin(Builtins).plugin(dialect::Nobles)
}

/// The plugins of [`app`], for the page's engine.
pub const PLUGINS: [&dyn Plugin; 2] = [&Builtins, &dialect::Nobles];

/// Runs a command line, and asserts that it prints no terminal control characters.
pub fn run(args: &str, input: &[u8]) -> Played {
    let played = SANDBOX.with(|sandbox| sandbox.pipe(args, input));
    let is_control = |c: char| c.is_control() && c != '\n';
    // Tabs are allowed here, because the dialect prints them.
    assert!(!played.text().contains(|c| is_control(c) && c != '\t'));
    assert!(!played.errors().contains(is_control));
    played
}

/// Writes a file in the saves folder, and returns its path.
pub fn write(name: &str, content: &[u8]) -> PathBuf {
    let path = SANDBOX.with(|sandbox| sandbox.saves().join(name));
    std::fs::write(&path, content).expect("a writable folder");
    path
}

/// Asserts that the save called `name` loads.
pub fn assert_loads(name: &str) {
    let loaded = run(&format!("load {name}"), b"");
    assert_eq!(loaded.status(), 0, "{}", loaded.errors());
}
