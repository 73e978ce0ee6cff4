//! The framework under Tiltyard. It knows no game and no host.
//!
//! The patterns come first, one small core each: [`plugin`], [`builder`], [`factory`],
//! [`decorator`], [`command`], [`composite`], [`observer`] and [`memento`]. The [`engine`] puts them
//! together, [`trace`] is what the x-ray shows of them, and [`support`] holds no pattern.
//!
//! Plugins depend on the `tiltyard` crate, which re-exports the stable part of this one. What it
//! does not re-export is there for its session and its hosts, and may change in any release.

pub mod builder;
pub mod command;
pub mod composite;
pub mod decorator;
pub mod factory;
pub mod memento;
pub mod observer;
pub mod plugin;

pub mod engine;
pub mod support;
pub mod trace;

#[cfg(test)]
mod fixtures;
