//! Each lesson has the required sections, and `explain` finds and shows it.

use std::fs::read_to_string;

use tiltyard::{App, Builtins, Lesson, Pattern, Plugin, Registrar, testing::Sandbox};

use crate::support::{Folder, files, project};

const CLASSIC: &str = "Abstract Factory, Builder, Factory Method, Prototype, Singleton, Adapter, \
    Bridge, Composite, Decorator, Facade, Flyweight, Proxy, Chain of Responsibility, Command, \
    Interpreter, Iterator, Mediator, Memento, Observer, State, Strategy, Template Method, Visitor";

fn page(name: &str) -> String {
    read_to_string(project(&format!("docs/lessons/{name}.md"))).unwrap()
}

#[test]
fn each_full_lesson_has_every_section_and_reveals_no_solution() {
    let expected = "The problem, Before, The code, The textbook, Watch it, In Rust, \
                    When not to use it, Questions, Exercises, Answers";
    for name in Pattern::ALL.iter().map(|pattern| pattern.name()) {
        let page = page(name);
        let parts: Vec<_> =
            page.split("\n## ").skip(1).filter_map(|part| part.split_once('\n')).collect();
        assert_eq!(parts.iter().map(|part| part.0).collect::<Vec<_>>().join(", "), expected);
        let items =
            |part: usize| parts[part].1.lines().filter(|line| line.get(1..3) == Some(". ")).count();
        assert_eq!([7, 8, 9].map(items), [3, 2, 3], "{name}");
        assert!(parts[3].1.contains("```text") && parts[3].1.contains("| Role |"), "{name}");
        assert!(!page.contains("solutions/") && !page.contains("examples/"), "{name}");
    }
}

#[test]
fn explain_shows_each_page_and_all_rust_blocks_are_listings() {
    let (folder, paths) = (Folder::new(), files(&project("docs/lessons"), ".md"));
    assert_eq!(paths.len(), 25);
    for name in paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let page = page(name);
        assert_eq!(page.matches("```rust").count(), page.matches("-->\n```rust").count(), "{name}");
        let shown = folder.run(&format!("explain {name}"), "").ok().replace("\n    ", "\n");
        for block in page.split("```").skip(1).step_by(2) {
            assert!(shown.contains(block.split_once('\n').unwrap().1), "{name}: {block}");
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
    assert!(explain("builder").errors().contains("teacher"));
}

#[cfg(unix)]
#[test]
fn a_lesson_is_paged_in_a_terminal() {
    let folder = Folder::new();
    let mut terminal = crate::pty::Terminal::start(&folder, "explain decorator");
    terminal.wait_for_prompt("# Decorator", "q stops]").press("\r");
    terminal.wait_for_prompt("has_blade", "q stops]").press("q\r");
    assert_eq!(terminal.wait_for_exit(), 0);
}
