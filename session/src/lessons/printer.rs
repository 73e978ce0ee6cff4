//! Lays out a parsed lesson as lines of text, for a terminal.

use std::collections::BTreeSet;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};
use tiltyard_patterns::{Scene, Table, Tint};

use super::markdown::{Code, Item, Node, Target, plain_text};
use super::quiz::{Question, QuizOption};

const WIDTH: usize = 80;

const SCENE_LEGEND: &str = "Below, 'A -> B.m(x) = y' means that A calls the method m of B with the \
    argument x, and that m returns y. Text in (brackets) after a result is a comment, and any text in \
    {braces} is data that B holds. Run the command to see the calls one at a time, with their code.";

/// Lays out `nodes`. In a `console` block, each command's output comes from `run`, not the page.
pub fn print(nodes: &[Node], run: &mut dyn FnMut(&str) -> String) -> Scene {
    let mut printer = Printer { scene: Scene::new(), run, linked: BTreeSet::new() };
    for (index, node) in nodes.iter().enumerate() {
        if index > 0 {
            printer.blank_line();
        }
        printer.blocks(std::slice::from_ref(node), "");
    }
    printer.scene
}

struct Printer<'a> {
    scene: Scene,
    run: &'a mut dyn FnMut(&str) -> String,
    /// The targets that have been shown. Repeating them would only interrupt the text.
    linked: BTreeSet<String>,
}

