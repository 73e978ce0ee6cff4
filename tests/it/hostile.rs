//! Seeded garbage of the kinds that the fuzz targets try: nothing may panic, and nothing be lost.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Dice, Seed};

use crate::support::{files, project};

fn sandbox() -> Sandbox {
    Sandbox::new(App::new().plugin(Builtins)).unwrap()
}

/// Words of a grammar in any order, mixed with any bytes.
fn soup(words: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let word = prop::sample::select(words).prop_map(|word| word.as_bytes().to_vec());
    prop::collection::vec(
        prop_oneof![9 => word, 1 => prop::collection::vec(any::<u8>(), 0..4)],
        0..40,
    )
    .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_warriors_file_runs_or_is_told_why_not(
        file in soup(&["Warrior ", "Battle ", "Status ", "a ", "é ", "e\u{301} ", "0 ", "18446744073709551615 ", "\n", "\r", "#"]),
    ) {
        let played = sandbox().pipe("warriors -", &file);
        prop_assert_eq!(played.status(), u8::from(played.errors().contains("error: ")));
    }

    #[test]
    fn any_lines_leave_a_knight_who_can_be_loaded(
        lines in soup(&["U", "d", "L", "R", "F ", "S ", "B", "1", "9", " ", ",", "\n", "\n", "\nundo\n", "\nredo\n", "\nhint\n"]),
    ) {
        let sandbox = sandbox();
        prop_assert_eq!(sandbox.pipe("knight --seed 1 --size 3x5 --difficulty hard --save a", &lines).status(), 0);
        prop_assert_eq!(sandbox.pipe("load a", b"replay").errors().to_owned(), "");
    }

    #[test]
    fn any_board_file_is_played_or_refused(file in soup(&["$1.\n", "..#\n", ".2.\n", "$", "1", ".", "|", "---\n", "Facing: left\n", "\n"])) {
        let sandbox = sandbox();
        let board = sandbox.saves().join("board");
        std::fs::write(&board, file).unwrap();
        let played = sandbox.pipe(&format!("knight --board {:?}", board.display().to_string()), b"R1 F\nhint");
        prop_assert_eq!(played.status() == 0, played.text().contains("Make your move:"));
    }
}

fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    all.push(path.into());
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| pointers(item, &format!("{path}/{index}"), all)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, &format!("{path}/{key}"), all));
        }
        _ => {}
    }
}

/// A value to put in place of `old`: a near miss, an extreme, or one from `elsewhere` in the save.
fn edit(old: &Value, elsewhere: &Value, dice: &mut Dice) -> Value {
    let numbers = [
        0,
        1,
        2,
        9,
        16,
        255,
        4096,
        65_536,
        u32::MAX.into(),
        (1 << 53) - 2,
        (1 << 53) - 1,
        u64::MAX,
    ];
    let strings = [
        "",
        "0",
        "1",
        "\u{1b}[2J",
        "18446744073709551615",
        "4x4",
        "300x300",
        "9999x9999",
        "left",
        "...",
        "F",
    ];
    let others = [json!(null), json!(true), json!(-1), json!(1.5), json!([]), json!({})];
    match (old, dice.below(8)) {
        (_, 0) => elsewhere.clone(),
        (_, 1) => dice.pick(&others).unwrap().clone(),
        (Value::Number(number), 2..5) => {
            json!(number.as_u64().unwrap().wrapping_add_signed(*dice.pick(&[-1, 1]).unwrap()))
        }
        (Value::Number(_), _) => json!(dice.pick(&numbers)),
        (Value::Bool(flag), _) => json!(!flag),
        (Value::Array(items), 2..5) => items.iter().skip(1).cloned().collect(),
        (Value::Array(items), _) => items.iter().chain(items.last()).cloned().collect(),
        _ => json!(dice.pick(&strings)),
    }
}

/// Small enough that edits often fall on its scents, its states and its campaign.
const WAR: &str =
    "ants --rules trails --seed 1 --size 9x14 --max-ants 30 --queens warlike,balanced --cycles 50";

/// Edits one value of a real save, `times` over. Each is refused by name, or plays and saves again.
/// Gives how many loaded.
pub fn edit_and_play(times: u32) -> u32 {
    const PLAY: &[u8] = b"2 3\nstate\ninspect 5\nU1 F\nundo\nundo\nredo\nredo\nredo\nreplay\nhistory\nBattle Ada Bors\nStatus\n";
    let (sandbox, mut dice, mut loaded) = (sandbox(), Dice::new(Seed::new(1)), 0);
    sandbox.pipe(&format!("{WAR} --save war"), b"");
    let war = sandbox.saves().join("war.json");
    let saved = std::fs::read_to_string(&war).unwrap();
    assert!(["scents", "marching", "carrying"].iter().all(|part| saved.contains(part)));
    let saves = files(&project("tests/frozen"), ".json").into_iter().chain([war.clone(), war]).map(
        |file| {
            let (save, mut places) =
                (serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap(), Vec::new());
            pointers(&save, "", &mut places);
            (save, places)
        },
    );
    let saves: Vec<(Value, _)> = saves.collect();
    for _ in 0..times {
        let (mut save, places) =
            dice.pick(&saves).map(|(save, places)| (save.clone(), places)).unwrap();
        let [place, other] = [(); 2].map(|()| dice.pick(places).unwrap());
        let value = edit(save.pointer(place).unwrap(), save.pointer(other).unwrap(), &mut dice);
        let what = format!("{place} = {value}");
        *save.pointer_mut(place).unwrap() = value;
        std::fs::write(sandbox.saves().join("a.json"), save.to_string()).unwrap();

        let played = sandbox.pipe("load a --save a", PLAY);
        if played.status() == 0 {
            loaded += 1;
            assert_eq!(sandbox.pipe("load a", b"").status(), 0, "{what}");
        } else {
            assert!(
                played.status() == 1 && played.errors().contains("a.json: error: cannot load: "),
                "{what}: {}",
                played.errors()
            );
        }
    }
    loaded
}

#[test]
fn an_edited_save_is_refused_by_name_or_plays_on() {
    assert!((30..270).contains(&edit_and_play(300)), "both outcomes should be common");
}
