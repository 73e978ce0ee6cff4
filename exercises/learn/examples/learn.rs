//! `cargo learn`.

fn main() -> std::process::ExitCode {
    tiltyard_learn::cli::run(tiltyard_learn::student::run)
}
