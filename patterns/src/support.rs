//! What the patterns and the games are written with. It holds no pattern, and imports none.

pub mod dice;
pub mod geometry;
pub mod number;
pub mod problem;
pub mod scene;
pub mod text;
pub mod topic;

pub use problem::{Problem, Problems};
