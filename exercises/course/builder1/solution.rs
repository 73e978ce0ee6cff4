//! A solution to builder1.

/// A complete hill. None of its fields is optional.
#[derive(Debug, PartialEq)]
pub struct Hill {
    pub site: (u8, u8),
    pub name: String,
    pub food: u32,
}

/// The type of a required part that has not been set yet.
pub struct Missing;

pub struct HillBuilder<Site, Name> {
    site: Site,
    name: Name,
    food: u32,
}

impl HillBuilder<Missing, Missing> {
    pub fn new() -> Self {
        Self { site: Missing, name: Missing, food: 1 }
    }
}

impl<Name> HillBuilder<Missing, Name> {
    pub fn site(self, site: (u8, u8)) -> HillBuilder<(u8, u8), Name> {
        HillBuilder { site, name: self.name, food: self.food }
    }
}

impl<Site> HillBuilder<Site, Missing> {
    pub fn name(self, name: &str) -> HillBuilder<Site, String> {
        HillBuilder { site: self.site, name: name.into(), food: self.food }
    }
}

impl<Site, Name> HillBuilder<Site, Name> {
    pub fn food(self, food: u32) -> Self {
        Self { food, ..self }
    }
}

impl HillBuilder<(u8, u8), String> {
    pub fn build(self) -> Hill {
        Hill { site: self.site, name: self.name, food: self.food }
    }
}
