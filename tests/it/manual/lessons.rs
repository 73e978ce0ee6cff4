//! Each lesson has the required sections, and `explain` finds and shows it.

use std::collections::BTreeMap;
use std::fs::read_to_string;

use tiltyard::{App, Builtins, Lesson, Pattern, Plugin, Registrar, testing::Sandbox};

use crate::support::{Folder, files, project};

const CLASSIC: &str = "Abstract Factory, Builder, Factory Method, Prototype, Singleton, Adapter, \
    Bridge, Composite, Decorator, Facade, Flyweight, Proxy, Chain of Responsibility, Command, \
    Interpreter, Iterator, Mediator, Memento, Observer, State, Strategy, Template Method, Visitor";

fn page(name: &str) -> String {
    read_to_string(project(&format!("docs/lessons/{name}.md"))).unwrap()
}

/// Returns the heading and the text of each section.
fn sections(page: &str) -> Vec<(&str, &str)> {
    page.split("\n## ").skip(1).filter_map(|part| part.split_once('\n')).collect()
}

fn headings(page: &str) -> String {
    sections(page).iter().map(|(heading, _)| *heading).collect::<Vec<_>>().join("; ")
}

/// Counts the words outside code blocks and comments. Tables and quizzes count too.
fn words_of_prose(page: &str) -> usize {
    let prose = page.split("```").step_by(2).flat_map(|text| text.split("<!--"));
    let words = prose.flat_map(|text| text.rsplit("-->").next().unwrap().split_whitespace());
    words.filter(|word| word.contains(char::is_alphanumeric) && *word != "[x]").count()
}

/// Returns the names of the pages in one part of what `explain` lists.
fn listed(part: usize) -> Vec<String> {
    let list = Folder::new().run("explain", "").ok();
    let lines: Vec<_> = list.lines().collect();
    let parts = lines.split(|line| !line.starts_with(' ')).filter(|lines| !lines.is_empty());
    let lines = parts.into_iter().nth(part).unwrap();
    lines.iter().map(|line| line.split_whitespace().next().unwrap().into()).collect()
}

#[test]
fn each_full_lesson_has_the_same_sections_and_reveals_no_solution() {
    let expected = "Intent; The Rust you need; Before; After; The same change in both; \
        In Java, Python and C++; Structure; In Tiltyard; In Rust; Trade-offs; When not to use it; \
        The principle behind it; In well-known libraries; Questions; Exercises";
    for name in Pattern::ALL.iter().map(|pattern| pattern.name()) {
        let page = page(name);
        assert_eq!(headings(&page), expected, "{name}");
        assert!(words_of_prose(&page) <= 1500, "{name} has {} words", words_of_prose(&page));
        assert!(!page.contains("exercises/"), "{name}");

        let texts: BTreeMap<_, _> = sections(&page).into_iter().collect();
        let has = |heading: &str, text: &str| texts[heading].contains(text);
        assert!(has("Intent", "Also called: ") && has("Structure", "```text"), "{name}");
        assert!(has("The principle behind it", "(design-principles.md#"), "{name}");
        assert_eq!(texts["The same change in both"].matches("```diff").count(), 2, "{name}");
        for file in ["After.java", "after.py", "after.cpp"] {
            assert!(has("In Java, Python and C++", &format!("examples/{name}/{file}")), "{name}");
        }
        let [all, about_scene] = ["- [x]", "<!-- step:"].map(|mark| page.matches(mark).count());
        assert!(about_scene >= 2 && all - about_scene >= 3, "{name}");
        for file in ["before", "after"] {
            let code = read_to_string(project(&format!("docs/examples/{name}/{file}.rs"))).unwrap();
            assert!(code.lines().count() < 60 && page.contains(&code), "{name}: {file}");
        }
    }
}

#[test]
fn each_short_lesson_has_the_same_sections() {
    let expected = "Intent; The problem; An example; In Rust; When not to use it; \
        In well-known libraries; Questions";
    let names = listed(2);
    assert_eq!(names.len(), 12);
    assert!(names.iter().all(|name| headings(&page(name)) == expected));
}

#[test]
fn the_teaching_plan_follows_the_order_of_the_course() {
    let (course, plan) = (listed(0), read_to_string(project("docs/teaching/teaching.md")).unwrap());
    assert_eq!([&course[0], &course[11]], ["strategy", "plugin"]);
    assert!(course.iter().map(|name| plan.find(&format!("/{name}.md")).unwrap()).is_sorted());
}

#[test]
fn there_are_thirty_situations_and_some_need_no_pattern() {
    let page = page("which-pattern");
    assert_eq!(page.matches("- [x]").count(), 30);
    assert!(page.contains("- [x] No pattern"));
}

/// `explain` also checks each quiz, and compares the questions about a scene with its real calls.
#[test]
fn explain_shows_each_page_and_all_code_comes_from_files() {
    let (folder, paths) = (Folder::new(), files(&project("docs/lessons"), ".md"));
    assert_eq!(paths.len(), 28);
    for name in paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let page = page(name);
        let shown = folder.run(&format!("explain {name}"), "").ok();
        assert_eq!(shown.matches("The answer is ").count(), page.matches("- [x]").count());
        let shown = shown.replace("\n    ", "\n");
        for parts in page.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let (language, code) = parts[1].split_once('\n').unwrap();
            assert!(shown.contains(code), "{name}: {code}");
            assert!(["text", "console"].contains(&language) || parts[0].ends_with("-->\n"));
        }
    }
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn all_23_patterns_are_found_by_name_and_listed_on_the_choosing_page() {
    let (folder, choosing) = (Folder::new(), page("choosing"));
    assert_eq!(CLASSIC.split(", ").count(), 23);
    for name in CLASSIC.split(", ") {
        let scene = folder.run(&format!("explain {name} pattern"), "").ok();
        let title = format!("# {}: ", name.replace("Factory Method", "Factory"));
        assert!(scene.starts_with(&title), "{name}");
        assert!(choosing.contains(&format!("| [{name}](")), "{name}");
    }
    let typed = folder.run("", "explain TEMPLATE_METHOD\nexplain chain of responsibility --step");
    assert!(typed.out.contains("# Template Method") && typed.out.contains("[chain]"));
    folder.run("explain vistor", "").fails(2, "did you mean 'visitor'?");
    folder.run("explain proxy --step", "").fails(2, "'explain proxy' shows its page");
}

#[test]
fn a_plugins_lesson_can_use_an_alias_of_a_built_in_lesson_but_not_its_name() {
    struct Teacher(&'static str);
    impl Plugin for Teacher {
        fn name(&self) -> &'static str {
            "teacher"
        }

        fn register(&self, registrar: &mut Registrar) {
            registrar.add(Lesson::new(self.0, "# Mine: my own"));
        }
    }
    let explain = |name| {
        let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Teacher(name))).unwrap();
        sandbox.pipe(&format!("explain {name}"), b"")
    };
    assert_eq!(explain("typestate").text(), "# Mine: my own\n");
    assert_eq!(explain("glossary").text(), "# Mine: my own\n", "a guide gives up its name");
    assert!(explain("builder").errors().contains("teacher"));
}

#[cfg(unix)]
#[test]
fn a_lesson_is_paged_in_a_terminal() {
    let folder = Folder::new();
    let mut terminal = crate::pty::Terminal::start(&folder, "explain decorator");
    terminal.wait_for_prompt("# Decorator", "q stops]").press("\r");
    terminal.wait_for_prompt("fn write_log", "q stops]").press("q\r");
    assert_eq!(terminal.wait_for_exit(), 0);
}
