//! The grader. `cargo learn` builds and starts it for the commands that need the sandbox.

fn main() -> std::process::ExitCode {
    tiltyard_learn::cli::run(tiltyard_grader::run)
}
