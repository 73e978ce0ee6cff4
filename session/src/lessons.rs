//! The `explain` command: finds a lesson and returns its page or its scene, or lists the lessons.

mod lesson;
pub mod markdown;
mod printer;
mod quiz;

use std::rc::Rc;

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Sources, StepLog};
use tiltyard_patterns::{Extension, Problem, Scene, Table, Tint, text};

use crate::host::Host;
use crate::xray::Calls;

pub use self::lesson::{Lesson, Part};
use self::markdown::Node;

/// The folder of the built-in lessons in the repository.
const FOLDER: &str = "docs/lessons/";

/// Lays out the lesson called `name` for a terminal. With no name, lists all the lessons.
pub fn explain(name: Option<&str>, registry: &Registry, host: &dyn Host) -> Result<Scene, Problem> {
    let Some(name) = name else { return Ok(list(registry)) };
    let nodes = read(find(name, registry)?, registry, host)?;
    Ok(printer::print(&nodes, &mut host.example_runner()))
}

/// Parses a lesson's page. Fails if a quiz is incomplete, or disagrees with the lesson's scene.
pub fn read(lesson: &Lesson, registry: &Registry, host: &dyn Host) -> Result<Vec<Node>, Problem> {
    let folder = (lesson.part != Part::Plugin).then_some(FOLDER);
    let nodes = markdown::parse(lesson.page, folder, registry).into_iter().map(quiz::recognise);
    let mut nodes =
        nodes.collect::<Result<Vec<_>, _>>().map_err(|problem| lesson.error(problem))?;
    for node in &mut nodes {
        let Node::Quiz { questions } = node else { continue };
        if questions.iter().any(|question| question.step.is_some()) {
            // Without a scene there are no steps, which is reported for the question's line.
            let scene = lesson.has_scene().then(|| run_scene(lesson, registry, host));
            let scene = scene.transpose()?.unwrap_or_default();
            for question in questions {
                question.check_against(&scene).map_err(|problem| lesson.error(problem))?;
            }
        }
    }
    Ok(nodes)
}

/// Runs the scene of the lesson called `name`, and returns its calls.
pub fn scene(
    name: &str,
    registry: &Registry,
    host: &dyn Host,
    sources: &Rc<Sources>,
) -> Result<Calls, Problem> {
    let lesson = find(name, registry)?;
    let (title, log) = (lesson.name().into(), run_scene(lesson, registry, host)?);
    let conclusion = lesson.scene.as_ref().map(|script| script.conclusion);
    Ok(Calls { title, log, conclusion, sources: sources.clone() })
}

fn run_scene(lesson: &Lesson, registry: &Registry, host: &dyn Host) -> Result<StepLog, Problem> {
    let name = lesson.name();
    let Some(script) = &lesson.scene else {
        return Err(Problem::new(format!(
            "'{name}' has no scene; 'explain {name}' shows its page"
        )));
    };
    // A built-in scene runs without other plugins, whose content could make its captions false.
    let mut entries = registry.entries().iter().filter(|_| lesson.part != Part::Plugin);
    let entry = entries.find(|entry| entry.point == Lesson::POINT && entry.name == name);
    let own_registry = entry.map(|entry| registry.only_plugin(entry.plugin));
    host.run_scene(&script.cues, script.pattern, own_registry.as_ref().unwrap_or(registry))
        .map_err(|problem| lesson.error(problem))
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

/// Returns the lessons of each [`Part`], in course order.
pub fn groups(registry: &Registry) -> [Vec<&Lesson>; 4] {
    let mut lessons: Vec<_> = registry.catalogue::<Lesson>().iter().collect();
    lessons.sort_by_key(|lesson| lesson.position);
    [Part::Full, Part::Guide, Part::Short, Part::Plugin]
        .map(|part| lessons.iter().copied().filter(|lesson| lesson.part == part).collect())
}

fn list(registry: &Registry) -> Scene {
    const HEADINGS: [&str; 4] = [
        "Lessons. 'explain NAME' shows one, and 'explain NAME --step' steps through it:",
        "Guides and practice:",
        "Short lessons on the other classic patterns:",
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
