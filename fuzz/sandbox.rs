//! What the fuzz targets share: the whole program, in a sandbox that is made once.

use std::path::PathBuf;

use tiltyard::testing::{Played, Sandbox};
use tiltyard::{App, Builtins};

thread_local! {
    static SANDBOX: Sandbox = Sandbox::new(App::new().plugin(Builtins)).expect("a temporary folder");
}

/// Runs a command line, and checks that nothing it prints could command a terminal.
pub fn run(args: &str, input: &[u8]) -> Played {
    let played = SANDBOX.with(|sandbox| sandbox.pipe(args, input));
    let is_control = |c: char| c.is_control() && c != '\n';
    assert!(!played.text().contains(is_control) && !played.errors().contains(is_control));
    played
}

/// Writes a file among the saves, and gives its path.
pub fn write(name: &str, content: &[u8]) -> PathBuf {
    let path = SANDBOX.with(|sandbox| sandbox.saves().join(name));
    std::fs::write(&path, content).expect("a writable folder");
    path
}

/// Checks that the save called `name` loads.
pub fn assert_loads(name: &str) {
    let loaded = run(&format!("load {name}"), b"");
    assert_eq!(loaded.status(), 0, "{}", loaded.errors());
}
