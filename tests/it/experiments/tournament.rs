//! `--tournament`, with student queens that panic or never fight.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{
    Fighter, Inner, Orders, Pace, Perk, Report, Share, Temperament, TemperamentKind,
};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Plugin, Registrar};

use crate::support::{Folder, column};

macro_rules! queen {
    ($kind:ident, $name:literal, $($methods:item)*) => {
        #[derive(Serialize, Deserialize)]
        struct $kind;

        #[typetag::serde]
        impl Temperament for $kind {
            fn name(&self) -> &'static str {
                $name
            }

            $($methods)*
        }
    };
}

queen!(
    Careless,
    "careless",
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let second = report.rivals().nth(usize::from(report.cycle() > 20));
        Orders::breed(1, 1).march_if(false, second.unwrap())
    }
);
queen!(
    Absent,
    "absent",
    fn share(&self, _: &str) -> Option<Share> {
        panic!("=to do,\n\"later\"")
    }
);
queen!(
    Dove,
    "dove",
    fn orders(&mut self, _: &Report<'_>) -> Orders {
        Orders::breed(1, 0)
    }
);
queen!(
    Lamb,
    "lamb",
    fn orders(&mut self, _: &Report<'_>) -> Orders {
        Orders::breed(1, 0)
    }
);

#[derive(Serialize, Deserialize)]
struct Cursed(Inner);

#[typetag::serde]
impl Fighter for Cursed {
    fn name(&self) -> &'static str {
        "curse"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.0)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.0)
    }

    fn pace(&self) -> Pace {
        panic!("a perk has a bug")
    }
}

struct Class;

impl Plugin for Class {
    fn name(&self) -> &'static str {
        "class"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(TemperamentKind::new("", || Box::new(Careless)))
            .add(TemperamentKind::new("", || Box::new(Absent)))
            .add(TemperamentKind::new("", || Box::new(Dove)))
            .add(TemperamentKind::new("", || Box::new(Lamb)))
            .add(Perk::new("", |inner| Box::new(Cursed(inner))));
    }
}

fn class() -> Sandbox {
    Sandbox::new(App::new().plugin(Builtins).plugin(Class)).unwrap()
}

/// Returns the cells of the ranking's row for `name`, without the rank and the name.
fn ranking<'a>(report: &'a str, name: &str) -> Vec<&'a str> {
    let rows = report.lines().skip_while(|line| !line.starts_with("rank"));
    let mut rows = rows.map(|row| row.split_whitespace().skip(1).collect::<Vec<_>>());
    rows.find(|row| row.first() == Some(&name)).unwrap().split_off(1)
}

