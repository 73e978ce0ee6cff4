//! Calls that are looked at afterwards: as a tree, as a diagram, or step by step.

mod cursor;
mod diagram;
mod tree;

use std::fmt::{self, Debug};
use std::rc::Rc;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Crate, EmbeddedSource, Origin, SourceFile, Sources, Tape};

pub use self::cursor::{Cursor, Motion, Row};
use tiltyard_patterns::{Scene, Tint, text};

/// The source code of this crate, which the stepper shows.
static SOURCE: EmbeddedSource = EmbeddedSource {
    crate_name: env!("CARGO_CRATE_NAME"),
    any_file: file!(),
    folder: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
};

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
fn plugin_crates(embedded: &[&EmbeddedSource], registry: &Registry) -> Vec<Crate> {
    let mut crates: Vec<Crate> = Vec::new();
    let is_built_in = |origin: Origin| embedded.iter().any(|source| source.contains(origin));
    for plugin in registry.plugins().iter().filter(|plugin| !plugin.origins().all(is_built_in)) {
        let name = plugin.kind.crate_name();
        match crates.iter_mut().find(|known| known.name == name) {
            Some(known) => known.registrations.extend(plugin.origins()),
            None => crates.push(Crate {
                name,
                files: Vec::new(),
                registrations: plugin.origins().collect(),
            }),
        }
    }
    crates
}

pub struct Calls {
    pub title: String,
    pub tape: Tape,
    /// What a scene has shown, to be said at its end.
    pub point: Option<&'static str>,
    pub sources: Rc<Sources>,
}

/// How calls are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// In the stepper, or as a tree where there can be none.
    Steps,
    Diagram,
}

impl Calls {
    /// Each call on a line of its own, with its place in the source.
    pub fn tree(&self) -> Scene {
        let tree = tree::of(&self.tape, &self.sources);
        match self.ending(&self.tape) {
            Some(text) => tree.tinted_line(text, Tint::Strong),
            None => tree,
        }
    }

    /// A Mermaid sequence diagram.
    pub fn diagram(&self) -> String {
        diagram::of(&self.tape, |part| self.ending(part))
    }

    /// What is said after `part` of the tape: that it is not whole, or else the scene's point.
    pub fn ending(&self, part: &Tape) -> Option<String> {
        let (shown, more) = (part.calls(), text::counted(part.left_out(), "more call"));
        let cut = (part.left_out() > 0)
            .then(|| format!("These are the first {shown}. Left out: {more}."));
        cut.or(self.point.map(String::from))
    }
}

impl Debug for Calls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)
    }
}

/// A host needs to know only whether they are the very same.
impl PartialEq for Calls {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Calls {}
