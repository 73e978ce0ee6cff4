//! Decorator: a wrapper that implements the same trait as the value inside it.
//!
//! Callers cannot tell the two apart, so wrappers can be nested in any number and order. The
//! pattern needs only a trait and a wrapper, so this module has no code:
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
//! For real decorators, see the trait `Fighter` in `games/src/ants/combat/fighter.rs`. Each perk
//! wraps a fighter, changes one method and delegates the others.
