//! The calls of an adapter of type `A`, as the x-ray shows them.

use std::any::type_name;

use tiltyard_patterns::trace::Reply;
use tiltyard_patterns::{Call, Next, Problems, text};

use crate::chain::Verdict;
use crate::desk::Desk;
use crate::transitions::described;

pub(super) fn play<A>(line: &str, desk: &Desk<'_>) -> impl Fn(&str) -> Call + use<A> {
    let game = desk.world.active().map_or("", |active| active.kind.state_name.0);
    let (adapter, line) = (type_name::<A>(), text::quoted(line));
    move |_| Call::new(game, "Game::play").by(adapter).arg("line", &line)
}

pub(super) fn played(answer: &Result<Next, Problems>) -> impl Fn() -> Reply + use<> {
    let answer = name_of(answer);
    move || Reply::of(answer).remark("in the game's terms")
}

pub(super) fn translate<A>(answer: &Result<Next, Problems>) -> impl Fn(&str) -> Call + use<A> {
    let (adapter, answer) = (type_name::<A>(), name_of(answer));
    move |_| Call::new(adapter, "translate").by(adapter).arg("answer", answer)
}

pub(super) fn translated(verdict: &Verdict) -> impl Fn() -> Reply + use<> {
    let taken = match verdict {
        Verdict::Taken(transition) => Some(described(transition).0),
        _ => None,
    };
    move || {
        let verdict = taken.map_or("Refused".into(), |transition| format!("Taken({transition})"));
        Reply::of(verdict).remark("in the chain's terms")
    }
}

fn name_of(answer: &Result<Next, Problems>) -> &'static str {
    match answer {
        Ok(Next::Ask(_)) => "Ask",
        Ok(Next::Run(_)) => "Run",
        Ok(Next::Feed(_)) => "Feed",
        Ok(Next::Over) => "Over",
        Ok(_) => "Ready",
        Err(_) => "Err",
    }
}
