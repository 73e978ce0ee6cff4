//! Explanations of events, and the lessons.

use serde_json::{Value, json};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins, Pattern};

use super::{Page, WAR, list, text, troubles};

fn trace(page: &mut Page, event: &Value) -> Value {
    let (moment, text, repeats) = (&event["moment"], &event["text"], event["repeats"].as_u64());
    let mut report = page.order(
        json!({ "to": "explain", "moment": moment, "text": text, "repeats": repeats.unwrap_or(0) }),
    );
    assert_eq!(troubles(&report), "");
    report["trace"].take()
}

fn explain(page: &mut Page, event: &Value) -> Vec<Value> {
    list(&trace(page, event)["stops"]).to_vec()
}

/// Returns the cause of the last event of `link` whose line contains `words`, and its methods.
fn why(link: &str, words: &str) -> (String, Vec<String>) {
    let mut page = Page::new();
    let events = page.follow(link)["events"].take();
    let event = list(&events).iter().rfind(|event| text(&event["line"][0]).contains(words));
    let trace = trace(&mut page, event.unwrap_or_else(|| panic!("no '{words}' in {link}")));
    let methods = list(&trace["stops"]).iter().filter_map(|stop| stop["call"]["method"].as_str());
    (text(&trace["cause"]).into(), methods.map(String::from).collect())
}

#[test]
fn each_kind_of_event_has_its_deciding_values_and_the_call_that_decided_it() {
    let (classic, trails) = ("ants/seed=7/cycle=68", "ants/seed=7&rules=trails/cycle=452");
    let after_a_fall = "ants/seed=3719470436&rules=trails/cycle=411";
    let no_raids = "ants/seed=2&raid-odds=0&size=8x8/cycle=85";
    let famine = "ants/seed=1&rules=trails&food=0&raid-odds=0&kill-odds=0/cycle=1500";
    let ladder = "ants/seed=2&rules=trails&queens=rung5,rung3/cycle=14";
    let with_a_march = "ants/seed=5&rules=trails&queens=rung5,rung4/cycle=67";
    let puzzle = "knight/puzzle=5/do=F&do=U1+L1&do=U9&do=S";
    let battle = "warriors//line=Warrior+A+5+Warrior+B+3+Battle+A+B+Battle+A+B+Status";
    for (link, event, cause, method) in [
        (
            classic,
            "hill 1, Bramble",
            "the site (2,4), and the builder was given the warlike",
            "build",
        ),
        (
            classic,
            "14: warrior 20 of hill 4 kills",
            "rolled 1 out of 100, where 50 or",
            "kill_odds",
        ),
        (classic, "14: warrior 20 of hill 4 earns", "out of 8, it drew fury", "create"),
        (
            classic,
            "destroys hill",
            "Warrior 5 entered hill 4 and rolled 12 out of 100, where 20",
            "raid_odds",
        ),
        (
            classic,
            "hill 4 falls",
            "because warrior 5 of hill 2 entered it and rolled 12",
            "raid_odds",
        ),
        (classic, "duel with 58", "63 (sting) began with 12 health and lost 9, while", "strike"),
        (classic, "and dies", "97 out of 100, where 30 or less succeeds (20 without", "raid_odds"),
        ("ants/seed=7/cycle=533", "last one", "hill 2 just did because warrior 182", "raid_odds"),
        (
            no_raids,
            "hill 2 falls",
            "no forager left: the last one died when warrior 151",
            "kill_odds",
        ),
        (
            trails,
            "hill 2 falls",
            "no food and no forager left: the last one died when",
            "kill_odds",
        ),
        (trails, "sends 15", "had 15 guards, and hill 2 had 3 warriors", "orders"),
        (trails, "sends 15", "; she marches when she has 10 more guards than 1.5 times", "orders"),
        (after_a_fall, "sends 12", "had 12 guards, and hill 4 had 1 warrior (1 on", "orders"),
        (ladder, "to hold", "the rung5 queen of hill 1 ordered: breed", "orders"),
        (with_a_march, "gather", "In cycle 67, the rung5 queen of hill 1 ordered", "orders"),
        (trails, "alarm", "Forager 131 survived an attack by a marching warrior", "next"),
        (
            trails,
            "all 15 attackers",
            "warrior 121, which it began with 12 health against 26",
            "strike",
        ),
        (famine, "have starved", "pieces of food every 200 cycles, its store is empty", "emit"),
        (famine, "falls", "the last one died when it starved", "emit"),
        (
            puzzle,
            "punch",
            "the enemy at (2,5), whose health fell from 2 to 1, and he was pushed to (1,5)",
            "execute",
        ),
        ("knight/seed=3/do=D1+R2+U+F", "punch", "he stayed because (1,1) is not free", "execute"),
        ("knight/puzzle=1/do=hint", "Hint", "starts with the punch from (3,3), facing up", "emit"),
        (puzzle, "Blocked", "(1,4) has an enemy", "restore"),
        (puzzle, "Level cleared", "spent 140, and the solver's best plan costs 140", "execute"),
        (battle, "defeats", "A had strength 5 and B had 3", "execute"),
        (battle, "dead", "a warrior with 0 is dead, so there was no fight", "execute"),
        (battle, "There are", "line 1 of the file, 'Warrior A 5", "execute"),
    ] {
        let (found, methods) = why(link, event);
        assert!(found.contains(cause), "{event}: {found}");
        assert!(methods.iter().any(|called| called == method), "{event}: {methods:?}");
    }
}

