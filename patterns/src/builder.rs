//! Builder: typestate markers, with which the compiler checks that no part is left out.

/// The state of a builder's required part before it is given.
///
/// A builder has one type parameter for each required part, and a `build` method only where
/// all of them are [`Given`]. See there for an example.
#[derive(Debug, Default, Clone, Copy)]
pub struct Missing;

/// The state of a builder's required part once it is given.
///
/// ```
/// # use tiltyard_patterns::builder::{Given, Missing};
/// struct Hill<Site>(Site);
///
/// impl Hill<Missing> {
///     fn site(self, site: u8) -> Hill<Given<u8>> {
///         Hill(Given::new(site))
///     }
/// }
///
/// impl Hill<Given<u8>> {
///     fn build(self) -> u8 {
///         self.0.into_inner()
///     }
/// }
///
/// assert_eq!(Hill(Missing).site(7).build(), 7);
/// ```
///
/// Without the site there is no `build` to call:
///
/// ```compile_fail,E0599
/// # use tiltyard_patterns::builder::{Given, Missing};
/// # struct Hill<Site>(Site);
/// # impl Hill<Given<u8>> {
/// #     fn build(self) -> u8 { self.0.into_inner() }
/// # }
/// Hill(Missing).build();
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Given<T>(T);

impl<T> Given<T> {
    /// Marks `part` as given.
    pub fn new(part: T) -> Self {
        Self(part)
    }

    /// The part itself.
    pub fn into_inner(self) -> T {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_markers_take_no_room() {
        assert_eq!(size_of::<Missing>(), 0);
        assert_eq!(size_of::<Given<u32>>(), size_of::<u32>());
    }
}
