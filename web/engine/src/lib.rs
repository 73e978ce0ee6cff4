//! The page's host: the same session, in a browser's worker. It names no game.
//!
//! The page sends JSON, and gets JSON back. `web/page/protocol.d.ts` has the same types.

mod bare;
mod catalogue;
mod chart;
mod course;
mod editions;
mod engine;
mod files;
mod ink;
mod land;
mod observers;
mod picture;
mod platform;
mod protocol;
mod queries;
mod trace;
mod view;
mod work;
#[cfg(target_family = "wasm")]
mod worker;

pub use bare::BareEngine;
#[cfg(target_family = "wasm")]
pub use worker::run;
