//! The public API as rustdoc declares it: each item, member and trait `impl`, with its signature.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::promises::{hold, promised};
use crate::support::{files, project};

/// Rustdoc lists these, but they are unstable, or no program outside can name them.
const UNPROMISED: [&str; 8] = [
    "Group<",
    "Spec",
    "Wiring",
    "Tracing",
    "Journal",
    "Freeze",
    "UnsafeUnpin",
    "StructuralPartialEq",
];

#[test]
#[ignore = "slow: builds the documentation"]
fn no_public_item_goes_away_or_changes_its_signature() {
    let target = project("target/api");
    let root = target.join("doc/tiltyard");
    // Rustdoc leaves the pages of removed items lying.
    _ = fs::remove_dir_all(&root);
    let mut doc = Command::new(env!("CARGO"));
    doc.args(["doc", "--quiet", "--no-deps", "--lib", "-p", "tiltyard", "--target-dir"]);
    assert!(doc.arg(&target).status().unwrap().success());

    let mut api = BTreeSet::new();
    for file in files(&root, ".html") {
        let item = file.strip_prefix(&root).unwrap().with_extension("");
        let item = item.to_string_lossy().replace('\\', "/");
        let declarations = declarations(&fs::read_to_string(&file).unwrap());
        api.extend(declarations.iter().map(|declaration| format!("{item}: {declaration}")));
    }
    let promised = promised("api.txt");
    assert_eq!(new_duties(&promised, &api), [""; 0], "these need defaults");
    // A method that has been given a default can be implemented and called as before.
    let defaults: BTreeSet<_> = api.iter().map(|new| new.replace(", _", ", ")).collect();
    let eased = promised.iter().filter(|old| defaults.contains(&old.replace(": required ", ": ")));
    api.extend(eased.cloned().collect::<Vec<_>>());
    hold("api.txt", &api);
}

/// All that one page declares.
fn declarations(page: &str) -> Vec<String> {
    let Some(item) = between(page, "<pre class=\"rust item-decl\">", "</pre>") else {
        return Vec::new();
    };
    // Members are listed one by one, so that more can come. A closed enum can get no more.
    let item = plain(item);
    let head = if item.starts_with("pub enum") { &item } else { item.split(" {").next().unwrap() };
    let mut found = vec![head.to_owned()];

    for part in page.split("<h2 id=\"").skip(1) {
        let heading = part.split('"').next().unwrap();
        for section in part.split("<section id=\"").skip(1) {
            let Some(code) = between(section, "class=\"code-header\">", "</h").map(plain) else {
                continue;
            };
            let is_impl = section.starts_with("impl");
            found.extend(match heading {
                "blanket-implementations" => None,
                // The bounds of an auto trait name private types.
                "synthetic-implementations" if code.contains('!') => None,
                "synthetic-implementations" => code.split(" where ").next().map(String::from),
                "trait-implementations" | "implementors" | "foreign-impls" => {
                    (is_impl || section.starts_with("associatedtype")).then_some(code)
                }
                _ if heading.starts_with("required-") => Some(format!("required {code}")),
                _ => Some(code),
            });
        }
    }
    found.retain(|code| !UNPROMISED.iter().any(|name| code.contains(name)));
    found
}

/// The required members that a released trait has gained. Each would break its implementers.
fn new_duties<'a>(promised: &'a BTreeSet<String>, api: &'a BTreeSet<String>) -> Vec<&'a str> {
    let is_released = |item: &str| promised.iter().any(|old| old.starts_with(&format!("{item}: ")));
    let is_duty =
        |line: &&str| line.split_once(": required ").is_some_and(|(of, _)| is_released(of));
    api.difference(promised).map(String::as_str).filter(is_duty).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// A declaration without its markup, and without the line breaks that depend on its length.
fn plain(html: &str) -> String {
    let html = html.replace("<div", " <div").replace("</div>", " ");
    let text: String = html.split('<').map(|part| part.rsplit('>').next().unwrap()).collect();
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace("( ", "(").replace(", )", ")").trim_end_matches([',', ';']).into()
}

#[test]
fn a_changed_argument_or_a_new_required_method_is_noticed() {
    let api = |methods: &[&str]| -> BTreeSet<_> {
        let sections = methods.iter().map(|method| {
            format!("<section id=\"tymethod.x\"><h4 class=\"code-header\">{method}</h4></section>")
        });
        let page = format!(
            "<pre class=\"rust item-decl\">pub trait T {{ }}</pre><h2 id=\"required-methods\">{}",
            sections.collect::<String>()
        );
        declarations(&page).iter().map(|declaration| format!("trait.T: {declaration}")).collect()
    };
    let released = api(&["fn <a>f</a>(\n    n: &amp;<a>u8</a>,\n)"]);
    assert_eq!(released, api(&["fn f(n: &amp;u8)"]));
    assert!(!released.is_subset(&api(&["fn f(n: &amp;u16)"])));
    let grown = api(&["fn f(n: &amp;u8)", "fn g()"]);
    assert_eq!(new_duties(&released, &grown), ["trait.T: required fn g()"]);
}
