//! Tests for battles, parsing, undo and loading.

mod dialects;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_patterns::engine::{FileProgress, build_registry};
use tiltyard_patterns::{Game, Next, Plugin, Registrar, Reversible, Size};

use super::game::Battlefield;
use super::*;
use crate::Warriors;
use crate::fixtures::Workbench;

type Bench = Workbench<Battlefield>;

fn start_with(settings: &[(&'static str, &str)], line: &str) -> Bench {
    let mut bench = Workbench::start(&[&Warriors], Battlefield::start, 1, settings).unwrap();
    bench.play(line).unwrap();
    bench
}

impl Bench {
    fn status(&mut self) -> String {
        self.play("Status").unwrap();
        self.events.texts("warriors::status").concat()
    }
}

#[test]
fn a_battle_has_the_right_result_in_every_case() {
    for (strengths, result, kind, left) in [
        ([0, 0], "Oh, NO! They're both dead! Yuck!", "both_dead", [0, 0]),
        ([0, 5], "He's dead, B", "one_dead", [0, 5]),
        ([5, 0], "He's dead, A", "one_dead", [5, 0]),
        ([5, 5], "Mutual Annihilation: A and B die at each other's hands", "annihilation", [0, 0]),
        ([7, 5], "A defeats B", "defeat", [2, 0]),
        ([1, u64::MAX], "B defeats A", "defeat", [0, u64::MAX - 1]),
    ] {
        let mut bench = start_with(
            &[],
            &format!("Warrior A {} Warrior B {} Battle A B", strengths[0], strengths[1]),
        );
        let event = bench
            .events
            .take()
            .into_iter()
            .find(|event| event.name() == "warriors::battle")
            .unwrap();
        assert_eq!(
            (event.text(), event.field("result")),
            (&*format!("A battles B\n{result}"), Some(kind.to_owned()))
        );
        assert_eq!(
            ["first_strength", "second_strength"].map(|name| event.field(name)),
            left.map(|n| Some(n.to_string()))
        );
        let status = format!(
            "There are: 2 warriors\nWarrior: A, strength: {}\nWarrior: B, strength: {}",
            left[0], left[1]
        );
        assert_eq!(bench.status(), status);
    }
}

#[test]
fn strength_saturates_at_both_ends() {
    let [two, max] = [2, u64::MAX].map(Strength::new);
    assert_eq!([two + two, two + max, two - max].map(Strength::get), [4, u64::MAX, 0]);
}

#[test]
fn a_warrior_who_battles_himself_dies() {
    let mut bench = start_with(&[], "warrior Ada 5 BATTLE Ada Ada");
    assert_eq!(bench.status(), "There are: 1 warriors\nWarrior: Ada, strength: 0");
    assert_eq!(start_with(&[], "# Warrior Ada 5").status(), "There are: 0 warriors");
}

#[test]
fn a_weapon_comes_before_the_strength() {
    let mut bench = start_with(&[("weapons", "")], "Warrior Ada Sting 5 Warrior Bors 47 6");
    assert_eq!(
        bench.status(),
        "There are: 2 warriors\nWarrior: Ada, weapon: Sting, 5\nWarrior: Bors, weapon: 47, 6"
    );
    assert!(bench.play("Warrior Cai 5").unwrap_err().contains("a weapon comes before"));
    assert!(bench.play("Warrior Cai Axe x").unwrap_err().contains("'x' is not a number"));
    assert!(
        bench.picture().contains("Ada             5    Sting")
            && bench.picture().contains("Warrior Bors 47 6")
    );
}

#[test]
fn names_are_case_sensitive_may_be_verbs_and_compose_their_accents() {
    let mut bench =
        start_with(&[], "Warrior Rene\u{301} 5\u{a0}Warrior\u{3000}Status 3\tWarrior status 1");
    bench.play("Battle Ren\u{e9} Status").unwrap();
    assert_eq!(
        bench.events.texts("warriors::battle"),
        ["Rene\u{301} battles Status\nRene\u{301} defeats Status"]
    );
    assert!(bench.play("Warrior Ren\u{e9} 1").unwrap_err().starts_with("duplicate name"));
}

#[test]
fn a_line_that_does_not_parse_is_skipped_whole() {
    let mut bench = start_with(&[], "Status");
    for (wrong, cause) in [
        ("Batle A B", "unknown verb 'Batle'; did you mean 'Battle'?"),
        ("Battle A", "Battle: missing word: a name"),
        ("Warrior A", "missing word: a strength"),
        ("Battle A B C", "extra word after 'Battle A B'"),
        ("Status C", "extra word after 'Status'"),
        ("Warrior Sir Kay the Bold 5", "a name is one word"),
        ("Warrior A -1", "'-1' is negative"),
        ("Warrior A -x", "'-x' is not a number"),
        ("Warrior A 1.5", "'1.5' is not a whole number"),
        (
            "Warrior A 18446744073709551616",
            "is too large; it must be from 0 to 18446744073709551615",
        ),
        ("Warrior A Sting 5", "'Sting' is a weapon, which needs --weapons"),
        ("Warrior A\u{1b}[2J 5", "'A\\u{1b}[2J' has a control character"),
    ] {
        let error = bench.play(&format!("Warrior Ada 1 {wrong}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(bench.events.texts("warriors::rejected"), [format!("rejected: {error}")]);
        assert_eq!(bench.game.status(), "0 warriors");
    }
}

#[test]
fn the_one_word_hint_appears_only_for_a_word_that_is_followed_by_another() {
    let mut bench = start_with(&[], "Status");
    for line in ["Warrior A strong", "Warrior A -1 Status"] {
        assert!(!bench.play(line).unwrap_err().contains("one word"), "{line}");
    }
}

#[test]
fn an_order_that_cannot_run_is_skipped_alone() {
    let mut bench = start_with(&[], "Warrior Bors 5");
    let error = bench.play("Battle Bors Boris Warrior Bors 1 Warrior Cai 2").unwrap_err();
    assert_eq!(
        error,
        "unknown warrior 'Boris'; did you mean 'Bors'?\nduplicate name: there is already a warrior 'Bors'"
    );
    assert_eq!(bench.events.texts("warriors::created"), ["Cai joins with strength 2"]);
}

#[test]
fn undo_reverts_the_last_warrior_or_battle_even_if_no_strength_changed() {
    let mut bench = start_with(&[], "Warrior A 7 Warrior B 5 Battle A B Battle B B Status");
    let end = bench.status();
    bench.reload(|_| ()).unwrap();
    for _ in 0..3 {
        bench.with(Game::undo).unwrap();
    }
    assert_eq!(
        bench.events.texts("warriors::undone"),
        ["Undone: Battle B B", "Undone: Battle A B", "Undone: Warrior B 5"]
    );
    assert_eq!(bench.status(), "There are: 1 warriors\nWarrior: A, strength: 7");
    bench.with(Game::redo).unwrap();
    bench.with(Game::redo).unwrap();
    assert_eq!(
        bench.events.texts("warriors::redone"),
        ["Redone: Warrior B 5", "Redone: Battle A B"]
    );
    assert_eq!(bench.status(), end);
}

#[test]
fn a_batch_file_keeps_no_history_and_hidden_errors_get_no_suggestion() {
    for is_batch in [false, true] {
        let mut bench = start_with(&[], "Status");
        let reading = FileProgress { file: "a.txt".into(), line: 3, is_batch, messages_left: 1 };
        let line = reading.line("Warrior Bors 1 Warrior Cai 2 Battle Boris Cai Battle Boris Cai");
        let problems = bench.with(|game, cx| game.feed(&line, cx)).unwrap_err();
        assert_eq!(
            problems.to_string(),
            "unknown warrior 'Boris'; did you mean 'Bors'?\nunknown warrior 'Boris'"
        );
        let rejected = bench
            .events
            .take()
            .into_iter()
            .find(|event| event.name() == "warriors::rejected")
            .unwrap();
        assert_eq!(
            (rejected.field("file"), rejected.field("line")),
            (Some("a.txt".to_owned()), Some(3))
        );
        assert_eq!(bench.with(Game::undo).is_err(), is_batch);
    }
}

#[test]
fn names_are_equal_only_if_their_normalized_forms_are_equal() {
    let name = |word: &str| word.parse::<Name>().unwrap();
    assert_eq!(
        ["\u{e9}", "e\u{301}", "e", "\u{e8}"].map(|word| name("\u{e9}") == name(word)),
        [true, true, false, false]
    );
}

#[test]
fn the_prompt_lists_the_commands_and_state_prints_the_status() {
    let mut bench = start_with(&[("weapons", "")], "Status");
    bench.with(|game, cx| game.enter(cx));
    assert!(
        bench.events.texts("shell::picture")[0].contains("Warrior NAME WEAPON STRENGTH, Battle")
    );
    bench.with(|game, cx| game.show(cx));
    assert_eq!(bench.events.texts("warriors::status"), ["There are: 0 warriors"]);
    assert_eq!(
        (bench.game.prompt(), &*bench.help().entries[3].0),
        ("warriors>".into(), "run FILE")
    );
}

#[test]
fn run_asks_the_session_to_read_a_file() {
    let mut bench = start_with(&[], "Status");
    assert_eq!(bench.play("RUN \"my file.txt\""), Ok(Next::Feed("my file.txt".into())));
    assert!(matches!(bench.play("run"), Ok(Next::Ask(_))));
}

#[test]
fn the_scene_has_the_newest_warriors_that_fit() {
    let bench = start_with(&[], "Warrior A 1 Warrior B 0 Warrior C 3");
    assert!(
        bench
            .game
            .scene(Size::new(3, 9))
            .to_string()
            .starts_with("warrior  strength\nB               0  dead\nC               3\n")
    );
}

#[derive(Default, Clone, Serialize, Deserialize)]
struct Gold(u8);

#[typetag::serde(name = "warriors.battle")]
impl Ledger for Gold {}

#[derive(Default, Clone, Serialize, Deserialize)]
struct Fame(u8);

#[typetag::serde(name = "test.fame")]
impl Ledger for Fame {}

#[test]
fn each_ledger_is_kept_apart_and_restored() {
    let mut roster = Roster::new();
    roster.write_ledger(|gold: &mut Gold| gold.0 += 1);
    roster.write_ledger(|fame: &mut Fame| fame.0 += 5);
    roster.begin();
    roster.write_ledger(|gold: &mut Gold| gold.0 += 1);
    let read =
        |roster: &Roster| (roster.ledger::<Gold>().unwrap().0, roster.ledger::<Fame>().unwrap().0);
    assert_eq!(read(&roster), (2, 5));
    let change = roster.commit().unwrap();
    roster.restore(change).unwrap();
    assert_eq!(read(&roster), (1, 5));
    let stray = serde_json::from_value(json!([{"ledger": {"index": 2, "was": null}}])).unwrap();
    assert!(roster.restore(stray).is_err() && roster.get(WarriorId(0)).is_none());
    let id = roster.enlist("Ada".parse().unwrap(), None, Strength::new(1)).unwrap();
    let ada = roster.get(id).unwrap();
    assert_eq!((ada.name().as_str(), ada.strength().get()), ("Ada", 1));
}

struct InvalidVerbs;

impl Plugin for InvalidVerbs {
    fn name(&self) -> &'static str {
        "wrong"
    }

    fn register(&self, registrar: &mut Registrar) {
        let parse = |words: &mut Words<'_>| Err(words.name().unwrap_err());
        registrar.add(Verb::new("Run", "", parse).keeps::<Gold>());
    }
}

#[test]
fn a_verb_is_checked_for_its_word_its_example_and_its_tags() {
    let problems = build_registry(&[&Warriors, &InvalidVerbs]).err().unwrap().to_string();
    for expected in [
        "rejects its own example",
        "both claim the word 'run'",
        "both claim the save tag 'warriors.battle'",
    ] {
        assert!(problems.contains(expected), "{problems}");
    }
}

#[test]
fn an_invalid_save_is_rejected() {
    let mut bench = start_with(&[], "Warrior A 7 Warrior B 5 Battle A B");
    for (pointer, value, expected) in [
        ("/roster/warriors/1/name", json!("A"), "duplicate name"),
        ("/roster/warriors/1/name", json!("A B"), "more than one word"),
        ("/roster/warriors/1/name", json!(""), "is empty"),
        ("/roster/warriors/1/name", json!("\u{7}"), "control character"),
        (
            "/history/done/2/before/0/strength/id",
            json!(2),
            "history.done[2].before: id 2 does not match the roster",
        ),
        (
            "/history/done/1/before/0/enlisted",
            json!(0),
            "history.done[1].before: id 0 does not match",
        ),
    ] {
        assert!(bench.refusal(pointer, value).contains(expected), "{pointer}");
    }
}

#[test]
fn a_comment_may_end_a_line_and_a_name_may_contain_a_hash_sign() {
    let mut bench = Workbench::start(&[&Warriors], Battlefield::start, 1, &[]).unwrap();
    for line in ["Warrior Ada 5 # the hero", "Warrior #1 2 #2 Status", "Warrior C# 1\t#"] {
        bench.play(line).unwrap();
    }
    bench.play("Battle Ada #1 # Battle Ada C#").unwrap();
    assert_eq!(bench.events.texts("warriors::battle"), ["Ada battles #1\nAda defeats #1"]);
    assert_eq!(bench.game.status(), "3 warriors");
}

#[test]
fn after_many_errors_only_the_newest_names_are_suggested() {
    let mut bench = Workbench::start(&[&Warriors], Battlefield::start, 1, &[]).unwrap().unseen();
    let others = (0..100).map(|number| format!("K{number}"));
    for name in ["Oldest".into()].into_iter().chain(others).chain(["Newest".into()]) {
        bench.play(&format!("Warrior {name} 1")).unwrap();
    }
    let mut is_suggested =
        |name| bench.play(&format!("Battle {name} K1")).unwrap_err().contains("did you");
    assert!((0..100).all(|_| is_suggested("Oldst")));
    assert!(!is_suggested("Oldst") && is_suggested("Newst"));
}
