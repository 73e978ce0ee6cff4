//! Traced calls that are viewed afterwards: as a tree, as a diagram, or step by step.

mod call_log;
mod cursor;
mod diagram;
pub(crate) mod memento;

use std::rc::Rc;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{
    CrateSource, EmbeddedSource, Origin, SourceFile, Sources, Step, StepLog,
};
use tiltyard_patterns::{Scene, Tint, text};

pub(crate) use self::call_log::{ActionCalls, CallLog, LogEntry, line_heading};
pub use self::cursor::{Cursor, Motion, Row};

/// The source code of this crate, which the stepper shows.
static SOURCE: EmbeddedSource = tiltyard_patterns::embed_source!();

/// Collects the source of the whole program. Nothing is read until it is needed.
///
/// `embedded` lists the built-in crates, other than this one and the framework. For every other
/// crate, `find_files` gets the places where its plugins registered something.
pub fn sources(
    embedded: &[&'static EmbeddedSource],
    registry: &Registry,
    find_files: impl Fn(&[Origin]) -> Vec<SourceFile> + 'static,
) -> Rc<Sources> {
    let embedded = [embedded, &[&SOURCE]].concat();
    let mut plugin_crates = plugin_crates(&embedded, registry);
    Rc::new(Sources::new(move || {
        for plugin_crate in &mut plugin_crates {
            plugin_crate.files = find_files(&plugin_crate.registrations);
        }
        embedded.into_iter().map(EmbeddedSource::to_crate).chain(plugin_crates).collect()
    }))
}

/// Returns the crates of the plugins that are not built in, without their files.
fn plugin_crates(embedded: &[&EmbeddedSource], registry: &Registry) -> Vec<CrateSource> {
    let mut crates: Vec<CrateSource> = Vec::new();
    let is_built_in = |origin: Origin| embedded.iter().any(|source| source.contains(origin));
    for plugin in registry.plugins().iter().filter(|plugin| !plugin.origins().all(is_built_in)) {
        let name = plugin.type_name.crate_name();
        match crates.iter_mut().find(|known| known.name == name) {
            Some(known) => known.registrations.extend(plugin.origins()),
            None => crates.push(CrateSource {
                name,
                files: Vec::new(),
                registrations: plugin.origins().collect(),
            }),
        }
    }
    crates
}

/// A log of calls, with what is needed to display it.
#[derive(derive_more::Debug)]
#[debug("{title}")]
pub struct Calls {
    pub title: String,
    pub log: StepLog,
    /// The conclusion of a lesson's scene, which is shown at its end.
    pub conclusion: Option<&'static str>,
    pub sources: Rc<Sources>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum CallsFormat {
    /// In the stepper, or as a tree if the stepper is not available.
    #[default]
    Steps,
    Diagram,
}

impl Calls {
    /// Shows each call on its own line, with its position in the source.
    pub fn tree(&self) -> Scene {
        let tree = format_tree(&self.log, &self.sources);
        match self.ending(&self.log) {
            Some(text) => tree.tinted_line(text, Tint::Strong),
            None => tree,
        }
    }

    /// Returns the calls as a Mermaid sequence diagram.
    pub fn diagram(&self) -> String {
        diagram::render(&self.log, |part| self.ending(part))
    }

    /// Returns the text to show after `part` of the log: how many calls were left out or, if none
    /// were, the scene's conclusion.
    pub fn ending(&self, part: &StepLog) -> Option<String> {
        let (shown, more) = (part.calls(), text::counted(part.omitted(), "more call"));
        let cut =
            (part.omitted() > 0).then(|| format!("These are the first {shown}. Left out: {more}."));
        cut.or(self.conclusion.map(String::from))
    }
}

/// Compares by address, because a host only needs to know whether it has the same object.
impl PartialEq for Calls {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Calls {}

/// Formats calls as lines of text, each indented below its caller.
fn format_tree(log: &StepLog, sources: &Sources) -> Scene {
    let (mut steps, mut scene) = (log.nested().peekable(), Scene::new());
    while let Some((depth, step)) = steps.next() {
        let mut text = format!("{}{step}", "  ".repeat(depth));
        // A call that makes no other calls is shown on one line, with its result.
        if let (Step::Call(..), Some((_, Step::Return(.., reply)))) = (step, steps.peek()) {
            text = format!("{text}{}{reply}", if reply.result.is_empty() { "" } else { " =" });
            steps.next();
        }
        let label = step.pattern().map(|pattern| format!("[{}]", pattern.name()));
        let line = format!("  {:<11} {text}", label.unwrap_or_default());
        scene = match (step, sources.line_of(step)) {
            (Step::Return(..), _) => scene.line(line),
            (_, Some(place)) => scene.line(format_args!("{line:<56}  {place}")),
            (_, None) => scene.tinted_line(step, Tint::Strong),
        };
    }
    scene
}
