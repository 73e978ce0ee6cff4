//! The trace: the calls that patterns make, with their values and their source. The x-ray shows it.
//!
//! Whoever makes a call describes it as a [`Call`], so the one who is called needs no code. Each
//! call becomes two [`Step`]s, going in and coming back, which go out as events or onto a [`Tape`].
//! [`Sources`] finds the method that ran.

mod call;
mod focus;
mod highlight;
mod names;
mod outline;
mod pattern;
mod sources;
mod step;
mod tape;
mod tracer;
mod values;

pub use call::{Call, Origin, Reply, Request};
pub(crate) use focus::Focus;
pub use highlight::highlighted;
pub use names::{Traceable, TypeName, unparameterised};
pub use pattern::{Pattern, Patterns, is_xray_topic};
pub use sources::{Crate, EmbeddedSource, Excerpt, Place, SourceFile, Sources, src_of};
pub use step::{Entered, Stack, Step};
pub use tape::Tape;
pub(crate) use tracer::{Traced, Tracer};
pub use values::Values;
pub(crate) use values::fields_of;
