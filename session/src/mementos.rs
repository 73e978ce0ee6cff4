//! Snapshots and saves, as the x-ray shows them.

use std::any::type_name;

use tiltyard_patterns::Call;
use tiltyard_patterns::engine::{InPlay, World};
use tiltyard_patterns::memento::{Cycle, Timeline};
use tiltyard_patterns::trace::unparameterised;

use super::act::Act;
use super::slot::Slot;

const CALLER: &str = "Session";

fn timeline(method: &'static str) -> Call {
    Call::new(unparameterised(type_name::<Timeline<InPlay, Act<'_>>>()), method).by(CALLER)
}

fn originator(method: &'static str, game: &InPlay) -> Call {
    Call::new(type_name::<InPlay>(), method).state("game", status(game))
}

/// The timeline has taken its first snapshot of `game`, of that many `bytes`.
pub(super) fn keep(game: &InPlay, bytes: usize) -> Call {
    let snapshot = originator("Originator::snapshot", game)
        .returns(format_args!("a GameSnapshot of {bytes} bytes"))
        .remark("sealed: its one field is private to the game");
    let keep = timeline("keep").arg("originator", game.name).made(snapshot);
    keep.returns("Ok").remark("it stores the snapshot, and can ask only its size")
}

/// The timeline has handed `game` a snapshot from no later than `cycle`.
///
/// Which one depends on the clock, so the x-ray does not say.
pub(super) fn branch(game: &InPlay, cycle: Cycle) -> Call {
    let restore = originator("Originator::restore", game)
        .arg("snapshot", "a GameSnapshot, unopened")
        .returns("a copy of the game as it was then")
        .remark("only the game can read it");
    let branch = timeline("branch").arg("cycle", cycle).made(restore);
    branch
        .returns("that copy")
        .remark("were it older than the cycle asked for, it would play on to that")
}

/// That copy, now `game`, takes the place of the original.
pub(super) fn insert(game: &InPlay) -> Call {
    let call = Call::new(type_name::<World>(), "insert").by(CALLER).arg("game", status(game));
    call.remark("the copy takes the game's place")
}

fn status(game: &InPlay) -> String {
    format!("{}, at {}", game.name, game.game.status())
}

/// A `method` of the keeper of saves, an `S`, has written or read `world` in `slot`.
pub(super) fn file<S>(method: &'static str, slot: &Slot, verb: &str, world: &World) -> Call {
    let call = Call::new(unparameterised(type_name::<S>()), method).by(CALLER);
    call.arg("slot", slot.path.display())
        .returns("Ok")
        .remark(format_args!("{verb} {}", world.status()))
}
