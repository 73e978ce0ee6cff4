//! The `explain` command: finds a lesson and returns its page or its scene, or lists the lessons.

mod lesson;
mod markdown;

use std::rc::Rc;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Sources;
use tiltyard_patterns::{Extension, Problem, Scene, Table, Tint, text};

use crate::host::Host;
use crate::xray::Calls;

pub use self::lesson::Lesson;
use self::lesson::Script;
pub use self::markdown::{listed_file, resolve_link};

/// Renders the lesson called `name`. With no name, lists all the lessons.
pub fn explain(name: Option<&str>, registry: &Registry, host: &dyn Host) -> Result<Scene, Problem> {
    let Some(name) = name else { return Ok(list(registry)) };
    let lesson = find(name, registry)?;
    Ok(markdown::render(lesson.page, lesson.folder(), &mut host.example_runner()))
}

/// Runs the scene of the lesson called `name`, and returns its calls.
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
            "'{name}' has no scene; 'explain {name}' shows its page"
        )));
    };
    // A built-in scene runs without other plugins, whose content could make its captions false.
    let mut entries = registry.entries().iter().filter(|_| lesson.position.is_some());
    let entry = entries.find(|entry| entry.point == Lesson::POINT && entry.name == name);
    let own_registry = entry.map(|entry| registry.only_plugin(entry.plugin));
    let log = host.run_scene(cues, *pattern, own_registry.as_ref().unwrap_or(registry));
    let log = log.map_err(|problem| problem.in_file(format_args!("lesson {name}")))?;
    Ok(Calls { title: name.into(), log, conclusion: Some(point), sources: sources.clone() })
}

pub(crate) fn names(registry: &Registry) -> impl Iterator<Item = &str> {
    registry.catalogue::<Lesson>().iter().map(Lesson::name)
}

/// Finds a lesson by name, ignoring case, spaces, hyphens and a final word "pattern".
pub fn find<'a>(name: &str, registry: &'a Registry) -> Result<&'a Lesson, Problem> {
    let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = key(name);
    let matches_name =
        |name: &str| [&*wanted, wanted.trim_end_matches("pattern")].contains(&&*key(name));
    let all = || registry.catalogue::<Lesson>().iter();
    let found = (all().find(|lesson| lesson.name() == name))
        .or_else(|| all().find(|lesson| matches_name(lesson.name())))
        .or_else(|| all().find(|lesson| lesson.names().any(matches_name)));
    found.ok_or_else(|| {
        let (typed, guess) =
            (text::quoted(name), text::did_you_mean(name, all().flat_map(Lesson::names)));
        Problem::new(format!("unknown lesson {typed}{guess} ('explain' lists them)"))
    })
}

/// Returns three groups, each in course order: the built-in lessons that have a scene, the other
/// built-in lessons, and the lessons from plugins.
pub fn groups(registry: &Registry) -> [Vec<&Lesson>; 3] {
    let mut lessons: Vec<_> = registry.catalogue::<Lesson>().iter().collect();
    lessons.sort_by_key(|lesson| lesson.position);
    let (built_in, others): (Vec<_>, _) =
        lessons.into_iter().partition(|lesson| lesson.position.is_some());
    let (full, short) = built_in.into_iter().partition(|lesson| lesson.scene.is_some());
    [full, short, others]
}

fn list(registry: &Registry) -> Scene {
    const HEADINGS: [&str; 3] = [
        "Lessons. 'explain NAME' shows one, and 'explain NAME --step' steps through it:",
        "Short pages, on how to choose and on the other classic patterns:",
        "From plugins:",
    ];
    let parts = groups(registry).into_iter().zip(HEADINGS).filter(|(part, _)| !part.is_empty());
    parts.fold(Scene::new(), |scene, (lessons, heading)| {
        let mut table = Table::default();
        for lesson in lessons {
            table.row(Tint::Plain, [&format!("  {}", lesson.name()), lesson.about()]);
        }
        scene.tinted_line(heading, Tint::Strong).table(table)
    })
}
