//! Utilities for the patterns and the games. They contain no pattern, and depend on none.

pub mod dice;
pub mod geometry;
pub mod number;
pub mod problem;
pub mod scene;
pub mod text;
pub mod topic;

pub use problem::{Problem, Problems, choose};
