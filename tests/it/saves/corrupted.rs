//! Frozen files with one value changed at random. Each must work, or fail with an error that
//! names the file.

use std::fs;

use serde_json::{Value, json};
use tiltyard::{Dice, Seed};

use crate::compatibility::frozen::{self, TABLE, sandbox};
use crate::support::project;

/// Adds the JSON pointers of `value` and of everything inside it to `all`.
fn collect_pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    all.push(path.into());
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| collect_pointers(item, &format!("{path}/{index}"), all)),
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, item)| collect_pointers(item, &format!("{path}/{key}"), all));
        }
        _ => {}
    }
}

/// Returns a replacement for `old`: a nearby value, an extreme one, or one from `elsewhere`.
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

/// Each game accepts some of these lines, and rejects the others.
const PLAY: &[u8] =
    b"2 3\nstate\ninspect 5\ninspect hill 1\nrewind\nU1 F\nundo\nundo\nredo\nredo\n\
    redo\n2(R1 F)\nreplay\nhistory\nscore\npuzzles\npuzzle 2\nundo\nrestart\n\
    Hire Lot Ada\nBattle Ada Bors\nBattle Lot Uther\nStatus\n";

/// Edits one value of a save and plays it, `times` times. Returns how many of the saves loaded.
pub fn edit_and_play(times: u32) -> u32 {
    let (sandbox, mut dice, mut loaded) = (sandbox(), Dice::new(Seed::new(1)), 0);
    let saves = frozen::saves().into_iter().map(|file| {
        let (save, mut places) =
            (serde_json::from_slice(&fs::read(file).unwrap()).unwrap(), Vec::new());
        collect_pointers(&save, "", &mut places);
        (save, places)
    });
    let saves: Vec<(Value, _)> = saves.collect();
    for _ in 0..times {
        let (mut save, places) =
            dice.pick(&saves).map(|(save, places)| (save.clone(), places)).unwrap();
        let [place, other] = [(); 2].map(|()| dice.pick(places).unwrap());
        let value = edit(save.pointer(place).unwrap(), save.pointer(other).unwrap(), &mut dice);
        let what = format!("{place} = {value}");
        *save.pointer_mut(place).unwrap() = value;
        fs::write(sandbox.saves().join("a.json"), save.to_string()).unwrap();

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
fn an_edited_save_is_either_rejected_or_playable() {
    assert!((30..270).contains(&edit_and_play(300)), "both outcomes should be common");
}

/// Edits one cell of an experiment's table and resumes it, `times` times. Returns how many of the
/// tables were accepted.
pub fn edit_and_resume(times: u32) -> u32 {
    let (sandbox, mut dice, mut resumed) = (sandbox(), Dice::new(Seed::new(1)), 0);
    let table = fs::read_to_string(project("tests/frozen/v1/table.csv")).unwrap();
    let cells: Vec<_> = table.split_inclusive([',', '\n']).collect();
    let odd =
        ["", "0", "-1", "1.5", "\"", "\n", "1,1", "true", "\u{1b}[2J", "18446744073709551615"];
    let file = sandbox.saves().join("a.csv");
    let command = format!("{TABLE} --csv {:?} --resume", file.display().to_string());
    let report = sandbox.pipe(&command, b"");
    for _ in 0..times {
        let place = dice.below(cells.len().try_into().unwrap()) as usize;
        let value = *if dice.toss() { dice.pick(&odd) } else { dice.pick(&cells) }.unwrap();
        let ending = &cells[place][cells[place].len() - 1..];
        let (before, after) = (cells[..place].concat(), cells[place + 1..].concat());
        let edited = [&before, value.strip_suffix(',').unwrap_or(value), ending, &after].concat();
        fs::write(&file, &edited).unwrap();

        let played = sandbox.pipe(&command, b"");
        if played.errors().contains("cannot resume") {
            assert!(played.status() == 1 && played.errors().contains("a.csv"), "{edited}");
            assert_eq!(fs::read_to_string(&file).unwrap(), edited);
        } else {
            resumed += 1;
            assert_eq!((played.status(), played.text()), (0, report.text()), "{edited}");
        }
    }
    resumed
}

#[test]
fn an_edited_table_is_either_rejected_unchanged_or_resumed() {
    assert!((5..55).contains(&edit_and_resume(60)), "both outcomes should be common");
}
