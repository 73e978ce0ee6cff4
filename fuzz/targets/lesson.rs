//! Fuzzes a plugin's lesson. Its Markdown and its quizzes must either be rejected, or be laid out
//! for a terminal. Each question must have exactly one right option.

#![no_main]

use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::{Plugin, Registrar};
use tiltyard_session::host::memory::FakeHost;
use tiltyard_session::lessons::{self, Lesson, markdown::Node};

struct OneLesson(&'static str);

impl Plugin for OneLesson {
    fn name(&self) -> &'static str {
        "fuzz"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(Lesson::new("sample", self.0));
    }
}

libfuzzer_sys::fuzz_target!(|markdown: &str| {
    // A lesson's page is `'static`, so it is never freed. Run this with `-detect_leaks=0`.
    let page = format!("# Sample: a lesson\n{markdown}").leak();
    let (registry, host) =
        (build_registry(&[&OneLesson(page)]).expect("no clash"), FakeHost::default());
    let lesson = lessons::find("sample", &registry).expect("the lesson");
    let Ok(nodes) = lessons::read(lesson, &registry, &host) else { return };
    for node in nodes {
        let Node::Quiz { questions } = node else { continue };
        for question in questions {
            assert_eq!(question.options.iter().filter(|option| option.is_right).count(), 1);
        }
    }
    assert!(lessons::explain(Some("sample"), &registry, &host).is_ok());
});
