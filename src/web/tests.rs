//! The engine as the page meets it: JSON in, and JSON out. `web/tests/` has the page itself.

mod asking;
mod keeping;
mod links;
mod playing;

use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};

use super::engine::Engine;
use super::platform::Platform;
use crate::{App, Builtins, Seed};

const WAR: &str = "ants/seed=1&rules=trails";

/// It moves on whenever it is read, so that work is sliced alike on every machine.
fn now() -> Duration {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    READINGS.set(READINGS.get() + 1);
    Duration::from_micros(20 * READINGS.get())
}

struct Page(Engine);

impl Page {
    fn new() -> Self {
        let platform = Platform {
            now,
            seed: || Seed::new(7),
            date: || "today".into(),
            sources: || {
                let (path, text) =
                    ("src/games/ants/perks.rs", include_str!("../games/ants/perks.rs"));
                json!([{ "path": path, "text": text }]).to_string()
            },
        };
        Self(Engine::new(App::new().plugin(Builtins).registry().unwrap(), platform))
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

    fn checkpoint(&mut self) -> Value {
        self.ask(json!({ "for": "checkpoint" })).unwrap()
    }

    /// The save of all its games.
    fn world(&mut self) -> String {
        text(&self.checkpoint()["world"]).into()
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
