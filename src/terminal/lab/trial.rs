//! A trial: one finished run of an experiment.

use tiltyard_patterns::engine::{OutcomeSpec, Run};

use crate::Seed;

pub(super) struct Trial {
    pub seed: Seed,
    pub variant: usize,
    pub run: Run,
    pub has_ended: bool,
    pub outcome: OutcomeSpec,
}
