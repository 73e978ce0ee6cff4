//! Describes a hill's calls to its builder, its rooms and its queen for the x-ray.

use std::any::{type_name, type_name_of_val};
use std::fmt::Display;

use tiltyard_patterns::{Bus, Call, Context, Creator, Extension, Pattern, Problems};

use super::hill::Hill;
use crate::ants::combat::layers;
use crate::ants::queen::{Orders, Report, Temperament, TemperamentKind};
use crate::ants::rooms::{Body, Caste, Hatchling, Room};
use crate::ants::units::HillId;

/// Shows the calls to a `HillBuilder` in the x-ray, with its type before and after each one.
pub(crate) struct BuilderXray<'a> {
    bus: &'a mut Bus,
    /// The builder's type after the latest step.
    builder_type: &'static str,
}

impl<'a> BuilderXray<'a> {
    pub fn new<Builder>(builder: &Builder, bus: &'a mut Bus) -> Self {
        Self { bus, builder_type: type_name_of_val(builder) }
    }

    /// Shows the call `method(argument)`, which has just returned `builder`.
    #[track_caller]
    pub fn step<B>(&mut self, builder: &B, method: &'static str, argument: impl Display) {
        let (before, after) = (self.builder_type, type_name_of_val(builder));
        self.builder_type = after;
        self.bus.xray_call(Pattern::Builder, || {
            let remark = if before == after {
                "the type does not record this step"
            } else {
                "a required part, so the type changes"
            };
            let call = Call::new(before, method).arg(method, argument);
            call.returns(Call::short_name(after)).remark(remark)
        });
    }

    /// Shows the call to `build`, and the calls that `build` made to the queen.
    #[track_caller]
    pub fn finish(self, id: HillId, result: &Result<Hill, Problems>) {
        self.bus.xray_call(Pattern::Builder, || {
            let call = Call::new(self.builder_type, "build").arg("id", id);
            let call = call.remark("only a builder with no part Missing has this method");
            match result {
                Ok(hill) => call.returns(format_args!("the Hill {}", hill.name)),
                Err(problems) => call.returns(format_args!("Err: {problems}")),
            }
        });
        let Ok(hill) = result else { return };
        for caste in &hill.castes {
            self.bus.xray_call(Pattern::Strategy, || {
                share_call(self.builder_type, &*hill.temperament, caste.name())
            });
        }
    }
}

pub(crate) fn hatch_call(room: &dyn Room, hatchling: &Hatchling) -> Call {
    let ant = match &hatchling.body {
        Body::Worker => "a worker".into(),
        Body::Forager => "a forager".into(),
        Body::Warrior(fighter) => format!("a warrior, {}", layers::describe(&**fighter)),
    };
    let call = Call::new(room.concrete_type(), "Room::hatch").by(type_name::<Hill>());
    call.near(hatchling.origin).returns(ant)
}

fn share_call(caller: &'static str, queen: &dyn Temperament, caste: &str) -> Call {
    let call =
        Call::new(queen.concrete_type(), "Temperament::share").by(caller).arg("caste", caste);
    match queen.share(caste) {
        Some(share) => call.returns(share.get()),
        None => call.returns("None").remark("so the room's default share is used"),
    }
}

/// Shows a call to [`Temperament::orders`], and what the other temperaments would have returned.
#[track_caller]
pub(crate) fn trace_orders(
    queen: &dyn Temperament,
    report: &Report<'_>,
    given: Orders,
    cx: &mut Context<'_>,
) {
    let kinds = cx.catalogue::<TemperamentKind>();
    cx.bus().xray_call(Pattern::Strategy, || {
        let others = kinds.iter().filter(|kind| kind.name() != queen.name());
        let others =
            others.map(|kind| format!("{} would {}", kind.name(), kind.create(()).orders(report)));
        let call = Call::new(queen.concrete_type(), "Temperament::orders").by(type_name::<Hill>());
        call.arg("report", report).returns(given).remark(others.collect::<Vec<_>>().join(", "))
    });
}

/// Shows a call to [`Temperament::pick_room`], and what the other temperaments would have picked.
#[track_caller]
pub(crate) fn trace_pick_room(
    queen: &dyn Temperament,
    castes: &mut [Caste],
    picked: Option<usize>,
    cx: &mut Context<'_>,
) {
    let kinds = cx.catalogue::<TemperamentKind>();
    cx.bus().xray_call(Pattern::Strategy, || {
        let others = kinds.iter().filter(|kind| kind.name() != queen.name());
        let others = others.map(|kind| {
            format!("{} would pick {}", kind.name(), would_pick(&*kind.create(()), castes))
        });
        let others = others.collect::<Vec<_>>().join(", ");
        let each = |count: fn(&Caste) -> usize| {
            let counts = castes.iter().map(|caste| format!("{} {}", count(caste), caste.name()));
            format!("[{}]", counts.collect::<Vec<_>>().join(", "))
        };
        let call =
            Call::new(queen.concrete_type(), "Temperament::pick_room").by(type_name::<Hill>());
        call.arg("rooms", each(Caste::rooms))
            .arg("ants", each(Caste::ants))
            .arg("shares", each(|caste| caste.share().get().into()))
            .returns(picked.map_or(NOTHING, |index| castes[index].name()))
            .remark(others)
    });
}

const NOTHING: &str = "nothing";

/// Returns what another `queen` would pick with its own shares. It restores the shares afterwards.
fn would_pick(queen: &dyn Temperament, castes: &mut [Caste]) -> String {
    let true_shares: Vec<_> = castes.iter().map(Caste::share).collect();
    for caste in &mut *castes {
        caste.set_share(queen.share(caste.name()));
    }
    let picked = queen.pick_room(castes).map_or(NOTHING, Caste::name).to_owned();
    for (caste, share) in castes.iter_mut().zip(true_shares) {
        caste.set_share(Some(share));
    }
    picked
}
