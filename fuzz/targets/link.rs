//! Any text as a page's link: it is refused, or leads to a game whose own link leads there too.

#![no_main]

use std::cell::RefCell;

use serde_json::{Value, json};
use tiltyard_fuzz::PLUGINS;
use tiltyard_web_engine::BareEngine;

thread_local! {
    // An engine is never freed, so one serves every input.
    static ENGINE: RefCell<BareEngine> = BareEngine::new(&PLUGINS, &[]).expect("no clash").into();
}

fn send(message: &Value) -> Value {
    let answer = ENGINE.with_borrow_mut(|engine| engine.answer(&message.to_string()));
    serde_json::from_str::<Result<_, String>>(&answer).expect("JSON").expect("an answer")
}

/// The report on arriving, or `None` if the link is refused or the way is long.
fn follow(link: &str) -> Option<Value> {
    let report = send(&json!({ "order": { "to": "follow", "link": link } }));
    if !report["progress"].is_null() {
        assert!(send(&json!({ "order": { "to": "stop" } }))["progress"].is_null());
        return None;
    }
    (report["troubles"] == json!([])).then_some(report)
}

/// The saved state of the game that is in view.
fn state(report: &Value) -> Value {
    let checkpoints = send(&json!({ "query": { "for": "checkpoints" } }));
    let checkpoint = &checkpoints[report["view"]["name"].as_str().expect("a name")];
    let world = checkpoint["world"].as_str().expect("a save");
    let mut world: Value = serde_json::from_str(world).expect("JSON");
    world["games"][report["view"]["game"].as_str().expect("a game")].take()
}

libfuzzer_sys::fuzz_target!(|link: &str| {
    let Some(arrived) = follow(link) else { return };
    let Some(own) = arrived["view"]["link"].as_str() else { return };
    let there = state(&arrived);
    if let Some(again) = follow(own) {
        assert_eq!(state(&again), there, "{own}");
    }
});
