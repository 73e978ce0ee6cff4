//! An event's way to its observers, as the x-ray shows it.

use std::any::type_name;

use crate::support::topic::{Level, Topic};
use crate::trace::Call;

/// One observer that was on the bus when an event came.
pub(super) struct Listener {
    pub name: &'static str,
    pub kind: &'static str,
    pub wants: bool,
    pub failure: Option<String>,
}

/// The call of `emit` on a bus of type `B`, whose subject is an `S`.
pub(super) fn emit<B, S>(topic: Topic, listeners: &[Listener]) -> Call {
    let names = listeners.iter().map(|listener| listener.name).collect::<Vec<_>>().join(", ");
    let mut call = Call::new(type_name::<B>(), "emit").arg("event", topic.name());
    call = call.state("observers", format_args!("[{names}]"));
    let (mut round, mut takers) =
        (Call::new(type_name::<S>(), "notify").arg("event", topic.name()), 0);
    for Listener { kind, failure, .. } in listeners.iter().filter(|listener| listener.wants) {
        let notify = Call::new(kind, "Observer::notify").arg("event", topic.name());
        round = round.made(match failure {
            Some(error) => notify.returns(format_args!("Err: {error}")).remark("so it is detached"),
            None => notify.returns("Ok"),
        });
        takers += 1;
    }
    if takers > 0 {
        call = call.made(round);
    }
    let fate = match takers {
        0 => "never built, since no observer wants it".into(),
        _ => format!("built once, and wanted by {takers} of {}", listeners.len()),
    };
    let more = if comes_in_floods(topic, takers > 0) { "; repeats are not shown" } else { "" };
    call.remark(format_args!("{fate}{more}"))
}

/// Whether so many may come that only the first of each line or cycle is shown.
pub(super) fn comes_in_floods(topic: Topic, is_wanted: bool) -> bool {
    !is_wanted || topic.level() == Level::Trace
}
