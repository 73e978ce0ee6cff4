//! Lessons: Markdown pages, shown as text, whose demonstrations are run afresh each time.

mod markdown;

use std::rc::Rc;

use tiltyard_patterns::factory::catalogue;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Sources;

use super::calls::Calls;
use super::host::Host;
use super::script::Script;
use crate::{Extension, Pattern, Problem, Scene, Table, Tint};

/// A page about one pattern. Its title is `# Pattern: what it is for`.
pub struct Lesson {
    pattern: Pattern,
    page: &'static str,
    scene: Script,
}

impl Lesson {
    pub fn new(pattern: Pattern, page: &'static str, scene: Script) -> Self {
        Self { pattern, page, scene }
    }
}

impl Extension for Lesson {
    const POINT: &'static str = "lesson";

    fn name(&self) -> &str {
        self.pattern.name()
    }

    fn about(&self) -> &str {
        let title = self.page.lines().next().unwrap_or_default();
        title.split_once(": ").map_or(title, |(_, about)| about)
    }
}

/// The lesson called `name`, or a list of them all.
pub fn explain(name: Option<&str>, registry: &Registry, host: &dyn Host) -> Result<Scene, Problem> {
    let lessons = catalogue::<Lesson>(registry);
    if let Some(name) = name {
        return Ok(markdown::render(lessons.find(name)?.kind().page, &mut host.demonstrator()));
    }
    let mut table = Table::default();
    for lesson in Pattern::ALL.iter().filter_map(|pattern| lessons.find(pattern.name()).ok()) {
        table.row(Tint::Plain, [&format!("  {}", lesson.kind().name()), lesson.kind().about()]);
    }
    Ok(Scene::new()
        .tinted_line(
            "Lessons. 'explain NAME' gives one, and 'explain NAME --step' steps through it:",
            Tint::Strong,
        )
        .table(table))
}

/// The calls of the scene of the lesson called `name`.
pub fn scene(
    name: &str,
    registry: &Registry,
    host: &dyn Host,
    sources: &Rc<Sources>,
) -> Result<Calls, Problem> {
    let &Lesson { pattern, scene, .. } = catalogue(registry).find(name)?.kind();
    // Other plugins' content would change the play, and make the captions false.
    let mut entries = registry.entries().iter();
    let entry = entries.find(|entry| entry.point == Lesson::POINT && entry.name == pattern.name());
    let own = registry.of_plugin(entry.map_or("", |entry| entry.plugin));
    let tape = host.perform(scene.cues, pattern, &own)?;
    Ok(Calls {
        title: pattern.name().into(),
        tape,
        point: Some(scene.point),
        sources: sources.clone(),
    })
}
