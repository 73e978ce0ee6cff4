//! Explanations of events, and the lessons.

use serde_json::{Value, json};

use super::{Page, WAR, list, text, troubles};

fn explain(page: &mut Page, event: &Value) -> Vec<Value> {
    let report =
        page.order(json!({ "to": "explain", "moment": event["moment"], "text": event["text"] }));
    assert_eq!(troubles(&report), "");
    list(&report["trace"]["stops"]).to_vec()
}

#[test]
fn every_event_of_a_war_is_explained_by_calls_that_lead_to_it() {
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
fn every_lesson_has_its_heading_and_each_full_one_a_diagram_and_a_scene() {
    let mut page = Page::new();
    let lessons = page.ask(json!({ "for": "catalogue" })).unwrap()["lessons"].take();
    assert_eq!(list(&lessons).iter().map(|part| list(part).len()).collect::<Vec<_>>(), [12, 13, 0]);
    for (part, is_full) in [(&lessons[0], true), (&lessons[1], false)] {
        for name in list(part).iter().map(|lesson| &lesson["name"]) {
            let nodes = page.ask(json!({ "for": "lesson", "name": name })).unwrap()[1].take();
            let count =
                |kind: &str| list(&nodes).iter().filter(|node| node["node"] == kind).count();
            assert_eq!(nodes[0]["tag"], "h1", "{name}");
            assert_eq!(count("scene"), usize::from(is_full), "{name}");
            assert!(!is_full || count("diagram") > 0, "{name}");
        }
    }
    assert!(
        page.ask(json!({ "for": "lesson", "name": "decoratr" })).unwrap_err().contains("decorator")
    );
}
