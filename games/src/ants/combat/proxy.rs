//! The Proxy pattern: [`Inner`] forwards calls to a fighter, and records them for the x-ray.
//!
//! A perk has no access to the bus, but each call that it forwards goes through its `Inner`. So
//! `Inner` has a recorder, which is switched on for the length of one traced call. A plugin's perk
//! therefore needs no tracing code.

use std::cell::Cell;
use std::panic::Location;

use tiltyard_patterns::{Bus, Call, Pattern, Percent};

use super::duel::Bout;
use super::fighter::{Fighter, Inner};
use crate::ants::units::{Pace, Points};

impl Inner {
    /// Calls [`Fighter::strike`].
    #[inline]
    #[track_caller]
    pub fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        self.forward(Method::Strike(roll), move |next| {
            bout.in_next_layer(|bout| next.strike(roll, bout))
        })
    }

    /// Calls [`Fighter::suffer`].
    #[inline]
    #[track_caller]
    pub fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        self.forward(Method::Suffer(blow), move |next| {
            bout.in_next_layer(|bout| next.suffer(blow, bout))
        })
    }

    /// Calls [`Fighter::health`].
    #[inline]
    #[track_caller]
    pub fn health(&self) -> Points {
        self.forward(Method::Health, Fighter::health)
    }

    /// Calls [`Fighter::pace`].
    #[inline]
    #[track_caller]
    pub fn pace(&self) -> Pace {
        self.forward(Method::Pace, Fighter::pace)
    }

    /// Calls [`Fighter::kill_odds`].
    #[inline]
    #[track_caller]
    pub fn kill_odds(&self, plain: Percent) -> Percent {
        self.forward(Method::KillOdds(plain), move |next| next.kill_odds(plain))
    }

    /// Calls [`Fighter::raid_odds`].
    #[inline]
    #[track_caller]
    pub fn raid_odds(&self, plain: Percent) -> Percent {
        self.forward(Method::RaidOdds(plain), move |next| next.raid_odds(plain))
    }

    /// Runs `call` on the wrapped fighter, and records it if the x-ray is recording.
    #[inline]
    #[track_caller]
    fn forward<R: Copy + Into<u32>>(
        &self,
        method: Method,
        call: impl FnOnce(&(dyn Fighter + 'static)) -> R,
    ) -> R {
        match self.recorder.0.take() {
            None => call(&*self.fighter),
            Some(log) => self.forward_and_record(log, method, Location::caller(), call),
        }
    }

    #[cold]
    #[inline(never)]
    fn forward_and_record<R: Copy + Into<u32>>(
        &self,
        mut log: Box<CallLog>,
        method: Method,
        origin: &'static Location<'static>,
        call: impl FnOnce(&(dyn Fighter + 'static)) -> R,
    ) -> R {
        let (result, recorded) = record(&*self.fighter, method, || call(&*self.fighter));
        log.0.push((origin, recorded));
        self.recorder.0.set(Some(log));
        result
    }
}

/// Runs `call`, which calls `method` on `fighter`. The x-ray shows its path through the layers.
#[inline]
#[track_caller]
pub(crate) fn traced<R: Copy + Into<u32>>(
    fighter: &dyn Fighter,
    method: Method,
    bus: &mut Bus,
    call: impl FnOnce() -> R,
) -> R {
    if !bus.is_xrayed(Pattern::Decorator) {
        return call();
    }
    let (result, recorded) = record(fighter, method, call);
    bus.xray_call(Pattern::Decorator, || recorded.into_call());
    result
}

/// A method of [`Fighter`], with its argument.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    Strike(Points),
    Suffer(Points),
    Health,
    Pace,
    KillOdds(Percent),
    RaidOdds(Percent),
}

impl Method {
    fn name(self) -> &'static str {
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

/// Records the calls that go through one [`Inner`]. It holds `None` when it is not recording.
#[derive(Default)]
pub(crate) struct CallRecorder(Cell<Option<Box<CallLog>>>);

/// The calls that a layer made to the fighter that it wraps, each with the line that made it.
#[derive(Default)]
struct CallLog(Vec<(&'static Location<'static>, RecordedCall)>);

/// Runs `call`, which calls `method` on `layer`, and records the calls that the layer forwards.
#[cold]
fn record<R: Copy + Into<u32>>(
    layer: &dyn Fighter,
    method: Method,
    call: impl FnOnce() -> R,
) -> (R, RecordedCall) {
    let recorder = layer.inner().map(|inner| &inner.recorder);
    if let Some(recorder) = recorder {
        recorder.0.set(Some(Box::default()));
    }
    let result = call();
    let forwarded = recorder.map(|recorder| recorder.0.take().unwrap_or_default());
    let layer_type = layer.concrete_type();
    (result, RecordedCall { layer_type, method, result: result.into(), forwarded })
}

/// One call to one layer.
struct RecordedCall {
    layer_type: &'static str,
    method: Method,
    result: u32,
    /// The calls that the layer made to the fighter that it wraps. It is `None` for the core.
    forwarded: Option<Box<CallLog>>,
}

impl RecordedCall {
    fn into_call(self) -> Call {
        let call = Call::new(self.layer_type, self.method.name());
        let mut call = call.returns(self.result).remark(self.remark());
        if let Some((name, value)) = self.method.arg() {
            call = call.arg(name, value);
        }
        for (line, next) in self.forwarded.unwrap_or_default().0 {
            call = call.near(line).made(next.into_call().called_near(line));
        }
        call
    }

    /// Describes what the layer did with the call.
    fn remark(&self) -> String {
        let Some(log) = &self.forwarded else { return "the innermost layer".into() };
        let calls = log.0.iter().map(|(_, next)| next);
        let same: Vec<_> = calls.filter(|next| next.method.name() == self.method.name()).collect();
        let next = match same[..] {
            [] => return "did not forward the call".into(),
            [next] => next,
            _ => return format!("forwarded the call {} times", same.len()),
        };
        let mut changes = Vec::new();
        if let (Some((_, received)), Some((_, passed))) = (self.method.arg(), next.method.arg())
            && received != passed
        {
            changes.push(format!("the argument from {received} to {passed}"));
        }
        if next.result != self.result {
            changes.push(format!("the result from {} to {}", next.result, self.result));
        }
        if changes.is_empty() {
            return "only forwarded the call".into();
        }
        format!("changed {}", changes.join(", and "))
    }
}
