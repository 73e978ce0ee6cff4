//! Calls that are looked at afterwards: as a tree, as a diagram, or step by step.

mod cursor;
mod diagram;
mod tree;

use std::fmt::{self, Debug};
use std::rc::Rc;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Crate, Origin, Sources, Tape, src_of};

pub use self::cursor::{Cursor, Motion, Row};
use crate::{Scene, Tint, text};

/// The program's own source, which is in the program, and that of the `plugins`.
#[cfg(not(target_family = "wasm"))]
pub fn sources(plugins: impl FnOnce() -> Vec<Crate> + 'static) -> Rc<Sources> {
    static OWN_SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
    let own = || Crate::embedded(env!("CARGO_CRATE_NAME"), file!(), &OWN_SOURCE);
    Rc::new(Sources::new(move || [own()].into_iter().chain(plugins()).collect()))
}

/// The crates of the plugins that are not built in, as yet without their files.
pub fn crates_of_plugins(registry: &Registry) -> Vec<Crate> {
    let mut crates: Vec<Crate> = Vec::new();
    // By its file and not by its crate's name, which a plugin's program may share with ours.
    let own_folder = src_of(file!().as_ref());
    let is_built_in = |origin: Origin| src_of(origin.file().as_ref()) == own_folder;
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
