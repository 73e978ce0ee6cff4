//! Kinds of observer: the extension point through which a plugin adds one.

use crate::observer::{Bus, Observer};
use crate::plugin::Extension;

/// The extension point for observers. Each one watches all play, but no experiment.
pub struct ObserverKind {
    name: &'static str,
    about: &'static str,
    make: Box<dyn Fn() -> Box<dyn Observer> + Send + Sync>,
}

impl ObserverKind {
    /// A kind of observer that `make` makes.
    pub fn new<O: Observer + 'static>(
        name: &'static str,
        about: &'static str,
        make: impl Fn() -> O + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, make: Box::new(move || Box::new(make())) }
    }
}

impl Extension for ObserverKind {
    const POINT: &'static str = "observer";

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }
}

/// Attaches a new observer of this `kind`.
pub fn attach_observer(kind: &ObserverKind, bus: &mut Bus) {
    bus.attach(kind.name, (kind.make)());
}
