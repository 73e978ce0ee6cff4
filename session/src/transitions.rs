//! The session's calls on its modes, as the x-ray shows them.

use tiltyard_patterns::trace::{Reply, TypeName};
use tiltyard_patterns::{Call, text};

use super::mode::{Errand, Mode, Place, Transition};
use super::protocol::Input;

/// By its path, since the session uses this file.
const SESSION: &str = concat!(env!("CARGO_CRATE_NAME"), "::machine::Session");

pub(super) fn take_line(mode: &dyn Mode) -> impl Fn(&str) -> Call + use<> {
    let kind = mode.concrete_type();
    move |line| take(kind, &format!("the line {}", text::quoted(line)))
}

/// What a mode was given, if it was no line, and this led somewhere.
pub(super) fn cause(input: &Input<'_>) -> &'static str {
    match input {
        Input::Tick => "the last of its ticks",
        Input::File(_) => "the end of the file",
        Input::Rewind(_) => "the key for rewind",
        Input::Interrupt => "Ctrl-C",
        Input::Line(_) | Input::Leave | Input::Quit => "the key for leaving",
    }
}

pub(super) fn taken(mode: &dyn Mode, cause: &str, transition: &Transition) -> Call {
    let (name, meaning) = described(transition);
    take(mode.concrete_type(), cause).returns(name).remark(meaning)
}

pub(super) fn enter(mode: &dyn Mode) -> impl Fn(&str) -> Call + use<> {
    let kind = mode.concrete_type();
    move |_| Call::new(kind, "Mode::enter").by(SESSION)
}

pub(super) fn follow(transition: &Transition) -> impl Fn(&str) -> Call + use<> {
    let (name, _) = described(transition);
    move |_| Call::new(SESSION, "follow").by(SESSION).arg("transition", name)
}

pub(super) fn followed(before: &'static str, after: &'static str) -> impl Fn() -> Reply {
    move || Reply::default().remark(format_args!("the mode was {before}, and is now {after}"))
}

/// The name of the present one of `modes`.
pub(super) fn present(modes: &[Box<dyn Mode>]) -> &'static str {
    modes.last().map_or("none", |mode| TypeName(mode.as_ref().concrete_type()).base())
}

fn take(kind: &'static str, input: &str) -> Call {
    Call::new(kind, "Mode::take").by(SESSION).arg("input", input)
}

pub(super) fn reply(transition: &Transition) -> impl Fn() -> Reply + use<> {
    let (name, meaning) = described(transition);
    move || Reply::of(name).remark(meaning)
}

/// A transition as the code names it, and what it asks for.
pub(super) fn described(transition: &Transition) -> (&'static str, &'static str) {
    match transition {
        Transition::Stay => ("Stay", "it asks for no other mode"),
        Transition::Goto(Place::Menu) => ("Goto(Menu)", "leave for the main menu"),
        Transition::Goto(Place::Game) => ("Goto(Game)", "leave for the game's prompt or screen"),
        Transition::Goto(Place::Prompt) => ("Goto(Prompt)", "leave for the game's prompt"),
        Transition::Goto(Place::Screen) => ("Goto(Screen)", "leave for the full screen"),
        Transition::Call(Errand::Start(_)) => ("Call(Start)", "let another mode start a game"),
        Transition::Call(Errand::Run(_)) => ("Call(Run)", "let another mode run cycles"),
        Transition::Call(Errand::Feed(_)) => ("Call(Feed)", "let another mode read a file"),
        Transition::Call(Errand::Check(..)) => ("Call(Check)", "let another mode check an output"),
        Transition::Call(Errand::Rewind(_)) => ("Call(Rewind)", "let another mode rewind"),
        Transition::Call(Errand::Retrace(_)) => ("Call(Retrace)", "let another mode find calls"),
        Transition::Call(Errand::Explain(_)) => ("Call(Explain)", "let another mode explain"),
        Transition::Call(Errand::Retell(_)) => ("Call(Retell)", "let another mode follow a link"),
        Transition::Call(Errand::Step(_)) => ("Call(Step)", "let another mode show calls"),
        Transition::HandOver(_) => ("HandOver", "let another mode finish its work"),
        Transition::Return => ("Return", "back to the mode that called it"),
        Transition::GameOver => ("GameOver", "the game has ended"),
        Transition::Quit => ("Quit", "the player leaves"),
        Transition::End => ("End", "nothing is left to do"),
    }
}
