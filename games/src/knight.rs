//! The stingy knight: a game about clearing boards of enemies for as few coins as possible.
//!
//! A plugin can add an [`Attack`].

mod board;
mod events;
mod game;
mod moves;
pub(crate) mod plugin;
mod puzzles;
mod quest;
mod score;
mod solver;
mod view;

pub use board::attack::Attack;
pub use board::coins::Coins;

const GAME: &str = "knight";

#[cfg(test)]
mod tests;
