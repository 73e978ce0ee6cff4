//! Tests the engine through its JSON messages. `web/tests/` tests the page itself.

#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod explaining;
mod links;
mod playing;
mod saving;

use serde_json::{Value, json};
use tiltyard::Builtins;
use tiltyard_web_engine::HeadlessEngine;

static SOURCES: [&tiltyard_patterns::trace::EmbeddedSource; 1] = [&tiltyard_games::SOURCE];

const WAR: &str = "ants/seed=1&rules=trails";

/// Sends messages to an engine, as the page does.
struct Page(HeadlessEngine);

impl Page {
    fn new() -> Self {
        Self(HeadlessEngine::new(&[&Builtins], &SOURCES).unwrap())
    }

    fn at(link: &str) -> Self {
        let mut page = Self::new();
        assert_eq!(troubles(&page.follow(link)), "");
        page
    }

    fn send(&mut self, message: &Value) -> Result<Value, String> {
        serde_json::from_str(&self.0.answer(&message.to_string())).unwrap()
    }

    /// Sends an order, and returns the report of its first time slice.
    fn begin(&mut self, order: Value) -> Value {
        self.send(&Value::from_iter([("order", order)])).unwrap()
    }

    /// Runs an order to its end. Returns the last report, with the lists of all reports combined.
    fn order(&mut self, order: Value) -> Value {
        let mut all = self.begin(order);
        while !all["progress"].is_null() {
            let mut next = self.begin(json!({ "to": "goOn" }));
            for name in ["events", "remarks", "troubles", "output"] {
                next[name] = [list(&all[name]), list(&next[name])].concat().into();
            }
            all = next;
        }
        all
    }

    fn follow(&mut self, link: &str) -> Value {
        self.order(json!({ "to": "follow", "link": link }))
    }

    fn enter(&mut self, line: &str) -> Value {
        self.order(json!({ "to": "type", "line": line }))
    }

    fn view(&mut self) -> Value {
        self.order(json!({ "to": "goOn" }))["view"].take()
    }

    fn ask(&mut self, query: Value) -> Result<Value, String> {
        self.send(&Value::from_iter([("query", query)]))
    }

    fn checkpoints(&mut self) -> Value {
        self.ask(json!({ "for": "checkpoints" })).unwrap()
    }

    /// Returns a save of all games in progress.
    fn world(&mut self) -> String {
        text(&self.ask(json!({ "for": "world" })).unwrap()).into()
    }

    fn saves(&mut self) -> Vec<String> {
        let saves = self.ask(json!({ "for": "saves" })).unwrap();
        list(&saves).iter().map(|save| text(&save["name"]).into()).collect()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Returns the report's errors and warnings, one on each line, as `place: cause`.
fn troubles(report: &Value) -> String {
    let lines = list(&report["troubles"]).iter().map(|trouble| {
        format!("{}: {}", trouble["place"].as_str().unwrap_or_default(), text(&trouble["cause"]))
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Returns the parts of `picture` that are of this kind.
fn parts<'a>(picture: &'a Value, kind: &str) -> Vec<&'a Value> {
    list(picture).iter().filter(|part| part["part"] == kind).collect()
}

#[test]
fn an_invalid_message_is_rejected_and_the_engine_continues() {
    let mut page = Page::at(WAR);
    assert!(page.send(&json!({ "order": { "to": "dance" } })).unwrap_err().contains("dance"));
    assert_eq!(page.view()["game"], "ants");
}
