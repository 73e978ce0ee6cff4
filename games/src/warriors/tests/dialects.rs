//! Tests for dialects, and for orders that remove warriors or store them in maps.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};

use tiltyard_patterns::{Bus, Command, Problem};

use super::*;

#[derive(Default, Clone, Serialize, Deserialize)]
struct Exiles(BTreeMap<WarriorId, Name>);

#[typetag::serde]
impl Ledger for Exiles {}

#[derive(Serialize, Deserialize)]
struct Banish(Name);

impl Command<Roster> for Banish {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        let id = roster.find(&self.0)?;
        roster.write_ledger(|Exiles(exiles)| _ = exiles.insert(id, self.0.clone()));
        roster.remove(id);
        assert!(roster.get(id).is_none());
        Ok(())
    }
}

#[typetag::serde]
impl Order for Banish {}

impl Display for Banish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Banish {}", self.0)
    }
}

fn banishing(example: &'static str) -> Verb {
    Verb::new(example, "removes a warrior", |words| Ok(Box::new(Banish(words.name()?))))
}

struct DialectPlugin(&'static str, fn(Dialect) -> Dialect);

impl Plugin for DialectPlugin {
    fn name(&self) -> &'static str {
        self.0
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(self.1(Dialect::new(self.0, "")));
    }
}

const HARSH: DialectPlugin = DialectPlugin("harsh", |dialect| {
    dialect.adding(banishing("Banish A")).replacing(banishing("Battle A"))
});

fn start_with_dialect(
    plugin: &DialectPlugin,
    settings: &[(&'static str, &str)],
) -> Result<Bench, String> {
    Workbench::start(&[&Warriors, plugin], Battlefield::start, 1, settings)
        .map_err(|error| error.to_string())
}

fn names(bench: &mut Bench) -> String {
    let status = bench.status();
    let names = status.lines().skip(1).filter_map(|line| line.split([' ', ',']).nth(1));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_dialect_changes_nothing_until_it_is_chosen_and_is_then_saved() {
    let mut plain = start_with_dialect(&HARSH, &[]).unwrap();
    plain.play("Warrior A 2 Warrior B 1 Battle A B").unwrap();
    assert_eq!(names(&mut plain), "A B");
    assert_eq!(plain.play("banish A").unwrap_err(), "the verb 'banish' needs --dialect harsh");

    let mut harsh = start_with_dialect(&HARSH, &[("dialect", "Harsh")]).unwrap();
    harsh.reload(|saved| assert_eq!(saved["dialects"], json!(["harsh"]))).unwrap();
    harsh.play("Warrior A 2 Warrior B 1 battle A").unwrap();
    assert_eq!(names(&mut harsh), "B");
    assert!(
        harsh.play("Banis B").unwrap_err().ends_with("(known: Banish, Battle, Status, Warrior)")
    );
    let forms: Vec<_> = harsh.help().entries.into_iter().map(|(form, _)| form).collect();
    assert_eq!(forms[1..4], ["Status", "Banish A", "Battle A"]);
    assert!(
        harsh.help().notes.to_string().ends_with("(harsh) defines these verbs: Banish, Battle.")
    );
    harsh.events.take();
    harsh.with(|game, cx| game.enter(cx));
    assert!(harsh.events.take()[0].text().contains("Status, Banish A, Battle A, run FILE"));
    assert!(
        harsh.refusal("/dialects/0", json!("soft")).starts_with("dialects: unknown dialect 'soft'")
    );
}

#[test]
fn a_verb_is_replaced_only_on_purpose_and_only_once() {
    let clash = |other: &DialectPlugin| {
        build_registry(&[&Warriors, &HARSH, other]).err().unwrap().to_string()
    };
    assert!(
        clash(&DialectPlugin("rival", |dialect| dialect.replacing(banishing("BATTLE A"))))
            .contains(
                "plugins 'harsh' and 'rival' both claim the replacement for the verb 'battle'"
            )
    );
    assert!(
        clash(&DialectPlugin("rival", |dialect| dialect.adding(banishing("Status A"))))
            .contains("plugins 'warriors' and 'rival' both claim the word 'status'")
    );
    let typo = DialectPlugin("typo", |dialect| dialect.replacing(banishing("Batle A")));
    let error = start_with_dialect(&typo, &[("dialect", "typo")]).err().unwrap();
    assert!(error.starts_with("--dialect: 'typo' replaces an unknown verb 'Batle'; did you mean"));
    let none = Workbench::start(&[&Warriors], Battlefield::start, 1, &[("dialect", "x")]);
    assert_eq!(
        none.err().unwrap().to_string(),
        "--dialect: unknown dialect 'x' (none is available)"
    );
}

#[test]
fn removing_a_warrior_frees_his_name_and_undo_restores_his_position() {
    let mut bench = start_with_dialect(&HARSH, &[("dialect", "harsh")]).unwrap();
    bench
        .play("Warrior A 1 Warrior B 2 Warrior C 3 Banish B Banish A Warrior B 4 Banish C Banish B")
        .unwrap();
    let mut stages = Vec::new();
    for step in 0..16 {
        bench.reload(|_| ()).unwrap();
        bench.with(if step < 8 { Game::undo } else { Game::redo }).unwrap();
        stages.push(names(&mut bench));
    }
    assert_eq!(stages.join("|"), "B|C B|C|A C|A B C|A B|A||A|A B|A B C|A C|C|C B|B|");
    assert_eq!(bench.game.status(), "0 warriors");
    let error = bench.refusal("/history/done/7/before/1/removed/id", json!(9));
    assert_eq!(error, "history.done[7].before: id 9 does not match the roster");
}

#[test]
fn names_are_equal_in_a_map_as_they_are_in_the_roster() {
    let names =
        ["Zo\u{eb}", "Zoe\u{308}", "Zof", "zo\u{eb}"].map(|name| name.parse::<Name>().unwrap());
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), 3);
    assert_eq!(names.iter().zip(0..).collect::<BTreeMap<_, _>>()[&names[0]], 1);
}

#[test]
fn verbs_may_share_a_ledger_and_a_type_of_order() {
    let shared = DialectPlugin("shared", |dialect| {
        let verbs = ["Banish A", "Exile A"].map(|example| banishing(example).keeps::<Exiles>());
        verbs.into_iter().fold(dialect, Dialect::adding)
    });
    let mut bench = start_with_dialect(&shared, &[("dialect", "shared")]).unwrap();
    bench.play("Warrior A 1 Warrior B 2 Banish A Exile B").unwrap();
    assert_eq!(bench.game.status(), "0 warriors");
}

#[test]
fn the_case_of_a_verbs_name_is_ignored_in_any_alphabet() {
    let lower = DialectPlugin("lower", |dialect| {
        dialect.adding(banishing("\u{c9}carte A")).replacing(banishing("battle A"))
    });
    let mut bench = start_with_dialect(&lower, &[("dialect", "lower")]).unwrap();
    bench.play("Warrior A 1 \u{e9}carte A").unwrap();
    let entries = bench.game.help().entries;
    assert!(entries.iter().all(|(syntax, _)| syntax != "Battle A B"), "{entries:?}");
}
