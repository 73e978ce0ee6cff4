//! The built-in lessons: twelve with a scene, and a short page for each other classic pattern.

use super::scenes;
use crate::Lesson;

/// Creates the lesson whose page is `docs/lessons/NAME.md`.
macro_rules! page {
    ($name:literal) => {
        Lesson::new($name, include_str!(concat!("../../docs/lessons/", $name, ".md")))
    };
}

/// Returns the lessons in course order.
pub(super) fn lessons() -> impl Iterator<Item = Lesson> {
    let full = [
        (page!("plugin"), scenes::PLUGIN),
        (page!("factory").also_called("factory method"), scenes::FACTORY),
        (page!("builder").also_called("typestate"), scenes::BUILDER),
        (page!("decorator"), scenes::DECORATOR),
        (page!("composite"), scenes::COMPOSITE),
        (page!("chain"), scenes::CHAIN),
        (page!("command").also_called("action"), scenes::COMMAND),
        (page!("memento").also_called("snapshot"), scenes::MEMENTO),
        (
            page!("observer").also_called("publish-subscribe").also_called("listener"),
            scenes::OBSERVER,
        ),
        (page!("adapter").also_called("adaptor"), scenes::ADAPTER),
        (page!("strategy").also_called("policy"), scenes::STRATEGY),
        (page!("state"), scenes::STATE),
    ];
    let short = [
        page!("choosing").also_called("choose").also_called("wrapper"),
        page!("abstract-factory"),
        page!("bridge"),
        page!("facade").also_called("façade"),
        page!("flyweight"),
        page!("interpreter"),
        page!("iterator"),
        page!("mediator"),
        page!("prototype"),
        page!("proxy"),
        page!("singleton"),
        page!("template-method").also_called("template"),
        page!("visitor"),
    ];
    let full = full.map(|(lesson, script)| lesson.scene(script.pattern, script.cues, script.point));
    full.into_iter().chain(short).zip(0..).map(|(lesson, position)| lesson.built_in(position))
}
