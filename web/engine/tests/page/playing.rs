//! What the engine reports about each game during play.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Page, WAR, list, parts, text, troubles};

#[test]
fn the_catalogue_lists_each_game_with_its_settings_and_presets() {
    let catalogue = Page::new().ask(json!({ "for": "catalogue" })).unwrap();
    let [ants, knight, warriors] = list(&catalogue["games"]) else { panic!("{catalogue}") };
    assert_eq!(ants["entries"][1]["settings"], json!([["rules", "trails"]]));
    assert!(list(&knight["settings"]).iter().any(|setting| setting["takes"] == "file"));
    assert_eq!(warriors["reads"][1], include_str!("../../../../warriors.txt"));
}

#[test]
fn an_ant_keeps_its_id_as_it_moves() {
    let places = |view: &Value| -> BTreeMap<_, _> {
        let movers = list(&parts(&view["picture"], "map")[0]["movers"]).chunks(4);
        let numbers = movers.map(|mover| [0, 1, 3].map(|index| mover[index].as_u64().unwrap()));
        numbers.map(|[row, column, id]| (id, [row, column])).collect()
    };
    let mut page = Page::at(&format!("{WAR}/cycle=30"));
    let before = places(&page.view());
    let after = places(&page.order(json!({ "to": "run", "cycles": 1 }))["view"]);
    let moves = before.iter().filter_map(|(id, from)| Some((from, after.get(id)?)));
    let steps: Vec<_> = moves.map(|(a, b)| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])).collect();
    assert!(
        steps.len() > 20 && steps.contains(&1) && steps.iter().all(|&step| step <= 3),
        "{steps:?}"
    );
}

#[test]
fn a_run_is_sampled_for_the_chart_and_ends_with_a_summary() {
    let (mut page, mut cycles) = (Page::at(WAR), Vec::new());
    let last = loop {
        let report = page.order(json!({ "to": "run", "cycles": 1_000_000 }));
        cycles.extend(
            list(&report["samples"]).iter().map(|sample| sample["cycle"].as_u64().unwrap()),
        );
        if report["view"]["isOver"] == true {
            break report;
        }
    };
    assert!(cycles.len() > 200 && cycles.is_sorted(), "{cycles:?}");
    assert!(cycles.last() == last["view"]["cycle"].as_u64().as_ref());
    assert!(last["view"]["summary"].to_string().contains("Winner"));
    assert!(page.order(json!({ "to": "goBack", "cycle": 9 }))["view"]["summary"].is_null());
}

#[test]
fn only_a_command_that_changes_the_game_changes_its_future() {
    let mut page = Page::at(&format!("{WAR}/cycle=20"));
    for line in ["help", "inspect 1", "save", "typo", "duel ram vs plain", "run 2", "rewind"] {
        assert_eq!(page.enter(line)["isFutureChanged"], false, "{line}");
    }
    assert_eq!(page.enter("load")["isFutureChanged"], true);
}

#[test]
fn each_showcase_is_a_valid_link_to_its_own_entry() {
    let catalogue = Page::new().ask(json!({ "for": "catalogue" })).unwrap();
    for entry in list(&catalogue["games"]).iter().flat_map(|game| list(&game["entries"])) {
        assert_eq!(Page::at(text(&entry["showcase"])).view()["name"], entry["name"]);
    }
}

#[test]
fn a_game_in_progress_reports_how_much_is_complete() {
    let completion = |page: &mut Page| {
        let done = page.ask(json!({ "for": "games" })).unwrap()[0]["completion"].take();
        format!("{} of {}", done["done"], done["total"])
    };
    for (link, before, after) in [
        ("knight/seed=1", "0 of 11", "1 of 11"),
        ("knight/seed=1&size=9x5", "0 of 11", "1 of 11"),
        ("knight/board=%241", "0 of 1", "1 of 1"),
    ] {
        let mut page = Page::at(link);
        assert_eq!(completion(&mut page), before, "{link}");
        let solution = page.enter("solve")["events"][0]["text"].take();
        page.enter(text(&solution).lines().next().unwrap().trim_start_matches("Solution: "));
        assert_eq!(completion(&mut page), after, "{link}");
    }
    let mut page = Page::at("knight/puzzle=1");
    page.enter("U1 F");
    assert_eq!(completion(&mut page), "1 of 28");
}

#[test]
fn errors_name_the_pages_controls_and_not_the_terminals() {
    let mut page = Page::new();
    assert_eq!(
        troubles(&page.follow("knight/seed=x&size=1x1&board=%24%3F")),
        "Seed: 'x' is not a whole number from 0 to 18446744073709551615\n\
         Size: cannot be given with the setting “Board”\n\
         Size: '1x1' is not a size from 3x5 to 10x15 (rows x columns)\n\
         Board: line 1: unknown mark '?'; a board has only . # $ 1 2 3"
    );
    assert_eq!(troubles(&page.follow("ants/scent=9")), "Scent: needs the setting “Rules: trails”");

    let armed = Page::at("warriors").enter("Warrior Ada --weapons 5")["troubles"][0].take();
    let cause = "'--weapons' is a weapon, which needs the setting “Weapons”, or";
    assert!(text(&armed["cause"]).contains(cause), "{armed}");
    assert_eq!(armed["control"]["name"], "weapons");
    let puzzles = Page::at("knight").enter("puzzles")["troubles"][0].take();
    assert!(text(&puzzles["cause"]).ends_with("the list of games"), "{puzzles}");

    for game in ["ants", "knight", "warriors"] {
        let help = Page::at(game).enter("help")["picture"].to_string();
        let terms = ["Ctrl-C", "full screen", "menu", "FILE", " --"];
        assert!(help.contains("xray") && !terms.iter().any(|term| help.contains(term)), "{help}");
    }
}

