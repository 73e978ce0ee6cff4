//! What the exercises' checks are written with, and the `main` that runs one.

mod fault;
mod games;
mod judge;
mod spies;
mod war;

pub use fault::{Check, Fault, ensure, same};
pub use games::{Blow, blow, on_board, play, sandbox};
pub use judge::{JUDGE, PASSED, judge, judge_or_play, verdict};
pub use spies::{Lacking, Log, can_build};
pub use war::war;
