//! Describes the calls of the Memento pattern, for snapshots and saves, for the x-ray.

use std::any::type_name;
use std::path::Path;

use tiltyard_patterns::Call;
use tiltyard_patterns::engine::{GameInstance, World};
use tiltyard_patterns::memento::{Cycle, Timeline};
use tiltyard_patterns::trace::strip_generics;

use crate::history::Recording;
use crate::saves::Saves;

const CALLER: &str = "Session";

/// Describes a call of the timeline's `method`, which a recording makes in its `calling_method`.
fn timeline(method: &'static str, calling_method: &'static str) -> Call {
    let call = Call::new(strip_generics(type_name::<Timeline<GameInstance, ()>>()), method);
    call.by(CALLER).called_in(type_name::<Recording>(), calling_method)
}

fn originator(method: &'static str, game: &GameInstance) -> Call {
    Call::new(type_name::<GameInstance>(), method).state("game", status(game))
}

/// Describes the timeline taking its first snapshot of `game`, whose size is `bytes`.
pub(crate) fn keep(game: &GameInstance, bytes: usize) -> Call {
    let snapshot = originator("Originator::snapshot", game)
        .returns(format_args!("a GameSnapshot of {bytes} bytes"))
        .remark("its contents are private");
    let keep = timeline("keep", "snapshot_if_due").arg("originator", game.name).made(snapshot);
    keep.returns("Ok").remark("the Timeline stores the snapshot, but cannot read it")
}

/// Describes `game` restoring a copy from a snapshot that is no later than `cycle`. The choice of
/// snapshot depends on the clock, so it is not shown.
pub(crate) fn branch(game: &GameInstance, cycle: Cycle) -> Call {
    let restore = originator("Originator::restore", game)
        .arg("snapshot", "a GameSnapshot")
        .returns("the restored game")
        .remark("a new GameInstance, created from the snapshot");
    let branch = timeline("branch", "branch").arg("cycle", cycle).made(restore);
    branch.returns("the restored game")
}

/// Describes the restored copy, `game`, replacing the original.
pub(crate) fn insert(game: &GameInstance) -> Call {
    let call = Call::new(type_name::<World>(), "insert").by(CALLER).arg("game", status(game));
    call.remark("the restored game replaces the current one")
}

fn status(game: &GameInstance) -> String {
    format!("{}, at {}", game.name, game.game.status())
}

/// Describes a `method` of [`Saves`] that has written or read `world` at `path`.
pub(crate) fn file(method: &'static str, path: &Path, verb: &str, world: &World) -> Call {
    let call = Call::new(strip_generics(type_name::<Saves<'_>>()), method).by(CALLER);
    call.arg("location", path.display())
        .returns("Ok")
        .remark(format_args!("{verb} {}", world.status()))
}