#[test]
fn a_close_up_of_a_warrior_shows_its_layers() {
    let mut page = Page::at(&format!("{WAR}/cycle=300"));
    let targets = page.view()["targets"].take();
    let champion = list(&targets).iter().find(|name| text(name).starts_with('#')).unwrap();
    let seen = page.order(json!({ "to": "watch", "target": champion }))["view"]["closeUp"].take();
    let layers = list(&parts(&seen["seen"][1], "layers")[0]["names"]).to_vec();
    assert!(layers.len() > 1 && layers.last().unwrap() == "plain", "{layers:?}");
    assert!(page.ask(json!({ "for": "targetAt", "cell": seen["seen"][0] })).unwrap().is_string());
}

#[test]
fn the_odds_depend_on_the_order_and_change_nothing() {
    let mut page = Page::at(WAR);
    let world = page.world();
    let mut odds = |stacks| page.ask(json!({ "for": "odds", "stacks": stacks }));
    let ahead = odds(json!([["fury", "blade"], ["blade", "fury"]])).unwrap();
    let behind = odds(json!([["blade", "fury"], ["fury", "blade"]])).unwrap();
    assert!(ahead["percent"].as_f64() > Some(60.0) && behind["percent"].as_f64() < Some(40.0));
    assert!(odds(json!([["furry"], []])).unwrap_err().contains("furry"));
    assert!(page.world() == world);
    assert_eq!(troubles(&page.enter(text(&ahead["line"]))), "");
}

#[test]
fn clicking_a_cell_moves_the_knight_there_or_makes_him_face_it() {
    let squares = |view: &Value| list(&parts(&view["picture"], "grid")[0]["squares"]).to_vec();
    let hero =
        |view| squares(&view).into_iter().find(|square| square["piece"]["is"] == "hero").unwrap();
    let start = Page::at("knight/seed=3&size=5x7").view();
    let (mut walks, mut approaches) = (0, 0);
    for cell in (0..35).map(|index| json!([index / 7, index % 7])) {
        let mut page = Page::at(text(&start["link"]));
        let line = page.ask(json!({ "for": "lineFor", "cell": cell })).unwrap();
        let Some(line) = line.as_str() else { continue };
        assert!(!page.ask(json!({ "for": "preview", "line": line })).unwrap().is_null());
        assert_eq!(page.view()["link"], start["link"]);

        let knight = hero(page.enter(line)["view"].take());
        let [row, column] = [0, 1].map(|axis| knight["at"][axis].as_u64().unwrap());
        if squares(&start).iter().all(|square| square["at"] != cell) {
            assert_eq!(knight["at"], cell, "{line}");
            walks += 1;
        } else {
            let ahead = match text(&knight["piece"]["value"]) {
                "up" => [(row + 4) % 5, column],
                "down" => [(row + 1) % 5, column],
                "left" => [row, (column + 6) % 7],
                _ => [row, (column + 1) % 7],
            };
            assert_eq!(json!(ahead), cell, "{line}");
            approaches += 1;
        }
    }
    assert!(walks > 10 && approaches > 1, "{walks} and {approaches}");
}

#[test]
fn each_puzzle_is_a_choice_and_a_solved_one_shows_its_score() {
    let mut page = Page::at("knight/puzzles");
    let list_of = |page: &mut Page| page.view()["picture"].take();
    let before = list_of(&mut page);
    assert_eq!(parts(&before, "choice").len(), 28);
    page.enter(text(&parts(&before, "choice")[1]["line"]));
    let solution = page.enter("solve")["events"][0]["text"].take();
    page.enter(text(&solution).lines().next().unwrap().trim_start_matches("Solution: "));
    page.enter("puzzles");
    assert!(text(&parts(&list_of(&mut page), "choice")[1]["note"]).contains("your best"));
}

#[test]
fn a_file_reports_its_output_and_its_errors_with_line_numbers() {
    let mut page = Page::at("warriors");
    let file =
        json!({ "name": "w.txt", "text": "Warrior A 5\nWarrior B x\nWarrior C 2\nBattle A C" });
    let report = page.order(json!({ "to": "feed", "file": file }));
    assert!(troubles(&report).starts_with("w.txt:2: "), "{report}");
    assert_eq!(report["output"], json!(["A battles C\nA defeats C"]));
}

#[test]
fn another_programs_output_is_checked() {
    let check = |output: &str| {
        let file = json!({ "name": "w.txt", "text": "Warrior A 5\nWarrior C 2\nBattle A C" });
        let submission = json!({ "name": "mine", "text": output });
        troubles(
            &Page::at("warriors")
                .order(json!({ "to": "feed", "file": file, "submission": submission })),
        )
    };
    assert_eq!(check("A battles C\nA defeats C\n"), "");
    assert!(check("A battles C\nC defeats A\n").starts_with("mine:2: "));
}

#[test]
fn a_file_cannot_be_opened_by_its_name() {
    assert!(troubles(&Page::at("warriors").enter("run w.txt")).contains("drop it on the editor"));
}
