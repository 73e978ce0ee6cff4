//! The extension point for lessons.

use tiltyard_patterns::{Extension, Pattern, Problem};

use crate::host::Cue;

/// A Markdown page that `explain` shows, with an optional scene that `explain --step` runs.
///
/// The first line must be `# Title: what it is for`. The lesson can be found by its name or its
/// title. In a `console` block, each `$ tiltyard ...` command is run when the page is shown. Its
/// input may be piped from `echo` or `printf`, and its output into `grep -F` or `head -n`.
///
/// A numbered list is a quiz if each item has a checklist of options with reasons:
///
/// ```markdown
/// 1. Which layer acts last on the damage?
///    - [x] The outermost layer
///      > It receives the result of all the other layers.
///    - [ ] The innermost layer
///      > It returns first, so it acts first.
/// ```
#[must_use]
pub struct Lesson {
    name: &'static str,
    /// The Markdown text.
    pub page: &'static str,
    other_names: Vec<&'static str>,
    pub(crate) scene: Option<Script>,
    pub(crate) part: Part,
    /// The position in the built-in course.
    pub(crate) position: usize,
}

/// A part of the list of lessons.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The built-in lessons that have a scene and exercises.
    Full,
    /// The built-in pages that are not about one pattern.
    Guide,
    /// The built-in lessons on the other classic patterns.
    Short,
    /// The lessons from plugins.
    Plugin,
}

pub(crate) struct Script {
    pub pattern: Pattern,
    pub cues: Vec<Cue>,
    pub conclusion: &'static str,
}

impl Lesson {
    /// Creates a lesson from its Markdown `page`. The `name` must be one word.
    pub fn new(name: &'static str, page: &'static str) -> Self {
        let page = page.trim_start_matches('\u{feff}');
        Self { name, page, other_names: Vec::new(), scene: None, part: Part::Plugin, position: 0 }
    }

    /// Marks this as the lesson at `position` in the built-in course. Its page must be in
    /// `docs/lessons`, and its scene runs without other plugins' content. Plugins do not need this.
    pub fn built_in(self, part: Part, position: usize) -> Self {
        Self { part, position, ..self }
    }

    /// Adds an alternative name. If another lesson has it as its main name, that lesson wins.
    pub fn also_called(mut self, name: &'static str) -> Self {
        self.other_names.push(name);
        self
    }

    /// Adds a scene that shows the calls of `pattern` that `cues` make. The `conclusion` is shown
    /// at the end.
    pub fn scene(self, pattern: Pattern, cues: &[Cue], conclusion: &'static str) -> Self {
        Self { scene: Some(Script { pattern, cues: cues.into(), conclusion }), ..self }
    }

    /// Returns all the lesson's names, starting with the main one.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        [self.name, self.heading().0].into_iter().chain(self.other_names.iter().copied())
    }

    /// Adds the lesson's name to a `problem` with its page or its scene.
    pub(crate) fn error(&self, problem: Problem) -> Problem {
        problem.in_file(format_args!("lesson {}", self.name))
    }

    /// Returns whether the lesson has a scene.
    pub fn has_scene(&self) -> bool {
        self.scene.is_some()
    }

    /// Returns the title and the purpose, from the page's first line.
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