#[test]
fn events_with_the_same_text_each_have_their_own_cause() {
    // The warrior's 29th win, which is not in the feed, earns the same perk in the same cycle.
    let (cause, _) = why("ants/seed=7&rules=trails/cycle=647", "hill 3 has won 30");
    assert!(cause.contains("won 30 fights"), "{cause}");

    let mut page = Page::at("knight/board=%243");
    let mut punches = page.enter("R F F")["events"].take();
    assert_eq!(punches[0]["text"], punches[1]["text"]);
    punches[1]["repeats"] = 1.into();
    for (punch, health) in list(&punches).iter().zip(["from 3 to 2", "from 2 to 1"]) {
        assert!(text(&trace(&mut page, punch)["cause"]).contains(health));
    }
}

#[test]
fn every_event_of_a_war_has_a_cause_and_calls_that_lead_to_it() {
    let mut page = Page::new();
    let events = page.follow(&format!("{WAR}/cycle=500"))["events"].take();
    let (world, mut raids) = (page.world(), 0);
    assert!(list(&events).len() > 10);
    for event in list(&events) {
        let stops = explain(&mut page, event);
        let output = stops.iter().rfind(|stop| stop["kind"] == "output").unwrap();
        assert!(
            text(&event["text"]).starts_with(text(&output["text"]).trim_end_matches('…')),
            "{event}"
        );
        assert!(
            stops.iter().any(|stop| stop["kind"] == "note" && stop["pattern"].is_null()),
            "{event}"
        );
        raids += stops.iter().filter(|stop| stop["call"]["method"] == "raid_odds").count();
    }
    assert!(raids > 0 && page.world() == world);
}

#[test]
fn one_event_has_fewer_calls_than_its_whole_cycle() {
    let mut page = Page::new();
    let events = page.follow(&format!("{WAR}/cycle=500"))["events"].take();
    let event = list(&events).last().unwrap();
    let whole = explain(&mut page, &json!({ "moment": event["moment"] }));
    assert!(explain(&mut page, event).len() < whole.len());
}

#[test]
fn an_earlier_move_is_explained_after_later_ones_and_after_a_reload() {
    let mut page = Page::at("warriors");
    page.enter("Warrior A 5 Warrior B 3");
    let battle = page.enter("Battle A B")["events"][0].take();
    page.enter("Warrior C 9 Battle A C");
    let stops = explain(&mut page, &battle);
    assert!(stops.iter().any(|stop| stop["call"]["method"] == "execute"), "{stops:?}");

    let mut reloaded = Page::new();
    reloaded.order(json!({ "to": "restore", "checkpoint": page.checkpoints()["warriors"] }));
    assert_eq!(explain(&mut reloaded, &battle).len(), stops.len());
}

