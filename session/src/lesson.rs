//! The extension point for lessons.

use tiltyard_patterns::{Extension, Pattern};

use super::script::Cue;

/// A page of Markdown that `explain` gives, and perhaps a scene that `explain --step` plays.
///
/// Its first line is `# Title: what it is for`, and the title finds it too. In a `console` block,
/// each `$ tiltyard ...` is run afresh. It may be piped from `echo` or `printf`, and into
/// `grep -F` or `head -n`.
pub struct Lesson {
    name: &'static str,
    pub page: &'static str,
    other_names: Vec<&'static str>,
    pub(super) scene: Option<Script>,
    /// Its place in our own course, if it is part of that.
    pub(super) place: Option<usize>,
}

pub(super) struct Script {
    pub pattern: Pattern,
    pub cues: Vec<Cue>,
    pub point: &'static str,
}

impl Lesson {
    /// A lesson whose `name` is one word.
    pub fn new(name: &'static str, page: &'static str) -> Self {
        Self { name, page, other_names: Vec::new(), scene: None, place: None }
    }

    /// Gives it a `place` in our course. Its page is in `docs/lessons`, and its scene sees no other
    /// plugin's content.
    pub fn built_in(self, place: usize) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Adds a name that finds it, unless that is another lesson's own.
    #[must_use]
    pub fn also_called(mut self, name: &'static str) -> Self {
        self.other_names.push(name);
        self
    }

    /// Adds a scene: the calls of `pattern` that these `cues` make, and at the end its `point`.
    #[must_use]
    pub fn scene(self, pattern: Pattern, cues: &[Cue], point: &'static str) -> Self {
        Self { scene: Some(Script { pattern, cues: cues.into(), point }), ..self }
    }

    /// Its own name first.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.name, self.heading().0].into_iter().chain(self.other_names.iter().copied())
    }

    /// Where its links start from, if that is known.
    pub fn folder(&self) -> Option<&'static str> {
        self.place.and(Some("docs/lessons"))
    }

    pub fn has_scene(&self) -> bool {
        self.scene.is_some()
    }

    /// The title, and what it is for.
    pub fn heading(&self) -> (&str, &str) {
        let line = self.page.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
        line.split_once(": ").unwrap_or((line, line))
    }
}

impl Extension for Lesson {
    const POINT: &'static str = "lesson";

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.heading().1
    }
}
