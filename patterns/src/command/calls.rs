//! A history's calls, as the x-ray shows them.

use std::any::type_name;
use std::fmt::Display;

use serde::Serialize;

use crate::observer::{Bus, Tracing};
use crate::support::Problem;
use crate::trace::{Call, Entered, Pattern, Reply, fields_of, unparameterised};

pub(super) const UNDO: &str = "undo: the recorded values are put back";
pub(super) const ROLLBACK: &str = "rollback: the command failed halfway, so its changes are undone";

/// How many commands are shown from the top of a stack.
const SHOWN: usize = 4;

pub(super) fn history<H>(method: &'static str, done: String, undone: String) -> Call {
    Call::new(unparameterised(type_name::<H>()), method).state("done", done).state("undone", undone)
}

/// The commands of a stack, with its top last.
pub(super) fn stack(
    commands: impl DoubleEndedIterator<Item = impl Display> + ExactSizeIterator,
) -> String {
    let below = commands.len().saturating_sub(SHOWN);
    let top = commands.rev().take(SHOWN).map(|command| command.to_string());
    let mut shown: Vec<_> = top.chain((below > 0).then(|| format!("{below} more"))).collect();
    shown.reverse();
    format!("[{}]", shown.join(", "))
}

/// Shows that an `S` has begun to record, and that a command is about to `execute`.
#[inline]
#[track_caller]
pub(super) fn begun<S>(execute: impl FnOnce() -> Call, bus: &mut Bus) -> Entered {
    if !bus.is_xrayed(Pattern::Command) {
        return Entered(false);
    }
    let begin = || {
        Call::new(type_name::<S>(), "Reversible::begin").remark("it starts to record what changes")
    };
    bus.xray_call(Pattern::Command, begin);
    bus.enter(Pattern::Command, execute)
}

/// Shows what came of that `call`, and the `change` that the `S` recorded.
#[inline]
#[track_caller]
pub(super) fn committed<S>(
    call: Entered,
    result: &Result<(), Problem>,
    change: Option<&impl Serialize>,
    bus: &mut Bus,
) {
    if let Entered(true) = call {
        bus.leave(call, move || outcome(result));
        bus.xray_call(Pattern::Command, move || commit::<S>(change));
    }
}

pub(super) fn execute(kind: &'static str, command: impl Display) -> Call {
    Call::new(unparameterised(kind), "Command::execute").state("self", command)
}

fn commit<S>(change: Option<&impl Serialize>) -> Call {
    let call = Call::new(type_name::<S>(), "Reversible::commit");
    match change {
        Some(change) => {
            call.returns(fields_of(change)).remark("it stops recording, and gives the old values")
        }
        None => call.returns("None").remark("nothing has changed"),
    }
}

pub(super) fn restore<S>(change: &impl Serialize) -> Call {
    Call::new(type_name::<S>(), "Reversible::restore").arg("change", fields_of(change))
}

pub(super) fn outcome(result: &Result<(), Problem>) -> Reply {
    match result {
        Ok(()) => Reply::of("Ok"),
        Err(problem) => Reply::of(format_args!("Err: {problem}")),
    }
}
