//! The modes, one to a file.

mod asking;
mod dialogue;
mod explaining;
mod feeding;
mod menu;
mod prompt;
mod retelling;
mod retracing;
mod rewinding;
mod running;
mod stepping;
mod watching;

pub(super) use asking::Asking;
pub(super) use explaining::Explaining;
pub(super) use feeding::Feeding;
pub(super) use menu::Menu;
pub(super) use prompt::Prompt;
pub(super) use retelling::Retelling;
pub(super) use retracing::Retracing;
pub(super) use rewinding::Rewinding;
pub(super) use running::Running;
pub(super) use stepping::Stepping;
pub(super) use watching::Watching;
