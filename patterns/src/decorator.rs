//! Decorator: what walks, counts, describes and peels a chain of layers, and x-rays a call.

use std::fmt::Display;
use std::panic::Location;

use crate::observer::Bus;
use crate::xray::{Origin, Pattern};

/// A link in a chain of decorators. Implement it for the trait object that they all are.
pub trait Layer {
    /// What this layer is called.
    fn label(&self) -> &str;

    /// The layer that this one wraps, or `None` for the core.
    fn below(&self) -> Option<&Self>;

    /// Takes this layer off. It is called only on a wrapper, never on the core.
    #[must_use]
    fn peel(self: Box<Self>) -> Box<Self>;

    /// The wrappers around the core, outermost first.
    fn wrappers(&self) -> impl Iterator<Item = &Self> {
        let chain = std::iter::successors(Some(self), |layer| layer.below());
        chain.filter(|layer| layer.below().is_some())
    }

    /// The chain in brief, outermost first, with repeats counted: `blade x2, armour`.
    fn describe(&self) -> String {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for label in self.wrappers().map(Self::label) {
            match counts.iter_mut().find(|(seen, _)| *seen == label) {
                Some((_, count)) => *count += 1,
                None => counts.push((label, 1)),
            }
        }
        let parts = counts.iter().map(|&(label, count)| match count {
            1 => label.to_owned(),
            _ => format!("{label} x{count}"),
        });
        parts.reduce(|all, part| format!("{all}, {part}")).unwrap_or_else(|| self.label().into())
    }

    /// Peels the chain until one more layer would make no more than `limit`.
    #[must_use]
    fn make_room(mut self: Box<Self>, limit: usize) -> Box<Self> {
        for _ in limit..=self.wrappers().count() {
            self = self.peel();
        }
        self
    }
}

/// The way of one call through a chain: what went into each layer, and what came out.
///
/// Whatever passes a call inward notes it here, so a layer needs no code to be x-rayed.
#[derive(Debug, Default)]
pub struct Trail(Vec<Passage>);

#[derive(Debug)]
struct Passage {
    depth: usize,
    label: String,
    values: String,
    origin: Origin,
    is_open: bool,
}

impl Trail {
    /// Notes that the caller hands `value` to the layer called `label`.
    #[track_caller]
    pub fn enter(&mut self, label: &str, value: impl Display) {
        let origin = Location::caller();
        let depth = self.0.iter().filter(|passage| passage.is_open).count();
        // The caller is the enclosing layer, so this is the moment to learn where its code is.
        if let Some(enclosing) = self.innermost_open() {
            enclosing.origin = origin;
        }
        let (label, values) = (label.to_owned(), format!("{value} in"));
        self.0.push(Passage { depth, label, values, origin, is_open: true });
    }

    /// Notes that the layer entered last gives back `value`.
    pub fn leave(&mut self, value: impl Display) {
        if let Some(passage) = self.innermost_open() {
            passage.values = format!("{}, {value} out", passage.values);
            passage.is_open = false;
        }
    }

    /// Shows the trail, one line a layer, and empties it.
    pub fn xray(&mut self, bus: &mut Bus) {
        for Passage { depth, label, values, origin, .. } in self.0.drain(..) {
            let indent = "  ".repeat(depth + 1);
            bus.xray_at(Pattern::Decorator, origin, || format!("{indent}{label}: {values}"));
        }
    }

    fn innermost_open(&mut self) -> Option<&mut Passage> {
        self.0.iter_mut().rfind(|passage| passage.is_open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observer::Recorder;

    struct Coat(&'static str, Option<Box<Coat>>);

    impl Layer for Coat {
        fn label(&self) -> &str {
            self.0
        }

        fn below(&self) -> Option<&Self> {
            self.1.as_deref()
        }

        fn peel(mut self: Box<Self>) -> Box<Self> {
            self.1.take().unwrap_or(self)
        }
    }

    #[expect(clippy::unnecessary_box_returns, reason = "layers are peeled by the box")]
    fn dressed(coats: &[&'static str]) -> Box<Coat> {
        let skin = Box::new(Coat("skin", None));
        coats.iter().fold(skin, |inner, coat| Box::new(Coat(coat, Some(inner))))
    }

    #[test]
    fn wrappers_come_outermost_first_and_without_the_core() {
        assert!(dressed(&["shirt", "coat"]).wrappers().map(Coat::label).eq(["coat", "shirt"]));
    }

    #[test]
    fn a_description_counts_repeats() {
        assert_eq!(dressed(&["coat", "coat", "shirt", "coat"]).describe(), "coat x3, shirt");
        assert_eq!(dressed(&[]).describe(), "skin");
    }

    #[test]
    fn only_a_full_chain_loses_its_outermost_layer() {
        assert_eq!(dressed(&["shirt", "coat"]).make_room(3).describe(), "coat, shirt");
        assert_eq!(dressed(&["shirt", "coat"]).make_room(2).describe(), "shirt");
    }

    #[test]
    fn a_trail_gives_each_layer_its_values_and_its_own_line() {
        let (mut trail, mut bus) = (Trail::default(), Bus::new());
        let recorder = Recorder::attach(&mut bus);
        trail.enter("coat", 5);
        let line_in_coat = line!() + 1;
        trail.enter("skin", 3);
        trail.leave(2);
        trail.leave(1);
        trail.xray(&mut bus);
        let records = recorder.take();
        let texts: Vec<String> = records.iter().map(|r| r.field("text").unwrap()).collect();
        assert_eq!(texts, ["  coat: 5 in, 1 out", "    skin: 3 in, 2 out"]);
        assert_eq!(records[0].field("line"), Some(line_in_coat));
    }
}