#[test]
fn every_pair_plays_from_both_seats_and_each_game_can_be_replayed() {
    let (folder, command) =
        (Folder::new(), "ants --rules trails --size 20x30 --seed 4 --runs 6 --tournament");
    let report = folder.run(&format!("{command} --csv a.csv --jobs 1"), "").ok();
    let table = folder.read("a.csv");
    assert_eq!(folder.run(&format!("{command} --csv - --jobs 3"), "").ok(), table);
    let odd = folder.run(&format!("{} --csv -", command.replace("--runs 6", "--runs 5")), "");
    odd.fails(0, "so each pair plays 6 games");
    assert_eq!(odd.out, table);

    let [queens, seeds, victors, cycles, replays] =
        ["queens", "seed", "victor", "cycles", "replay"].map(|name| column(&table, name));
    let seeds_of = |pair: &str| {
        queens
            .iter()
            .zip(&seeds)
            .filter(|(queens, _)| *queens == pair)
            .map(|(_, seed)| seed.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (seeds_of("balanced+warlike"), seeds_of("warlike+balanced")),
        (vec!["4", "5", "6"], vec!["4", "5", "6"])
    );
    assert_eq!(queens.len(), 18);
    for ((replay, victor), cycles) in replays.iter().zip(&victors).zip(&cycles) {
        let summary = folder
            .run(
                replay
                    .split_once(" ants ")
                    .map(|(_, flags)| format!("ants {flags}"))
                    .as_ref()
                    .unwrap(),
                "",
            )
            .ok();
        assert!(
            summary.contains(&format!("({victor})\n"))
                && summary.contains(&format!("run: {cycles}\n"))
        );
    }
    assert!(report.ends_with(&format!("  {}\n", replays[0])));

    let percent =
        |wins: usize, games: u8| f64::from(u8::try_from(wins).unwrap()) * 100.0 / f64::from(games);
    let matrix: Vec<Vec<_>> =
        report.lines().skip(5).take(3).map(|line| line.split_whitespace().collect()).collect();
    for (place, row) in matrix.iter().enumerate() {
        let wins = |against: &str| {
            let games = queens.iter().zip(&victors).filter(|(pair, _)| pair.contains(against));
            games.filter(|(_, victor)| *victor == row[1]).count()
        };
        let others = matrix.iter().enumerate().filter(|(index, _)| *index != place);
        assert!(
            others
                .map(|(_, other)| format!("{:.0}", percent(wins(other[1]), 6)))
                .eq(row[2..].iter().copied())
        );
        let [won, lost] = [wins(""), 12 - wins("")].map(|count| count.to_string());
        assert_eq!(
            ranking(&report, row[1])[..5],
            [&won, "0", &lost, "0", &format!("{:.1}%", percent(wins(""), 12))]
        );
    }
}

#[test]
fn a_queen_that_panics_forfeits_with_a_warning_and_the_others_continue() {
    let (class, queens) = (class(), "--queens absent,careless,dove,lamb --without curse");
    let csv = class.saves().join("a.csv");
    let command = format!(
        "ants --rules trails --seed 1 --runs 4 --tournament --cycles 50 {queens} --csv {:?}",
        csv.display().to_string()
    );
    let played = class.pipe(&command, b"");
    let report = played.text();
    assert_eq!(played.status(), 0);
    assert!(report.contains("24 games: 0 ended, 4 did not end, 20 panicked"), "{report}");
    assert_eq!(ranking(report, "dove")[..5], ["8", "4", "0", "0", "83.3%"]);
    assert_eq!(ranking(report, "careless")[..4], ["4", "0", "8", "8"]);
    assert_eq!(ranking(report, "absent")[..5], ["0", "0", "12", "12", "0.0%"]);
    for warning in [
        "absent forfeited 12 games by a panic: =to do, \"later\"\n",
        "careless forfeited 8 games by a panic: called `Option::unwrap()` on a `None` value\n",
        "The first is: tiltyard ants --rules trails --queens careless+dove --without curse --seed 1 ",
    ] {
        assert!(played.errors().contains(warning), "{}", played.errors());
    }

    let table = std::fs::read_to_string(&csv).unwrap();
    assert_eq!(
        column(&table, "forfeit")[..6],
        ["absent", "absent", "absent", "careless", "careless", ""]
    );
    assert_eq!(column(&table, "victor")[..6], ["careless", "dove", "lamb", "dove", "lamb", ""]);
    assert_eq!(column(&table, "panic")[0], "'=to do, \"later\"");
    for rows in [2, 9] {
        std::fs::write(&csv, table.split_inclusive('\n').take(1 + rows).collect::<String>())
            .unwrap();
        let resumed = class.pipe(&format!("{command} --resume"), b"");
        assert_eq!((resumed.text(), resumed.errors()), (report, played.errors()));
        assert_eq!(std::fs::read_to_string(&csv).unwrap(), table);
    }
}

#[test]
fn plain_runs_also_survive_a_panic_and_a_panic_outside_a_queen_is_an_error() {
    let played = class().pipe("ants --seed 1 --runs 20 --hills 2 --without curse", b"");
    assert!(played.status() == 0 && played.errors().contains("absent forfeited"));
    assert!(played.text().contains(" panicked\nHills that won, in all 1"), "{}", played.text());

    let played = class().pipe("ants --seed 1 --runs 4 --tournament --queens warlike,balanced", b"");
    assert!(played.status() == 1 && played.errors().contains("games panicked: a perk has a bug"));
    assert_eq!(ranking(played.text(), "warlike")[3], "0");
}
