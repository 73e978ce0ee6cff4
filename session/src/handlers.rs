//! The links from which each mode makes its chain.
//!
//! A chain has the first release's words, then the game, then the words added since. That
//! order is what lets an older plugin keep a word that the session has since come to use.

mod adapter;
mod added;
mod game;
mod menu;
mod world;

pub(super) use adapter::{Question, TheGame};
pub(super) use added::AddedWords;
pub(super) use game::{GAME_WORDS, GameWords};
pub(super) use menu::{GameNames, MenuWords};
pub(super) use world::WorldWords;
