//! A real war, in which a check stands between a hill and a learner's queen.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::{Plugin, Registrar};

use crate::fault::{Check, Fault};
use crate::games::sandbox;

type Advice = Box<dyn FnMut(&Report<'_>) -> Check<Orders>>;

thread_local! {
    /// A queen is made by a plain function, and so can reach a check in no other way.
    static ADVICE: RefCell<Option<Check<Advice>>> = const { RefCell::new(None) };
}

/// Plays a war of four hills, in which one takes its orders from `advice`.
///
/// # Errors
/// The first fault that `advice` finds.
pub fn war(seed: u64, advice: impl FnMut(&Report<'_>) -> Check<Orders> + 'static) -> Check {
    let queens = "--queens puppet,warlike,balanced,industrious";
    ADVICE.set(Some(Ok(Box::new(advice))));
    let args = format!("ants --rules trails --seed {seed} {queens} --cycles 900 --quiet");
    let played = sandbox(Puppet)?.pipe(&args, b"");
    ADVICE.take().transpose()?;
    crate::ensure(played.status() == 0, played.errors())
}

#[derive(Serialize, Deserialize)]
struct Puppet;

#[typetag::serde(name = "puppet.puppet")]
impl Temperament for Puppet {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        ADVICE.with_borrow_mut(|slot| {
            let Some(Ok(advice)) = slot else { return Orders::usual(report) };
            advice(report).unwrap_or_else(|Fault(fault)| {
                *slot = Some(Err(Fault(format!("{fault}\n  report:   {report}"))));
                Orders::usual(report)
            })
        })
    }
}

impl Plugin for Puppet {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("does as a check says", || Box::new(Self)));
    }
}
