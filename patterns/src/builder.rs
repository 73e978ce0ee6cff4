//! Builder: marker types with which a builder's type records which parts are set. The compiler can
//! then check that no required part is missing. This technique is called typestate.
//!
//! For a complete builder, see `HillBuilder` in `games/src/ants/setup/builder.rs`.

/// Marks a required part of a builder that has not been set yet.
///
/// A builder has one type parameter for each required part. It has a `build` method only when all
/// of them are [`Given`], whose documentation has an example.
#[derive(Debug, Default, Clone, Copy)]
pub struct Missing;

/// Holds a required part of a builder that has been set.
///
/// ```
/// # use tiltyard_patterns::builder::{Given, Missing};
/// struct HillBuilder<Site>(Site);
///
/// impl HillBuilder<Missing> {
///     fn site(self, site: u8) -> HillBuilder<Given<u8>> {
///         HillBuilder(Given::new(site))
///     }
/// }
///
/// impl HillBuilder<Given<u8>> {
///     fn build(self) -> u8 {
///         self.0.into_inner()
///     }
/// }
///
/// assert_eq!(HillBuilder(Missing).site(7).build(), 7);
/// ```
///
/// Without a site, the call of `build` does not compile:
///
/// ```compile_fail,E0599
/// # use tiltyard_patterns::builder::{Given, Missing};
/// # struct HillBuilder<Site>(Site);
/// # impl HillBuilder<Given<u8>> {
/// #     fn build(self) -> u8 { self.0.into_inner() }
/// # }
/// HillBuilder(Missing).build();
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Given<T>(T);

impl<T> Given<T> {
    /// Wraps `part`.
    pub fn new(part: T) -> Self {
        Self(part)
    }

    /// Returns the part.
    pub fn into_inner(self) -> T {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_markers_use_no_memory() {
        assert_eq!(size_of::<Missing>(), 0);
        assert_eq!(size_of::<Given<u32>>(), size_of::<u32>());
    }
}
