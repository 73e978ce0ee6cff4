//! Notes on one call through a chain of decorators. It is promised to plugins.

use std::fmt::Display;
use std::panic::Location;

use crate::observer::Bus;
use crate::trace::{Origin, Pattern};

/// The way of one call through a chain: what went into each layer, and what came out.
///
/// Whatever passes a call inward notes it here. The x-ray shows notes, one for each layer; for
/// calls that can be stepped through, see [`Call`](crate::trace::Call).
#[derive(Debug, Default)]
pub struct Trail(Vec<Passage>);

#[derive(Debug)]
struct Passage {
    depth: usize,
    label: String,
    values: String,
    origin: Origin,
    is_open: bool,
}

impl Trail {
    /// Notes that the caller hands `value` to the layer called `label`.
    #[track_caller]
    pub fn enter(&mut self, label: &str, value: impl Display) {
        let origin = Location::caller();
        let depth = self.0.iter().filter(|passage| passage.is_open).count();
        // The caller is the enclosing layer, so this is the moment to learn where its code is.
        if let Some(enclosing) = self.innermost_open() {
            enclosing.origin = origin;
        }
        let (label, values) = (label.to_owned(), format!("{value} in"));
        self.0.push(Passage { depth, label, values, origin, is_open: true });
    }

    /// Notes that the layer entered last gives back `value`.
    pub fn leave(&mut self, value: impl Display) {
        if let Some(passage) = self.innermost_open() {
            passage.values = format!("{}, {value} out", passage.values);
            passage.is_open = false;
        }
    }

    /// Shows the trail, one line a layer, and empties it.
    pub fn xray(&mut self, bus: &mut Bus) {
        for Passage { depth, label, values, origin, .. } in self.0.drain(..) {
            let indent = "  ".repeat(depth + 1);
            bus.xray_at(Pattern::Decorator, origin, || format!("{indent}{label}: {values}"));
        }
    }

    fn innermost_open(&mut self) -> Option<&mut Passage> {
        self.0.iter_mut().rfind(|passage| passage.is_open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observer::Recorder;

    #[test]
    fn a_trail_gives_each_layer_its_values_and_its_own_line() {
        let (mut trail, mut bus) = (Trail::default(), Bus::new());
        let recorder = Recorder::attach(&mut bus);
        trail.enter("coat", 5);
        let line_in_coat = line!() + 1;
        trail.enter("skin", 3);
        trail.leave(2);
        trail.leave(1);
        trail.xray(&mut bus);
        let records = recorder.take();
        let texts: Vec<String> = records.iter().map(|r| r.field("text").unwrap()).collect();
        assert_eq!(texts, ["  coat: 5 in, 1 out", "    skin: 3 in, 2 out"]);
        assert_eq!(records[0].field("line"), Some(line_in_coat));
    }
}
