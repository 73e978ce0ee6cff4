//! The engine as the page meets it: JSON in, and JSON out. `web/tests/` has the page itself.

#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod asking;
mod keeping;
mod links;
mod playing;

use serde_json::{Value, json};
use tiltyard::Builtins;
use tiltyard_web_engine::BareEngine;

static SOURCES: [&tiltyard_patterns::trace::EmbeddedSource; 1] = [&tiltyard_games::SOURCE];

const WAR: &str = "ants/seed=1&rules=trails";

struct Page(BareEngine);

impl Page {
    fn new() -> Self {
        Self(BareEngine::new(&[&Builtins], &SOURCES).unwrap())
    }

    fn at(link: &str) -> Self {
        let mut page = Self::new();
        assert_eq!(troubles(&page.follow(link)), "");
        page
    }

    fn send(&mut self, message: &Value) -> Result<Value, String> {
        serde_json::from_str(&self.0.answer(&message.to_string())).unwrap()
    }

    /// Only the first slice of the work.
    fn begin(&mut self, order: Value) -> Value {
        self.send(&Value::from_iter([("order", order)])).unwrap()
    }

    /// The last report, with the lists of all the reports before it.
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

    /// The save of all its games.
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

/// Each on a line, as `place: cause`.
fn troubles(report: &Value) -> String {
    let each = list(&report["troubles"]).iter().map(|trouble| {
        format!("{}: {}", trouble["place"].as_str().unwrap_or_default(), text(&trouble["cause"]))
    });
    each.collect::<Vec<_>>().join("\n")
}

/// The parts of `picture` that are of this kind.
fn parts<'a>(picture: &'a Value, kind: &str) -> Vec<&'a Value> {
    list(picture).iter().filter(|part| part["part"] == kind).collect()
}

#[test]
fn a_message_that_means_nothing_is_refused_and_the_engine_goes_on() {
    let mut page = Page::at(WAR);
    assert!(page.send(&json!({ "order": { "to": "dance" } })).unwrap_err().contains("dance"));
    assert_eq!(page.view()["game"], "ants");
}
