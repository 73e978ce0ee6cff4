//! The stingy knight: he clears ever larger boards of enemies, and counts every coin.
//!
//! A plugin can add an [`Attack`].

mod adviser;
mod attack;
mod attempt;
mod board;
mod board_file;
mod coins;
mod collection;
mod ending;
mod events;
mod game;
mod generator;
mod help;
mod help_used;
mod keys;
mod line;
mod list;
mod moves;
mod notation;
mod phase;
mod picture;
pub(crate) mod plugin;
mod puzzle;
mod quest;
mod score;
mod shelf;
mod sketch;
mod skim;
mod solver;
mod start;
mod tokens;
mod view;

pub use attack::Attack;
pub use coins::Coins;

const GAME: &str = "knight";

#[cfg(test)]
mod tests;
