//! Starts the real program and times it.

use std::path::Path;
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::seconds;

pub fn tiltyard(args: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command.args(args.split(' ')).current_dir(folder).env_remove("RUST_LOG").stdout(Stdio::null());
    command
}

/// Runs a process and returns its time in seconds. Raises `megabytes` to its peak memory.
pub fn measure(mut command: Command, megabytes: &mut u64) -> f64 {
    seconds(|| {
        let ended = command.spawn().unwrap().wait4().unwrap();
        assert!(ended.status.success());
        *megabytes = (ended.rusage.maxrss / 1_000_000).max(*megabytes);
    })
}
