//! Decorator: a layer that is what it wraps, and so can stand in for it.
//!
//! A trait and a wrapper are the whole pattern, as with the ant farm's `Fighter`:
//!
//! ```
//! trait Drink {
//!     fn price(&self) -> u32;
//! }
//!
//! struct Tea;
//! struct WithMilk(Box<dyn Drink>);
//!
//! impl Drink for Tea {
//!     fn price(&self) -> u32 { 20 }
//! }
//!
//! impl Drink for WithMilk {
//!     fn price(&self) -> u32 { self.0.price() + 5 }
//! }
//!
//! assert_eq!(WithMilk(Box::new(WithMilk(Box::new(Tea)))).price(), 30);
//! ```
//!
//! So the framework has no code for it.
