//! A hill's builder under the x-ray. It passes each step on, so the builder need not know of it.

use std::any::{type_name, type_name_of_val};
use std::fmt::Display;

use tiltyard_patterns::{Bus, Call, Given, Missing, Pattern, Position, Problems};

use super::builder::HillBuilder;
use super::hill::Hill;
use super::ids::HillId;
use super::meadow::Meadow;
use super::measures::Food;
use super::room::Room;
use super::temperament::Temperament;
use super::xray;

pub(super) struct Xrayed<'a, Builder>(pub Builder, pub &'a mut Bus);

type Staged<'a, Site, Name, Queen> = Xrayed<'a, HillBuilder<Site, Name, Queen>>;
type Crowned = Given<Box<dyn Temperament>>;

const REQUIRED: &str = "a required part, so the type changes";
const OPTIONAL: &str = "an optional part, so the type stays";

impl<'a, Before> Xrayed<'a, Before> {
    /// Takes the step called `method`, in which the builder is given the part that is `shown`.
    #[track_caller]
    fn step<After>(
        self,
        method: &'static str,
        shown: impl Display,
        step: impl FnOnce(Before) -> After,
    ) -> Xrayed<'a, After> {
        let (before, after) = (type_name::<Before>(), type_name::<After>());
        let builder = step(self.0);
        self.1.xray_call(Pattern::Builder, || {
            let call =
                Call::new(before, method).arg(method, shown).returns(Call::short_name(after));
            call.remark(if before == after { OPTIONAL } else { REQUIRED })
        });
        Xrayed(builder, self.1)
    }
}

impl<'a, Name, Queen> Staged<'a, Missing, Name, Queen> {
    #[track_caller]
    pub fn site(self, site: Position) -> Staged<'a, Given<Position>, Name, Queen> {
        self.step("site", site, |builder| builder.site(site))
    }
}

impl<'a, Site, Queen> Staged<'a, Site, Missing, Queen> {
    #[track_caller]
    pub fn name(self, name: String) -> Staged<'a, Site, Given<String>, Queen> {
        self.step("name", name.clone(), |builder| builder.name(name))
    }
}

impl<'a, Site, Name> Staged<'a, Site, Name, Missing> {
    #[track_caller]
    pub fn queen(self, queen: Box<dyn Temperament>) -> Staged<'a, Site, Name, Crowned> {
        self.step("queen", queen.name(), |builder| builder.queen(queen))
    }
}

impl<Site, Name, Queen> Staged<'_, Site, Name, Queen> {
    #[track_caller]
    pub fn food(self, food: Food) -> Self {
        self.step("food", food.0, |builder| builder.food(food))
    }

    #[track_caller]
    pub fn room(self, room: Box<dyn Room>) -> Self {
        self.step("room", room.caste(), |builder| builder.room(room))
    }
}

impl Staged<'_, Given<Position>, Given<String>, Crowned> {
    #[track_caller]
    pub fn build(self, id: HillId, meadow: &mut Meadow) -> Result<Hill, Problems> {
        let Self(builder, bus) = self;
        let kind = type_name_of_val(&builder);
        let built = builder.build(id, meadow);
        bus.xray_call(Pattern::Builder, || {
            let call = Call::new(kind, "build").arg("id", id);
            let call = call.remark("only a builder with no part Missing has this method");
            match &built {
                Ok(hill) => call.returns(format_args!("the Hill {}", hill.name)),
                Err(problems) => call.returns(format_args!("Err: {problems}")),
            }
        });
        let hill = built?;
        for caste in &hill.castes {
            bus.xray_call(Pattern::Strategy, || {
                xray::share(kind, &*hill.temperament, caste.name())
            });
        }
        Ok(hill)
    }
}
