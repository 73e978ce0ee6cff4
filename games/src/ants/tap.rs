//! The x-ray of a call through a fighter's layers.
//!
//! A layer has no bus to tell, but each call inward goes through its `Inner`. So that has a tap,
//! which is opened for the length of one call and hears what the layer does.

use std::cell::Cell;
use std::panic::Location;

use tiltyard_patterns::{Bus, Call, Pattern, Percent};

use super::measures::{Pace, Points};

/// One of a fighter's methods, with its argument.
#[derive(Clone, Copy)]
pub(super) enum Ask {
    Strike(Points),
    Suffer(Points),
    Health,
    Pace,
    KillOdds(Percent),
    RaidOdds(Percent),
}

impl Ask {
    fn method(self) -> &'static str {
        match self {
            Self::Strike(_) => "Fighter::strike",
            Self::Suffer(_) => "Fighter::suffer",
            Self::Health => "Fighter::health",
            Self::Pace => "Fighter::pace",
            Self::KillOdds(_) => "Fighter::kill_odds",
            Self::RaidOdds(_) => "Fighter::raid_odds",
        }
    }

    fn arg(self) -> Option<(&'static str, u32)> {
        match self {
            Self::Strike(roll) => Some(("roll", roll.get())),
            Self::Suffer(blow) => Some(("blow", blow.get())),
            Self::KillOdds(plain) | Self::RaidOdds(plain) => Some(("plain", plain.get())),
            Self::Health | Self::Pace => None,
        }
    }
}

/// What one of those methods gives.
pub(super) trait Answer: Copy {
    fn number(self) -> u32;
}

impl Answer for Points {
    fn number(self) -> u32 {
        self.get()
    }
}

impl Answer for Pace {
    fn number(self) -> u32 {
        self.get().into()
    }
}

impl Answer for Percent {
    fn number(self) -> u32 {
        self.get()
    }
}

/// The layer that a call goes to.
pub(super) struct Receiver<'a> {
    pub kind: &'static str,
    /// The tap on its way inward. The core has none.
    pub tap: Option<&'a Tap>,
}

/// Makes a `call` on an outermost layer, and shows it if anyone watches.
#[inline]
#[track_caller]
pub(super) fn xrayed<'a, R: Answer>(
    receiver: impl FnOnce() -> Receiver<'a>,
    ask: Ask,
    bus: &mut Bus,
    call: impl FnOnce() -> R,
) -> R {
    if !bus.is_xrayed(Pattern::Decorator) {
        return call();
    }
    let (result, passage) = listen(&receiver(), ask, call);
    bus.xray_call(Pattern::Decorator, || passage.into_call());
    result
}

/// While it is open, it holds the calls that have gone through it.
#[derive(Default)]
pub(super) struct Tap(Cell<Option<Box<Heard>>>);

/// Each call inward, with the line that made it.
#[derive(Default)]
struct Heard(Vec<(&'static Location<'static>, Passage)>);

impl Tap {
    /// Makes a `call` inward, and hears it if the tap is open.
    #[inline]
    #[track_caller]
    pub fn pass<'a, R: Answer>(
        &self,
        receiver: impl FnOnce() -> Receiver<'a>,
        ask: Ask,
        call: impl FnOnce() -> R,
    ) -> R {
        match self.0.take() {
            None => call(),
            Some(heard) => self.hear(heard, receiver, ask, Location::caller(), call),
        }
    }

    #[cold]
    #[inline(never)]
    fn hear<'a, R: Answer>(
        &self,
        mut heard: Box<Heard>,
        receiver: impl FnOnce() -> Receiver<'a>,
        ask: Ask,
        origin: &'static Location<'static>,
        call: impl FnOnce() -> R,
    ) -> R {
        let (result, passage) = listen(&receiver(), ask, call);
        heard.0.push((origin, passage));
        self.0.set(Some(heard));
        result
    }
}

#[cold]
fn listen<R: Answer>(
    &Receiver { kind, tap }: &Receiver<'_>,
    ask: Ask,
    call: impl FnOnce() -> R,
) -> (R, Passage) {
    if let Some(tap) = tap {
        tap.0.set(Some(Box::default()));
    }
    let answer = call();
    let (result, inward) = (answer.number(), tap.map(|tap| tap.0.take().unwrap_or_default()));
    (answer, Passage { kind, ask, result, inward })
}

/// One call on one layer.
struct Passage {
    kind: &'static str,
    ask: Ask,
    result: u32,
    /// The calls that the layer made inward, unless it is the core.
    inward: Option<Box<Heard>>,
}

impl Passage {
    fn into_call(self) -> Call {
        let mut call =
            Call::new(self.kind, self.ask.method()).returns(self.result).remark(self.verdict());
        if let Some((name, value)) = self.ask.arg() {
            call = call.arg(name, value);
        }
        for (line, next) in self.inward.unwrap_or_default().0 {
            call = call.near(line).made(next.into_call().called_near(line));
        }
        call
    }

    /// What the layer did with the call.
    fn verdict(&self) -> String {
        let Some(inward) = &self.inward else { return "the core, which wraps nothing".into() };
        let same: Vec<_> = inward
            .0
            .iter()
            .map(|(_, next)| next)
            .filter(|next| next.ask.method() == self.ask.method())
            .collect();
        let next = match same[..] {
            [] => return "swallowed the call: it never passed it inward".into(),
            [next] => next,
            _ => return format!("passed the call inward {} times", same.len()),
        };
        let args = self.ask.arg().zip(next.ask.arg()).filter(|(given, passed)| given != passed);
        let going_in =
            args.map(|((_, given), (_, passed))| format!("{given} to {passed} on the way in"));
        let coming_out = (next.result != self.result)
            .then(|| format!("{} to {} on the way out", next.result, self.result));
        match (going_in, coming_out) {
            (None, None) => "only forwarded".into(),
            (Some(one), None) | (None, Some(one)) => format!("changed {one}"),
            (Some(first), Some(second)) => format!("changed {first}, and {second}"),
        }
    }
}
