//! The class tournament. `cargo learn tournament` builds and starts it.

fn main() -> std::process::ExitCode {
    tiltyard_learn::cli::run(tiltyard_tournament::run)
}
