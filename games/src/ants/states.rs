//! State: under the trails rules an ant is always doing one thing, and each thing is a type.

mod forager;
mod state;
mod surroundings;
mod warrior;

pub(super) use forager::Foraging;
pub(super) use state::{State, StateEnum};
pub(super) use surroundings::Surroundings;
pub(super) use warrior::{Duty, is_at_home};
