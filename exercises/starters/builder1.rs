//! builder1: a hill that cannot be half made
//!
//! In `before`, a hill without a site is found out only when it is used. Write a
//! `HillBuilder` whose type says which parts it has.
//!
//! - `site` and `name` are required, and `food` is 1 unless it is given.
//! - The three come in any order.
//! - `build` takes `self`, and must not compile until both required parts are there.
//!
//! You will have to change the builder's type, and what its methods return.

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    // ANCHOR: before
    #[derive(Default)]
    pub struct Hill {
        pub site: Option<(u8, u8)>,
        pub name: Option<String>,
        pub food: u32,
    }

    pub fn announce(hill: &Hill) -> Result<String, &'static str> {
        let (row, column) = hill.site.ok_or("the hill has no site")?;
        let name = hill.name.as_ref().ok_or("the hill has no name")?;
        Ok(format!("{name} is founded at ({row},{column}) with {} food", hill.food))
    }
    // ANCHOR_END: before
}

/// No part of it can be missing.
#[derive(Debug, PartialEq)]
pub struct Hill {
    pub site: (u8, u8),
    pub name: String,
    pub food: u32,
}

/// Stands in for a required part that has not been given yet.
pub struct Missing;

pub struct HillBuilder;

impl HillBuilder {
    pub fn new() -> Self {
        todo!("start with no part given")
    }

    pub fn site(self, site: (u8, u8)) -> Self {
        todo!("keep the site, in a builder of another type")
    }

    pub fn name(self, name: &str) -> Self {
        todo!("keep the name, in a builder of another type")
    }

    pub fn food(self, food: u32) -> Self {
        todo!("keep the food")
    }

    pub fn build(self) -> Hill {
        todo!("make the hill")
    }
}
