//! Fuzzes the web page's links. A link must either be rejected, or open a game whose own link
//! reproduces the same state.

#![no_main]

use std::cell::RefCell;

use serde_json::{Value, json};
use tiltyard_fuzz::PLUGINS;
use tiltyard_web_engine::HeadlessEngine;

thread_local! {
    // An engine is never freed, so all inputs share one.
    static ENGINE: RefCell<HeadlessEngine> = HeadlessEngine::new(&PLUGINS, &[]).expect("no clash").into();
}

fn send(message: &Value) -> Value {
    let answer = ENGINE.with_borrow_mut(|engine| engine.answer(&message.to_string()));
    serde_json::from_str::<Result<_, String>>(&answer).expect("JSON").expect("an answer")
}

/// Opens `link` and returns the engine's report, or `None` if it is rejected or takes too long.
fn follow(link: &str) -> Option<Value> {
    let report = send(&json!({ "order": { "to": "follow", "link": link } }));
    if !report["progress"].is_null() {
        assert!(send(&json!({ "order": { "to": "stop" } }))["progress"].is_null());
        return None;
    }
    (report["troubles"] == json!([])).then_some(report)
}

/// Returns the saved state of the game that `report` shows.
fn state(report: &Value) -> Value {
    let checkpoints = send(&json!({ "query": { "for": "checkpoints" } }));
    let checkpoint = &checkpoints[report["view"]["name"].as_str().expect("a name")];
    let world = checkpoint["world"].as_str().expect("a save");
    let mut world: Value = serde_json::from_str(world).expect("JSON");
    world["games"][report["view"]["game"].as_str().expect("a game")].take()
}

libfuzzer_sys::fuzz_target!(|link: &str| {
    let Some(report) = follow(link) else { return };
    let Some(own_link) = report["view"]["link"].as_str() else { return };
    let expected = state(&report);
    if let Some(again) = follow(own_link) {
        assert_eq!(state(&again), expected, "{own_link}");
    }
});
