//! Which action `calls` shows. A typing mistake must not hide the action before it.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::trace::Step;
use tiltyard_patterns::{
    Call, Context, Cycles, Event, Game, GameKind, Help, Level, Next, Pattern, Problem, Problems,
    Registrar, Scene, Size, Topic,
};

use super::*;

/// Makes a call in its first cycle, and for every line except `hush`, `hum`, `zz` and `run`.
#[derive(Serialize, Deserialize)]
struct Bell {
    has_stepped: bool,
}

#[derive(Serialize)]
struct Hum;

impl Event for Hum {
    const TOPIC: Topic = Topic::new("bell::hum", Level::Info);
}

impl Display for Hum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("mm")
    }
}

fn ring(cx: &mut Context<'_>) {
    cx.bus().xray_call(Pattern::Command, || Call::new("Bell", "ring"));
}

#[typetag::serde(name = "test.bell")]
impl Game for Bell {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        match line {
            "hush" => {}
            "hum" => cx.emit(|| Hum),
            "zz" => return Err(Problem::new("a slip").into()),
            "ring" => ring(cx),
            "run" => return Ok(Next::Run(Cycles::UpTo(1))),
            _ => {
                ring(cx);
                return Err(Problem::new("it cracks").into());
            }
        }
        Ok(Next::Ready)
    }

    fn step(&mut self, cx: &mut Context<'_>) {
        if !std::mem::replace(&mut self.has_stepped, true) {
            ring(cx);
        }
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        "hanging".into()
    }
}

struct Bells {
    is_stepped: bool,
}

impl Plugin for Bells {
    fn name(&self) -> &'static str {
        "bells"
    }

    fn register(&self, registrar: &mut Registrar) {
        let bell = GameKind::new("bell", "", |_, cx| {
            ring(cx);
            Ok(Bell { has_stepped: false })
        });
        registrar.add(if self.is_stepped { bell.stepped() } else { bell });
    }
}

/// Returns the headings that `calls` shows after `lines`. The game has cycles if a line is `run`.
fn headings(lines: &[&str], patterns: &str) -> Vec<String> {
    let mut fixture = Fixture::with(&Bells { is_stepped: lines.contains(&"run") });
    fixture.host.tick = Duration::ZERO;
    let mut player = fixture.after(&["bell"]);
    player.type_lines(&[lines, &[&format!("calls {patterns}")]].concat());
    let Wait::Stepper(calls) = player.session.waits_for() else { return Vec::new() };
    let steps = calls.log.steps().iter();
    steps.filter(|step| matches!(step, Step::Heading(_))).map(ToString::to_string).collect()
}

#[test]
fn shows_the_last_accepted_line_or_a_later_line_that_made_calls() {
    for (lines, expected) in [
        (&[][..], &["The start of bell"][..]),
        (&["zz"], &["The start of bell"]),
        (&["ring", "zz"], &["The line 'ring'"]),
        (&["ring", "crack"], &["The line 'crack'"]),
        (&["hush"], &[]),
        (&["ring", "hush"], &[]),
    ] {
        assert_eq!(headings(lines, "command"), expected, "{lines:?}");
    }
    assert_eq!(headings(&["hum"], "command,observer"), ["The line 'hum'"]);
}

#[test]
fn shows_the_last_cycle_or_a_later_line_that_made_calls() {
    for (lines, expected) in [
        (&["run", "hush"][..], &["The cycle that led to: hanging"][..]),
        (&["run", "ring", "hush"], &["The line 'ring'"]),
        (&["run", "ring", "run"], &[]),
    ] {
        assert_eq!(headings(lines, "command"), expected, "{lines:?}");
    }
}

#[test]
fn an_earlier_action_comes_before_the_sessions_calls_for_the_last_line() {
    assert_eq!(headings(&["ring", "zz"], "command,adapter"), ["The line 'ring'", "The line 'zz'"]);
}