#[test]
fn a_scene_includes_its_source_code() {
    let scene = Page::new().ask(json!({ "for": "scene", "name": "decorator" })).unwrap();
    let is_fury =
        |stop: &&Value| stop["call"]["to"] == "Fury" && stop["call"]["method"] == "strike";
    let source = &list(&scene["stops"]).iter().find(is_fury).unwrap()["source"];
    let line = usize::try_from(source["line"].as_u64().unwrap()).unwrap();
    let pieces = list(&scene["files"][text(&source["file"])][line - 1]).iter();
    assert!(pieces.map(|piece| text(&piece[0])).collect::<String>().contains("fn strike("));
}

#[test]
fn every_call_of_a_scene_shows_the_line_that_made_it() {
    let mut page = Page::new();
    for name in Pattern::ALL.iter().map(|pattern| pattern.name()) {
        let scene = page.ask(json!({ "for": "scene", "name": name })).unwrap();
        for stop in list(&scene["stops"]).iter().filter(|stop| stop["call"].is_object()) {
            let (call, caller) = (&stop["call"], &stop["caller"]);
            assert!(caller.is_object(), "{name}: {call}");
            let (file, number) = (text(&caller["file"]), caller["line"].as_u64().unwrap());
            let pieces = list(&scene["files"][file][usize::try_from(number).unwrap() - 1]);
            let line: String = pieces.iter().map(|piece| text(&piece[0])).collect();
            assert!(line.contains(&format!(".{}(", text(&call["method"]))), "{name}: {line}");
            assert!(!file.contains("xray") && !line.contains("xray"), "{name}: {file}: {line}");
        }
    }
}

#[test]
fn every_scene_makes_the_same_calls_as_in_a_terminal() {
    let mut page = Page::new();
    let terminal = Sandbox::new(App::new().plugin(Builtins)).unwrap();
    for name in Pattern::ALL.iter().map(|pattern| pattern.name()) {
        let scene = page.ask(json!({ "for": "scene", "name": name })).unwrap();
        let calls = list(&scene["stops"]).iter().filter(|stop| stop["kind"] == "call");
        let calls =
            calls.map(|stop| ["to", "method"].map(|key| text(&stop["call"][key])).join("."));
        let printed = terminal.pipe(&format!("explain {name} --step"), b"");
        let expected =
            printed.text().split(" -> ").skip(1).map(|rest| rest.split('(').next().unwrap());
        assert_eq!(calls.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn every_lesson_starts_with_its_title_and_only_a_full_one_has_a_scene() {
    let mut page = Page::new();
    let parts = page.ask(json!({ "for": "catalogue" })).unwrap()["lessons"].take();
    assert_eq!(
        list(&parts).iter().map(|part| list(part).len()).collect::<Vec<_>>(),
        [12, 4, 12, 0]
    );
    for (index, part) in list(&parts).iter().enumerate() {
        for name in list(part).iter().map(|lesson| &lesson["name"]) {
            let lesson = page.ask(json!({ "for": "lesson", "name": name })).unwrap();
            assert_eq!(lesson["nodes"][0]["level"], 1, "{name}");
            assert_eq!(lesson["hasScene"], index == 0, "{name}");
        }
    }
    assert!(
        page.ask(json!({ "for": "lesson", "name": "decoratr" })).unwrap_err().contains("decorator")
    );
}

#[test]
fn a_page_of_the_manual_has_unique_slugs_and_resolved_links() {
    let markdown =
        "## Open/closed, `a_b`\n## Open/closed, a_b\n[a](lessons/state.md#intent)[b](../x.md)";
    let query = json!({ "for": "markdown", "folder": "docs/", "markdown": markdown });
    let nodes = Page::new().ask(query).unwrap();
    assert_eq!([0, 1].map(|at| text(&nodes[at]["slug"])), ["openclosed-a_b", "openclosed-a_b-1"]);
    let target = |at: usize| &nodes[2]["children"][at]["target"];
    assert_eq!(*target(0), json!({ "to": "lesson", "name": "state", "section": "intent" }));
    assert_eq!(*target(1), json!({ "to": "file", "path": "x.md", "section": "" }));
}
