//! A room's hatching and a queen's choices, as the x-ray shows them.

use tiltyard_patterns::{Call, Context, Creator, Extension, Pattern};

use super::caste::Caste;
use super::layers;
use super::orders::Orders;
use super::report::Report;
use super::room::{Body, Hatchling, Room};
use super::temperament::{Temperament, TemperamentKind};

/// The call by which `caller` had `room` hatch an ant.
pub(super) fn hatch(caller: &'static str, room: &dyn Room, hatchling: &Hatchling) -> Call {
    let ant = match &hatchling.body {
        Body::Worker => "a worker".into(),
        Body::Forager => "a forager".into(),
        Body::Warrior(fighter) => format!("a warrior, {}", layers::describe(&**fighter)),
    };
    let call = Call::new(room.concrete_type(), "Room::hatch").by(caller);
    call.near(hatchling.origin).returns(ant)
}

/// The call by which `caller` asked `queen` for her share of `caste`.
pub(super) fn share(caller: &'static str, queen: &dyn Temperament, caste: &str) -> Call {
    let call =
        Call::new(queen.concrete_type(), "Temperament::share").by(caller).arg("caste", caste);
    match queen.share(caste) {
        Some(share) => call.returns(share.get()),
        None => call.returns("None").remark("so the room's own share holds"),
    }
}

/// Shows the call by which `caller` got its `queen`'s orders, and what the others would have given.
#[inline]
#[track_caller]
pub(super) fn orders(
    caller: &'static str,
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
        let call = Call::new(queen.concrete_type(), "Temperament::orders").by(caller);
        call.arg("report", report).returns(given).remark(others.collect::<Vec<_>>().join(", "))
    });
}

/// Shows the call by which `caller` had its `queen` pick a room, and what the others would have.
#[inline]
#[track_caller]
pub(super) fn choice(
    caller: &'static str,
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
        let call = Call::new(queen.concrete_type(), "Temperament::pick_room").by(caller);
        call.arg("rooms", each(Caste::rooms))
            .arg("ants", each(Caste::ants))
            .arg("shares", each(|caste| caste.share().get().into()))
            .returns(picked.map_or(NOTHING, |index| castes[index].name()))
            .remark(others)
    });
}

const NOTHING: &str = "nothing";

/// The pick of another `queen`, who sees her own shares. The `castes` are left as they were.
fn would_pick(queen: &dyn Temperament, castes: &mut [Caste]) -> String {
    let true_shares: Vec<_> = castes.iter().map(Caste::share).collect();
    for caste in &mut *castes {
        caste.take_share(queen.share(caste.name()));
    }
    let picked = queen.pick_room(castes).map_or(NOTHING, Caste::name).to_owned();
    for (caste, share) in castes.iter_mut().zip(true_shares) {
        caste.take_share(Some(share));
    }
    picked
}
