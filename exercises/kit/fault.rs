//! What a check finds wrong.

use std::fmt::{Debug, Display};

/// A check stops at the first thing that is wrong.
pub type Check<T = ()> = Result<T, Fault>;

/// What is wrong, in the pattern's terms.
#[derive(Debug, PartialEq, Eq)]
pub struct Fault(pub String);

impl<E: Display> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

/// Requires that something `holds`.
///
/// # Errors
/// The `fault`, if it does not.
pub fn ensure(holds: bool, fault: impl Display) -> Check {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Requires that what was `found` is what was `expected`.
///
/// # Errors
/// The `fault` with both values, if it is not.
#[expect(clippy::needless_pass_by_value, reason = "a check reads better without the borrows")]
pub fn same<A, B>(found: A, expected: B, fault: impl Display) -> Check
where
    A: PartialEq<B> + Debug,
    B: Debug,
{
    ensure(
        found == expected,
        format_args!("{fault}\n  expected: {expected:?}\n  found:    {found:?}"),
    )
}
