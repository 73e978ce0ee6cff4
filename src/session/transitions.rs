//! The modes and the transitions between them, as the x-ray shows them.

use tiltyard_patterns::trace::{Reply, TypeName};

use super::desk::Desk;
use super::journal::heading_of;
use super::mode::{Errand, Mode, Transition};
use super::protocol::Input;
use crate::{Call, Pattern, text};

/// By its path, since the session uses this file.
const SESSION: &str = concat!(env!("CARGO_CRATE_NAME"), "::session::machine::Session");

/// Gives `mode` a line, under the x-ray.
pub(super) fn take_line(mode: &mut dyn Mode, line: &str, desk: &mut Desk<'_>) -> Transition {
    if let Some(journal) = &mut desk.voice.journal {
        journal.turn_page(heading_of(line));
    }
    let input = format!("the line {}", text::quoted(line));
    let call = desk.voice.enter(Pattern::State, || take(mode, &input));
    let transition = mode.take(Input::Line(line), desk);
    desk.voice.leave(call, || Reply::of(name(&transition)));
    if let Some(patterns) = desk.voice.next_xray.take() {
        _ = desk.voice.switch(|showing| showing.xray = patterns);
    }
    transition
}

/// Ticks and a file's lines come in floods, so the x-ray shows only one that leads somewhere.
#[inline]
pub(super) fn take_other(mode: &mut dyn Mode, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
    if let (Input::Rewind(_), Some(journal)) = (&input, &mut desk.voice.journal) {
        journal.turn_page("The key for rewind".into());
    }
    let cause = describe(&input);
    let transition = mode.take(input, desk);
    if !matches!(transition, Transition::Stay) {
        let call = || take(mode, cause).returns(name(&transition));
        desk.voice.trace(Pattern::State, call);
    }
    transition
}

fn take(mode: &dyn Mode, input: &str) -> Call {
    Call::new(mode.xray_type(), "Mode::take").by(SESSION).arg("input", input)
}

fn describe(input: &Input<'_>) -> &'static str {
    match input {
        Input::Line(_) => "a line",
        Input::Tick => "a tick",
        Input::File(_) => "the end of the file",
        Input::Rewind(_) => "the key for rewind",
        Input::Interrupt => "Ctrl-C",
        Input::Leave => "the key for leaving",
        Input::Quit => "the end of input",
    }
}

pub(super) fn enter(mode: &dyn Mode) -> Call {
    Call::new(mode.xray_type(), "Mode::enter").by(SESSION)
}

pub(super) fn follow(transition: &str, before: &str) -> Call {
    Call::new(SESSION, "follow").by(SESSION).arg("transition", transition).state("mode", before)
}

pub(super) fn followed(before: &str, after: &str) -> Reply {
    let reply = Reply::default().state("mode", after);
    if before == after { reply } else { reply.remark(format_args!("from {before} to {after}")) }
}

/// The present one of `modes`.
pub(super) fn present(modes: &[Box<dyn Mode>]) -> &'static str {
    modes.last().map_or("none", |mode| TypeName(mode.xray_type()).base())
}

pub(super) fn name(transition: &Transition) -> String {
    match transition {
        Transition::Goto(place) => return format!("Goto({place:?})"),
        Transition::Stay => "Stay",
        Transition::Call(Errand::Start(_)) => "Call(Start)",
        Transition::Call(Errand::Run(_)) => "Call(Run)",
        Transition::Call(Errand::Feed(_)) => "Call(Feed)",
        Transition::Call(Errand::Rewind(_)) => "Call(Rewind)",
        Transition::Call(Errand::Retrace(_)) => "Call(Retrace)",
        Transition::Call(Errand::Step(_)) => "Call(Step)",
        Transition::Return => "Return",
        Transition::GameOver => "GameOver",
        Transition::Quit => "Quit",
        Transition::End => "End",
    }
    .into()
}
