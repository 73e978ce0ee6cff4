//! Calls as lines of text, each indented below its caller.

use tiltyard_patterns::trace::{Sources, Step, Tape};
use tiltyard_patterns::{Scene, Tint};

pub(super) fn of(tape: &Tape, sources: &Sources) -> Scene {
    let (mut steps, mut scene) = (tape.nested().peekable(), Scene::new());
    while let Some((depth, step)) = steps.next() {
        let mut text = format!("{}{step}", "  ".repeat(depth));
        // A call that makes no other takes one line, with its result.
        if let (Step::Call(..), Some((_, Step::Return(.., reply)))) = (step, steps.peek()) {
            text = format!("{text}{}{reply}", if reply.result.is_empty() { "" } else { " =" });
            steps.next();
        }
        let label = step.pattern().map(|pattern| format!("[{}]", pattern.name()));
        let line = format!("  {:<11} {text}", label.unwrap_or_default());
        scene = match (step, sources.place(step)) {
            (Step::Return(..), _) => scene.line(line),
            (_, Some(place)) => scene.line(format_args!("{line:<56}  {place}")),
            (_, None) => scene.tinted_line(step, Tint::Strong),
        };
    }
    scene
}