impl Printer<'_> {
    fn line(&mut self, text: &str, tint: Tint) {
        self.scene = std::mem::take(&mut self.scene).tinted_line(text.trim_end(), tint);
    }

    fn blank_line(&mut self) {
        self.line("", Tint::Plain);
    }

    /// Adds `nodes`. The first line starts with `label`, and the others are indented to match it.
    fn blocks(&mut self, nodes: &[Node], label: &str) {
        let indent = " ".repeat(label.len());
        // A list or a code block cannot continue the label's line.
        if !label.trim().is_empty() && matches!(nodes, [] | [Node::List { .. } | Node::Code(_), ..])
        {
            self.line(label, Tint::Plain);
        }
        for (index, run) in nodes.chunk_by(|a, b| is_inline(a) && is_inline(b)).enumerate() {
            let label = if index == 0 { label } else { &indent };
            match run {
                [Node::Heading { level, children, .. }] => {
                    self.line(
                        &format!("{} {}", "#".repeat(*level), plain_text(children)),
                        Tint::Strong,
                    );
                }
                [Node::Element { tag: "table", children }] => self.table(children),
                [Node::Element { tag: "hr", .. }] => self.line("---", Tint::Faint),
                [Node::Element { tag: "p" | "blockquote", children }] => {
                    self.blocks(children, label);
                }
                [Node::List { start, items }] => self.list(*start, items, &indent),
                [Node::Code(code)] => self.code(code, &indent),
                [Node::Quiz { questions }] => self.quiz(questions),
                words => {
                    let text = self.inline(words);
                    self.paragraph(&text, label);
                }
            }
        }
    }

    fn paragraph(&mut self, text: &str, label: &str) {
        let indent = " ".repeat(label.len());
        let options = Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
        let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options) {
            self.line(&line, Tint::Plain);
        }
    }

    fn inline(&mut self, nodes: &[Node]) -> String {
        let text_of = |node: &Node| match node {
            Node::Text { text } => text.clone(),
            Node::Element { tag: "code", children } => format!("`{}`", plain_text(children)),
            Node::Element { tag: "br", .. } => "\n".into(),
            Node::Element { children, .. } => self.inline(children),
            Node::Link { target, children } | Node::Image { target, children } => {
                let text = self.inline(children);
                self.link(text, target)
            }
            _ => String::new(),
        };
        nodes.iter().map(text_of).collect()
    }

    fn link(&mut self, text: String, target: &Target) -> String {
        let place = match target {
            Target::Lesson { name, .. } => format!("see 'explain {name}'"),
            Target::Web { address: place } | Target::File { path: place, .. } => place.clone(),
            Target::ThisPage { .. } => return text,
        };
        if place != text && self.linked.insert(place.clone()) {
            format!("{text} ({place})")
        } else {
            text
        }
    }

    fn list(&mut self, start: Option<u64>, items: &[Item], indent: &str) {
        for (index, item) in (0..).zip(items) {
            let bullet = start.map_or("-".into(), |start| format!("{}.", start + index));
            let checkbox = item.is_checked.map_or("", |is_on| if is_on { "[x] " } else { "[ ] " });
            self.blocks(&item.children, &format!("{indent}{bullet} {checkbox}"));
        }
    }

    /// Adds a table in columns if it fits, and otherwise as one list for each row.
    fn table(&mut self, rows: &[Node]) {
        let cells =
            |row: &Node| children(row).iter().map(|cell| plain_text(children(cell))).collect();
        let rows: Vec<Vec<String>> = rows.iter().map(cells).collect();
        let Some((heading, body)) = rows.split_first() else { return };
        let column_width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell) + 2).max()
        };
        if (0..heading.len()).filter_map(column_width).sum::<usize>() <= WIDTH + 2 {
            let mut table = Table::new(heading);
            for row in body {
                table.row(Tint::Plain, row);
            }
            self.scene = std::mem::take(&mut self.scene).table(table);
            return;
        }
        for row in body {
            for (column, (title, cell)) in heading.iter().zip(row).enumerate() {
                self.paragraph(&format!("{title}: {cell}"), if column == 0 { "- " } else { "  " });
            }
        }
    }

    fn code(&mut self, Code { language, title, text }: &Code, indent: &str) {
        let indented = |line: &str| format!("{indent}    {line}");
        if let Some(title) = title {
            self.line(&format!("{indent}  {title}:"), Tint::Faint);
        }
        if language == "console" && text.lines().any(|line| line.ends_with(" --step")) {
            self.paragraph(SCENE_LEGEND, indent);
            self.blank_line();
        }
        for line in text.lines() {
            match (language.as_str(), line.chars().next()) {
                ("console", _) => {
                    let Some(command) = line.strip_prefix("$ ") else { continue };
                    self.line(&indented(line), Tint::Strong);
                    for output in (self.run)(command).lines() {
                        self.line(&indented(output), Tint::Good);
                    }
                }
                ("diff", Some('+')) => self.line(&indented(line), Tint::Good),
                ("diff", Some('-')) => self.line(&indented(line), Tint::Bad),
                ("diff", _) => self.line(&indented(line), Tint::Faint),
                _ => self.line(&indented(line), Tint::Side(0)),
            }
        }
    }

    /// Adds all the questions first, so that the reader can try them before seeing any answer.
    fn quiz(&mut self, questions: &[Question]) {
        for question in questions {
            let label = format!("{}. ", question.number);
            let indent = " ".repeat(label.len());
            self.blocks(&question.text, &label);
            for step in question.earlier_steps.lines() {
                self.line(&format!("{indent}  {step}"), Tint::Good);
            }
            for (letter, option) in lettered(question) {
                self.blocks(&option.text, &format!("{indent}{letter}) "));
            }
            self.blank_line();
        }
        self.line("### Answers", Tint::Strong);
        for question in questions {
            let label = format!("{}. ", question.number);
            self.blank_line();
            for (letter, _) in lettered(question).filter(|(_, option)| option.is_right) {
                self.paragraph(&format!("The answer is {letter}."), &label);
            }
            for (letter, option) in lettered(question) {
                self.blocks(&option.reason, &format!("{}{letter}) ", " ".repeat(label.len())));
            }
        }
    }
}

fn lettered(question: &Question) -> impl Iterator<Item = (char, &QuizOption)> {
    ('a'..).zip(&question.options)
}

fn is_inline(node: &Node) -> bool {
    match node {
        Node::Element { tag, .. } => ["code", "em", "strong", "br"].contains(tag),
        other => matches!(other, Node::Text { .. } | Node::Link { .. } | Node::Image { .. }),
    }
}

fn children(node: &Node) -> &[Node] {
    if let Node::Element { children, .. } = node { children } else { &[] }
}
