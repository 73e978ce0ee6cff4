//! Games between students' queens. `cargo learn` links these modules into several programs.
//!
//! | Module | Runs in | Responsibility |
//! |---|---|---|
//! | [`game`] | the tournament, and its page | plays a game between queens that are elsewhere |
//! | [`guest`] | each entry's sandbox | answers the tournament's questions for one queen |
//! | [`replay`] | the tournament's page | plays a recorded game again |
//! | [`ladder`] | a student's own program | plays one queen against the reference queens |

pub mod game;
pub mod guest;
pub mod ladder;
pub mod replay;

use tiltyard_games::ants::{Temperament, TemperamentKind};
use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::{Creator, Extension, Plugin};

/// The only way for a WebAssembly program to reach its host. It sends `message`, copies the host's
/// next message to `buffer`, and returns the length of that.
pub type Exchange = fn(message: &[u8], buffer: &mut [u8]) -> usize;

/// The name of the queen in the starter of `queen.rs`.
const USUAL_NAME: &str = "mine";

/// Creates the queen that a student's `plugin` registers, or returns the reason why it cannot.
fn create_queen(plugin: &dyn Plugin) -> Result<Box<dyn Temperament>, String> {
    let registry = build_registry(&[plugin])
        .map_err(|problems| format!("The plugin does not start: {problems}"))?;
    let kinds: Vec<_> = registry.catalogue::<TemperamentKind>().iter().collect();
    match (&kinds[..], kinds.iter().find(|kind| kind.name() == USUAL_NAME)) {
        ([kind], _) | (_, Some(kind)) => Ok(kind.create(())),
        ([], None) => Err("The plugin registers no queen.".into()),
        (_, None) => Err(format!(
            "The plugin registers {} queens. The one to enter must have the name \"{USUAL_NAME}\".",
            kinds.len()
        )),
    }
}
