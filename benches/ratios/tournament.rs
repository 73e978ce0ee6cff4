//! A class's tournament: 20 queens, and 20 games for each pair.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Plugin, Registrar};

use crate::{is_wanted, report, seconds};

/// Defines the queens. After cycle `$from`, each breeds `$warriors` warriors for every four
/// foragers. She attacks once she has over `$lead` more guards than her nearest rival.
macro_rules! class {
    ($($queen:ident: $from:literal $warriors:literal $lead:literal,)*) => {
        $(
            #[derive(Serialize, Deserialize)]
            struct $queen;

            #[typetag::serde]
            impl Temperament for $queen {
                fn name(&self) -> &'static str {
                    stringify!($queen)
                }

                fn orders(&mut self, report: &Report<'_>) -> Orders {
                    let (rival, warriors) = (report.nearest(), if report.cycle() > $from { $warriors } else { 0 });
                    Orders::breed(4, warriors).march_if(report.guards() > rival.guards() + $lead, rival)
                }
            }
        )*

        impl Plugin for Class {
            fn name(&self) -> &'static str {
                "class"
            }

            fn register(&self, registrar: &mut Registrar) {
                $(registrar.add(TemperamentKind::new("", || Box::new($queen)));)*
            }
        }
    };
}

struct Class;

// The last four never attack, so their games against each other run to the cycle limit.
class! {
    A: 0 2 5, B: 0 8 10, C: 20 4 1, D: 50 4 20, E: 50 12 10, F: 100 2 10, G: 100 8 30,
    H: 150 4 15, I: 200 8 5, J: 250 16 40, K: 300 4 20, L: 400 8 10, M: 600 8 25,
    N: 0 0 999, O: 0 2 999, P: 100 4 999, Q: 200 8 999,
}

pub fn run() {
    if !is_wanted("tournament") {
        return;
    }
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Class)).unwrap();
    let play = |flags: &str, games: &str| {
        let args = format!("ants --rules trails --seed 1 --jobs 2 --tournament {flags}");
        seconds(|| assert!(sandbox.pipe(&args, b"").text().contains(games)))
    };
    let class = play("--runs 20", "3800 games");
    let three = play("--runs 1266 --queens balanced,industrious,warlike", "3798 games");
    report("tournament", (class, three), "20 queens, 20 games a pair / as many among the three");
}
