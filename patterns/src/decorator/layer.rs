//! What walks, counts, describes and peels a chain of any type. It is promised to plugins.

use crate::support::text;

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
        match self.below() {
            Some(_) => text::tallied(self.wrappers().map(Self::label)),
            None => self.label().into(),
        }
    }

    /// Peels the chain until one more layer would make no more than `limit`.
    #[must_use]
    fn make_room(mut self: Box<Self>, limit: usize) -> Box<Self> {
        for _ in limit.max(1)..=self.wrappers().count() {
            self = self.peel();
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Coat(&'static str, Option<Box<Coat>>);

    impl Layer for Coat {
        fn label(&self) -> &str {
            self.0
        }

        fn below(&self) -> Option<&Self> {
            self.1.as_deref()
        }

        fn peel(self: Box<Self>) -> Box<Self> {
            self.1.unwrap()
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
        assert_eq!(dressed(&["shirt", "coat"]).make_room(0).describe(), "skin");
    }
}
