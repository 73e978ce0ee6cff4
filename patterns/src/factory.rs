//! Factory: a [`Catalogue`] makes things by name, so no `match` has to know every kind.

use std::marker::PhantomData;

use crate::builder::Problem;
use crate::dice::Dice;
use crate::observer::Bus;
use crate::plugin::{Entry, Extension};
use crate::xray::{Origin, Pattern};

/// The registered extensions of one type, in order of name.
pub struct Catalogue<'a, T> {
    entries: &'a [Entry],
    kind: PhantomData<&'a T>,
}

impl<'a, T: Extension> Catalogue<'a, T> {
    pub(crate) fn new(entries: &'a [Entry]) -> Self {
        Self { entries, kind: PhantomData }
    }

    /// Every extension.
    pub fn iter(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.entries.iter().filter_map(Entry::value)
    }

    /// Every extension, as a factory.
    pub fn factories(&self) -> impl Iterator<Item = Factory<'a, T>> + use<'a, T> {
        self.entries.iter().filter_map(Factory::of)
    }

    /// The factory called `name`, in any letter case.
    ///
    /// # Errors
    /// If there is none. The problem lists the known names and suggests the nearest.
    #[inline]
    pub fn find(&self, name: &str) -> Result<Factory<'a, T>, Problem> {
        let entry = self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        let known = self.entries.iter().map(|entry| entry.name.as_str());
        entry.and_then(Factory::of).ok_or_else(|| Problem::unknown(T::POINT, name, known))
    }

    /// A factory at random, if there is any.
    pub fn draw(&self, dice: &mut Dice) -> Option<Factory<'a, T>> {
        dice.pick(self.entries).and_then(Factory::of)
    }
}

/// One entry of a catalogue, ready to make something.
pub struct Factory<'a, T> {
    kind: &'a T,
    origin: Origin,
}

impl<'a, T: Extension> Factory<'a, T> {
    fn of(entry: &'a Entry) -> Option<Self> {
        Some(Self { kind: entry.value()?, origin: entry.origin })
    }

    /// The registered extension.
    pub fn kind(&self) -> &'a T {
        self.kind
    }

    /// Makes a product with `make`. The x-ray points to where the factory was registered.
    #[inline]
    pub fn make<P>(&self, bus: &mut Bus, make: impl FnOnce(&'a T) -> P) -> P {
        bus.xray_at(Pattern::Factory, self.origin, || {
            format!("the {} '{}' makes a {}", T::POINT, self.kind.name(), product_name::<P>())
        });
        make(self.kind)
    }
}

/// The heart of a type's name: `Room` for `Result<Box<dyn a::b::Room>, E>`.
fn product_name<P>() -> &'static str {
    let first = std::any::type_name::<P>().split([',', '>']).next().unwrap_or_default();
    first.rsplit([':', '<', ' ']).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::dice::Seed;
    use crate::fixtures::{Bead, registry};
    use crate::observer::{ObserverKind, Recorder};

    #[test]
    fn a_catalogue_makes_things_by_name() {
        let registry = registry();
        let factory = registry.catalogue::<Bead>().find("RED").unwrap();
        assert_eq!(factory.make(&mut Bus::new(), |bead| bead.0.len()), 3);
    }

    #[test]
    fn an_unknown_name_gets_the_list_and_the_nearest() {
        assert_eq!(
            registry().catalogue::<Bead>().find("blew").err().unwrap().cause(),
            "unknown bead 'blew'; did you mean 'blue'? (known: blue, red)"
        );
    }

    #[test]
    fn a_draw_reaches_every_factory() {
        let (registry, mut dice) = (registry(), Dice::new(Seed::new(1)));
        let beads = registry.catalogue::<Bead>();
        let drawn: BTreeSet<_> = (0..20).map(|_| beads.draw(&mut dice).unwrap().kind().0).collect();
        assert!(drawn.into_iter().eq(beads.factories().map(|factory| factory.kind().0)));
        assert!(registry.catalogue::<ObserverKind>().draw(&mut dice).is_none());
    }

    #[test]
    fn the_xray_points_to_the_registration() {
        let (registry, mut bus) = (registry(), Bus::new());
        let recorder = Recorder::attach(&mut bus);
        let red = registry.catalogue::<Bead>().find("red").unwrap();
        red.make(&mut bus, |_| Ok::<Box<dyn std::fmt::Debug>, Problem>(Box::new(1))).unwrap();
        let line = &recorder.texts("pattern::factory")[0];
        assert!(line.contains("the bead 'red' makes a Debug ") && line.contains("fixtures.rs:"));
    }
}
