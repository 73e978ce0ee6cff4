//! A trial: one finished run of an experiment.

use tempfile::SpooledTempFile;
use tiltyard_patterns::engine::OutcomeSpec;

pub(super) struct Trial {
    /// Its place in the design.
    pub number: u64,
    pub cycles: u64,
    pub has_ended: bool,
    /// A panic may have left none.
    pub outcome: Option<OutcomeSpec>,
    pub panic: Option<Panic>,
    pub series: Option<Recording>,
}

pub(super) struct Panic {
    /// Who forfeits the game, if the panic was a contender's.
    pub contender: Option<String>,
    /// On one line.
    pub message: String,
}

/// A trial's figures in each cycle, as CSV.
pub(super) struct Recording {
    pub heading: Vec<String>,
    pub rows: SpooledTempFile,
}
