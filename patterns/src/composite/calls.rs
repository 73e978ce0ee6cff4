//! A group's calls on its parts, as the x-ray shows them.

use std::any::type_name;
use std::ops::ControlFlow;

use crate::command::Command;
use crate::support::Problem;
use crate::trace::{Call, Reply, unparameterised};

/// A group of type `G` plays `part`.
pub(super) fn play<G, C: Command<S> + ?Sized, S>(part: &C) -> Call {
    let call = Call::new(unparameterised(part.concrete_type()), "Component::play");
    call.by(unparameterised(type_name::<G>())).state("self", part)
}

pub(super) fn played(flow: &Result<ControlFlow<()>, Problem>) -> Reply {
    match flow {
        Ok(ControlFlow::Continue(())) => Reply::of("Continue"),
        Ok(ControlFlow::Break(())) => Reply::of("Break").remark("the group plays no more"),
        Err(problem) => Reply::of(format_args!("Err: {problem}")),
    }
}
