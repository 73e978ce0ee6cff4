/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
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
}

/// A complete hill. None of its fields is optional.
#[derive(Debug, PartialEq)]
pub struct Hill {
    pub site: (u8, u8),
    pub name: String,
    pub food: u32,
}

/// The type of a required part that has not been set yet.
pub struct Missing;

pub struct HillBuilder;

impl HillBuilder {
    pub fn new() -> Self {
        todo!("create a builder with no part set")
    }

    pub fn site(self, site: (u8, u8)) -> Self {
        todo!("return a builder of a different type that stores the site")
    }

    pub fn name(self, name: &str) -> Self {
        todo!("return a builder of a different type that stores the name")
    }

    pub fn food(self, food: u32) -> Self {
        todo!("store the food")
    }

    pub fn build(self) -> Hill {
        todo!("create the hill")
    }
}
