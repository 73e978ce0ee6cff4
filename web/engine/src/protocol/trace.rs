//! Converts recorded calls to the form that the page's stepper shows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use tiltyard_patterns::Pattern;
use tiltyard_patterns::trace::{CallEnd, CallStart, NamedValues, SourceLine, Sources, Step};
use tiltyard_session::xray::{Calls, Cursor, Motion};
use ts_rs::TS;

use super::picture::{TintedText, code};

#[derive(Serialize, TS)]
pub struct Trace {
    stops: Vec<Stop>,
    /// One sentence that explains the event to which the calls led.
    cause: Option<String>,
    /// The message to show after the last stop.
    ending: Option<String>,
    files: SourceFiles,
}

/// Highlighted source code, by file name.
type SourceFiles = BTreeMap<String, Vec<Vec<TintedText>>>;

/// A step at which the stepper can stop.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Stop {
    heading: String,
    pattern: Option<&'static str>,
    #[serde(flatten)]
    kind: StopKind,
    source: Option<Source>,
    caller: Option<Source>,
    /// The index of the stop that "step over" leads to. The next two fields are similar.
    over: usize,
    out: usize,
    back_over: usize,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum StopKind {
    Call { call: Signature, args: JsonValues, state: JsonValues },
    Return { call: Signature, result: String, remark: String, state: JsonValues },
    Note { text: String },
    Output { text: String },
}

/// Arguments or fields, by name.
#[derive(Serialize, TS)]
#[ts(rename = "Values")]
struct JsonValues(#[ts(type = "Record<string, string>")] NamedValues);

#[derive(Serialize, TS)]
struct Signature {
    from: String,
    to: String,
    method: &'static str,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Source {
    file: String,
    line: u32,
    /// The first and last lines of the enclosing function.
    function: Option<(u32, u32)>,
    /// The first line of the enclosing `impl` or trait.
    block: Option<u32>,
    /// Whether the function is a trait's default method.
    is_default: bool,
}

impl From<&Calls> for Trace {
    fn from(calls: &Calls) -> Self {
        let (mut stops, mut files) = (Vec::new(), SourceFiles::new());
        if let Some(mut cursor) = Cursor::new(&calls.log) {
            for _ in 0..cursor.progress().1 {
                stops.push(Stop::at(&cursor, &calls.sources, &mut files));
                cursor.move_by(Motion::In);
            }
        }
        Self { stops, cause: calls.log.cause.clone(), ending: calls.ending(&calls.log), files }
    }
}

impl Stop {
    fn at(cursor: &Cursor<'_>, sources: &Sources, files: &mut SourceFiles) -> Self {
        let step = cursor.step();
        let mut source = |place: SourceLine| Source::new(&place, sources, files);
        Self {
            heading: cursor.heading().into(),
            pattern: step.pattern().map(Pattern::name),
            kind: step.into(),
            source: sources.line_of(step).map(&mut source),
            caller: step.call().and_then(|call| sources.call_site(call)).map(source),
            over: cursor.destination(Motion::Over),
            out: cursor.destination(Motion::Out),
            back_over: cursor.destination(Motion::BackOver),
        }
    }
}

impl From<&Step> for StopKind {
    fn from(step: &Step) -> Self {
        let signature = |call: &CallStart| Signature {
            from: call.caller().to_string(),
            to: call.to.to_string(),
            method: call.method,
        };
        match step.clone() {
            Step::Call(_, call) => {
                let (args, state) = (JsonValues(call.args.clone()), JsonValues(call.state.clone()));
                Self::Call { call: signature(&call), args, state }
            }
            Step::Return(_, call, CallEnd { result, remark, state }) => {
                Self::Return { call: signature(&call), result, remark, state: JsonValues(state) }
            }
            Step::Note(_, text, _) | Step::Cause(text, _) | Step::Heading(text) => {
                Self::Note { text }
            }
            Step::Output(text, _) => Self::Output { text },
        }
    }
}

impl Source {
    /// Also adds the file of `place` to `files`, if its source code is available.
    fn new(place: &SourceLine, sources: &Sources, files: &mut SourceFiles) -> Self {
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
