//! Calls in the form that the page's stepper reads: each step, where each key leads, and the source.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use tiltyard_patterns::Pattern;
use tiltyard_patterns::trace::{Place, Reply, Request, Sources, Step, Values};
use tiltyard_session::calls::{Calls, Cursor, Motion};

use super::picture::{Text, code};

#[derive(Serialize)]
pub(super) struct Trace {
    stops: Vec<Stop>,
    /// What is said after the last of them.
    ending: Option<String>,
    files: Files,
}

/// Highlighted source, by its file's name.
type Files = BTreeMap<String, Vec<Vec<Text>>>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stop {
    heading: String,
    pattern: Option<&'static str>,
    #[serde(flatten)]
    what: What,
    source: Option<Source>,
    caller: Option<Source>,
    /// The stops that these motions lead to.
    over: usize,
    out: usize,
    back_over: usize,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum What {
    Call { call: Signature, args: Values, state: Values },
    Return { call: Signature, result: String, remark: String, state: Values },
    Note { text: String },
    Told { text: String },
}

#[derive(Serialize)]
struct Signature {
    from: String,
    to: String,
    method: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    file: String,
    line: u32,
    /// The first and the last line of the function around it.
    function: Option<(u32, u32)>,
    /// The first line of its `impl` or its trait.
    block: Option<u32>,
    is_default: bool,
}

impl From<&Calls> for Trace {
    fn from(calls: &Calls) -> Self {
        let (mut stops, mut files) = (Vec::new(), Files::new());
        if let Some(mut cursor) = Cursor::new(&calls.tape) {
            for _ in 0..cursor.progress().1 {
                stops.push(Stop::at(&cursor, &calls.sources, &mut files));
                cursor.go(Motion::In);
            }
        }
        Self { stops, ending: calls.ending(&calls.tape), files }
    }
}

impl Stop {
    fn at(cursor: &Cursor<'_>, sources: &Sources, files: &mut Files) -> Self {
        let step = cursor.step();
        let mut source = |place: Place| Source::of(&place, sources, files);
        Self {
            heading: cursor.heading().into(),
            pattern: step.pattern().map(Pattern::name),
            what: step.into(),
            source: sources.place(step).map(&mut source),
            caller: step.request().and_then(|call| sources.call_site(call)).map(source),
            over: cursor.destination(Motion::Over),
            out: cursor.destination(Motion::Out),
            back_over: cursor.destination(Motion::BackOver),
        }
    }
}

impl From<&Step> for What {
    fn from(step: &Step) -> Self {
        let signature = |call: &Request| Signature {
            from: call.caller().to_string(),
            to: call.to.to_string(),
            method: call.method,
        };
        match step.clone() {
            Step::Call(_, call) => {
                let (args, state) = (call.args.clone(), call.state.clone());
                Self::Call { call: signature(&call), args, state }
            }
            Step::Return(_, call, Reply { result, remark, state }) => {
                Self::Return { call: signature(&call), result, remark, state }
            }
            Step::Note(_, text, _) | Step::Heading(text) => Self::Note { text },
            Step::Told(text, _) => Self::Told { text },
        }
    }
}

impl Source {
    /// Adds the file of `place` to `files`, if it is known.
    fn of(place: &Place, sources: &Sources, files: &mut Files) -> Self {
        let (file, line) = (place.short_file().to_owned(), place.line);
        let Some(excerpt) = sources.excerpt(place) else {
            return Self { file, line, function: None, block: None, is_default: false };
        };
        files.entry(file.clone()).or_insert_with(|| code(excerpt.lines));
        let function = excerpt.function.map(RangeInclusive::into_inner);
        let block = excerpt.block.map(|lines| *lines.start());
        Self { file, line, function, block, is_default: excerpt.is_default }
    }
}
