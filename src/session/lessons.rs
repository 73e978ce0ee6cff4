//! What `explain` does: it finds a lesson, and gives its page, its scene or the list of them all.

mod markdown;

use std::rc::Rc;

use tiltyard_patterns::factory::catalogue;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Sources;

use super::calls::Calls;
use super::host::Host;
use super::lesson::{Lesson, Script};
use crate::{Extension, Problem, Scene, Table, Tint, text};

/// The lesson called `name`, or a list of them all.
pub fn explain(name: Option<&str>, registry: &Registry, host: &dyn Host) -> Result<Scene, Problem> {
    let Some(name) = name else { return Ok(list(registry)) };
    let Lesson { page, place, .. } = *find(name, registry)?;
    let folder = place.and(Some("docs/lessons"));
    Ok(markdown::render(page, folder, &mut host.demonstrator()))
}

/// The calls of the scene of the lesson called `name`.
pub fn scene(
    name: &str,
    registry: &Registry,
    host: &dyn Host,
    sources: &Rc<Sources>,
) -> Result<Calls, Problem> {
    let lesson = find(name, registry)?;
    let name = lesson.name();
    let Some(Script { pattern, cues, point }) = &lesson.scene else {
        return Err(Problem::new(format!(
            "'{name}' has no scene; 'explain {name}' gives its page"
        )));
    };
    // Other plugins' content would change the play, and make our captions false.
    let mut entries = registry.entries().iter().filter(|_| lesson.place.is_some());
    let entry = entries.find(|entry| entry.point == Lesson::POINT && entry.name == name);
    let own = entry.map(|entry| registry.of_plugin(entry.plugin));
    let tape = host.perform(cues, *pattern, own.as_ref().unwrap_or(registry))?;
    Ok(Calls { title: name.into(), tape, point: Some(point), sources: sources.clone() })
}

pub(super) fn names(registry: &Registry) -> impl Iterator<Item = &str> {
    catalogue::<Lesson>(registry).iter().map(Lesson::name)
}

/// Case, spaces, hyphens and a last word "pattern" make no difference.
fn find<'a>(name: &str, registry: &'a Registry) -> Result<&'a Lesson, Problem> {
    let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = key(name);
    let fits = |name: &str| [&*wanted, wanted.trim_end_matches("pattern")].contains(&&*key(name));
    let all = || catalogue::<Lesson>(registry).iter();
    let found = (all().find(|lesson| lesson.name() == name))
        .or_else(|| all().find(|lesson| fits(lesson.name())))
        .or_else(|| all().find(|lesson| lesson.names().any(fits)));
    found.ok_or_else(|| {
        let (typed, guess) =
            (text::quoted(name), text::did_you_mean(name, all().flat_map(Lesson::names)));
        Problem::new(format!("unknown lesson {typed}{guess} ('explain' lists them)"))
    })
}

fn list(registry: &Registry) -> Scene {
    const PARTS: [&str; 3] = [
        "Lessons. 'explain NAME' gives one, and 'explain NAME --step' steps through it:",
        "Short pages, on how to choose and on the other classic patterns:",
        "From plugins:",
    ];
    let mut lessons: Vec<_> = catalogue::<Lesson>(registry).iter().collect();
    let part = |lesson: &Lesson| match (lesson.place, &lesson.scene) {
        (Some(_), Some(_)) => 0,
        (Some(_), None) => 1,
        (None, _) => 2,
    };
    lessons.sort_by_key(|lesson| (part(lesson), lesson.place));
    lessons.chunk_by(|a, b| part(a) == part(b)).fold(Scene::new(), |scene, lessons| {
        let mut table = Table::default();
        for lesson in lessons {
            table.row(Tint::Plain, [&format!("  {}", lesson.name()), lesson.about()]);
        }
        scene.tinted_line(PARTS[part(lessons[0])], Tint::Strong).table(table)
    })
}
