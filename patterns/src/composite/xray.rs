//! Reports a group's calls on its parts to the x-ray.

use std::any::type_name;
use std::ops::ControlFlow;

use super::{Component, Group};
use crate::observer::{Bus, Tracing};
use crate::support::Problem;
use crate::trace::{Call, CallEnd, Pattern, strip_generics};

impl<C: Component<S> + ?Sized, S> Group<C, S> {
    /// Runs `body`, and traces it as a call of `play` on `part`.
    #[track_caller]
    pub(super) fn traced(
        part: &C,
        bus: &mut Bus,
        body: impl FnOnce(&mut Bus) -> Result<ControlFlow<()>, Problem>,
    ) -> Result<ControlFlow<()>, Problem> {
        let call = bus.enter(Pattern::Composite, || {
            let call = Call::new(strip_generics(part.concrete_type()), "Component::play");
            call.by(strip_generics(type_name::<Self>())).state("self", part)
        });
        let result = body(bus);
        bus.leave(call, || match &result {
            Ok(ControlFlow::Continue(())) => CallEnd::of("Continue"),
            Ok(ControlFlow::Break(())) => CallEnd::of("Break").remark("the group stops here"),
            Err(problem) => CallEnd::of(format_args!("Err: {problem}")),
        });
        result
    }
}
