//! Factory: a [`Catalogue`] finds a [`Creator`] by name, so no `match` has to know every kind.

use std::any::type_name;
use std::marker::PhantomData;

use crate::observer::{Bus, Tracing};
use crate::plugin::{Entry, Extension, Registry};
use crate::support::Problem;
use crate::support::dice::Dice;
use crate::trace::{Call, Origin, Pattern, Reply};

// ANCHOR: creator
/// An extension that makes things from an `Input`. It alone knows their concrete type.
pub trait Creator<Input = ()>: Extension {
    /// What it makes, as callers know it. This is usually a boxed trait object.
    type Product;

    /// Makes one.
    fn create(&self, input: Input) -> Self::Product;

    /// What the x-ray calls `product`.
    fn describe(product: &Self::Product) -> String;
}
// ANCHOR_END: creator

/// The registered extensions of one type, in order of name.
pub struct Catalogue<'a, T> {
    entries: &'a [Entry],
    kind: PhantomData<&'a T>,
}

/// The extensions of type `T` in `registry`.
#[inline]
pub fn catalogue<T: Extension>(registry: &Registry) -> Catalogue<'_, T> {
    Catalogue { entries: registry.entries_of::<T>(), kind: PhantomData }
}

impl<'a, T: Extension> Catalogue<'a, T> {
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
        // Each battle looks up its verb, so the quick comparison comes first.
        let entry = self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        let entry = entry.or_else(|| self.entries.iter().find(|entry| entry.is_called(name)));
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

    /// Makes a product from `input`.
    #[inline]
    #[track_caller]
    pub fn create<Input>(&self, input: Input, bus: &mut Bus) -> T::Product
    where
        T: Creator<Input>,
    {
        let product = self.kind.create(input);
        if bus.is_xrayed(Pattern::Factory) {
            self.xray(&T::describe(&product), bus);
        }
        product
    }

    /// Shows a call of `create`, and the line that says what this factory makes.
    #[cold]
    #[track_caller]
    fn xray(&self, product: &str, bus: &mut Bus) {
        let name = self.kind.name();
        let call = || Call::new(type_name::<T>(), "Creator::create").state("name", name);
        let call = bus.enter(Pattern::Factory, call);
        bus.xray_at(Pattern::Factory, self.origin, || {
            format!("this line registered '{name}', with the code that makes its product")
        });
        bus.leave(call, || Reply::of(product));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::{ObserverKind, assemble};
    use crate::fixtures::{Bead, COUNTING, Named, registry};
    use crate::observer::Recorder;

    use crate::support::dice::Seed;

    #[test]
    fn a_catalogue_makes_things_by_name() {
        let registry = registry();
        let factory = catalogue::<Bead>(&registry).find("RED").unwrap();
        assert_eq!(factory.create(2, &mut Bus::new()), ["red", "red"]);
    }

    #[test]
    fn case_matters_in_no_alphabet() {
        let registry = assemble(&[&COUNTING, &Named("more", |r| _ = r.add(Bead("écru")))]).unwrap();
        assert_eq!(catalogue::<Bead>(&registry).find("ÉCRU").unwrap().kind().0, "écru");
    }

    #[test]
    fn an_unknown_name_gets_the_list_and_the_nearest() {
        assert_eq!(
            catalogue::<Bead>(&registry()).find("blew").err().unwrap().cause(),
            "unknown bead 'blew'; did you mean 'blue'? (known: blue, red)"
        );
    }

    #[test]
    fn a_draw_reaches_every_factory() {
        let (registry, mut dice) = (registry(), Dice::new(Seed::new(1)));
        let beads = catalogue::<Bead>(&registry);
        let drawn: BTreeSet<_> = (0..20).map(|_| beads.draw(&mut dice).unwrap().kind().0).collect();
        assert!(drawn.into_iter().eq(beads.factories().map(|factory| factory.kind().0)));
        assert!(catalogue::<ObserverKind>(&registry).draw(&mut dice).is_none());
    }

    #[test]
    fn the_xray_shows_what_was_made() {
        let (registry, mut bus) = (registry(), Bus::new());
        let recorder = Recorder::attach(&mut bus);
        let red = catalogue::<Bead>(&registry).find("red").unwrap();
        red.create(2, &mut bus);
        let lines = recorder.texts("pattern::factory");
        assert!(lines[0].contains("Bead.create() {name: red}"), "{lines:?}");
        assert!(lines[2].contains("Bead.create returns red-red "), "{lines:?}");
        assert!(lines.iter().all(|line| line.contains("fixtures.rs:")));
    }
}
