//! The framework under Tiltyard. It knows no game and no terminal.
//!
//! Each pattern has a module: [`plugin`], [`observer`], [`command`], [`factory`], [`builder`],
//! [`decorator`] and [`memento`]. The others hold what all games share.
//!
//! Plugins depend on the `tiltyard` crate, which re-exports the stable part of this one. What it
//! does not re-export is there for its shell and may change in any release.

pub mod builder;
pub mod command;
pub mod decorator;
pub mod factory;
pub mod memento;
pub mod observer;
pub mod plugin;

pub mod dice;
pub mod game;
pub mod geometry;
pub mod number;
pub mod scene;
pub mod text;
pub mod world;
pub mod xray;

#[cfg(test)]
mod fixtures;
