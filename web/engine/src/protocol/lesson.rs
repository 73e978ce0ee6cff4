//! Parses a lesson's Markdown into a tree, so that the page never has to parse HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use serde::Serialize;
use tiltyard_patterns::Extension;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::highlight;
use tiltyard_session::Lesson;
use tiltyard_session::lessons::{find, listed_file, resolve_link};
use ts_rs::TS;

use super::picture::{TintedText, code};

#[derive(Serialize, TS)]
#[ts(rename = "LessonNode")]
#[serde(tag = "node", rename_all = "camelCase")]
pub enum Node {
    Text {
        text: String,
    },
    /// An HTML element.
    Element {
        #[ts(type = "Tag")]
        tag: &'static str,
        children: Vec<Node>,
    },
    /// A link to another lesson.
    Lesson {
        name: String,
        children: Vec<Node>,
    },
    /// A link to the web.
    Link {
        address: String,
        children: Vec<Node>,
    },
    /// A link to a file in the repository, which the page cannot open.
    File {
        path: String,
        children: Vec<Node>,
    },
    /// Highlighted Rust code, and the file that it comes from.
    Code {
        file: Option<String>,
        lines: Vec<Vec<TintedText>>,
    },
    /// Commands and their output.
    Console {
        text: String,
    },
    /// A diagram that is drawn with characters.
    Diagram {
        text: String,
    },
    /// The place for the stepper, which shows the lesson's scene.
    Scene,
}

pub fn parse(lesson: &Lesson, registry: &Registry) -> Vec<Node> {
    let events = Parser::new_ext(lesson.page, Options::ENABLE_TABLES);
    let mut reader =
        Reader { events, lesson, registry, listing_file: None, needs_scene: lesson.has_scene() };
    let mut nodes = reader.children("td");
    nodes.extend(reader.needs_scene.then_some(Node::Scene));
    nodes
}

struct Reader<'a> {
    events: Parser<'a>,
    lesson: &'a Lesson,
    registry: &'a Registry,
    /// The file that the next code block comes from.
    listing_file: Option<String>,
    /// Whether the lesson has a scene that has not been placed yet.
    needs_scene: bool,
}

impl Reader<'_> {
    /// Reads to the end of the current element. Table cells in it get the tag `cell_tag`.
    fn children(&mut self, cell_tag: &'static str) -> Vec<Node> {
        let text = |text: &str| Node::Text { text: text.into() };
        let mut nodes = Vec::new();
        while let Some(event) = self.events.next() {
            match event {
                Event::Start(tag) => nodes.extend(self.element(tag, cell_tag)),
                Event::End(_) => break,
                Event::Text(words) | Event::InlineHtml(words) => nodes.push(text(&words)),
                Event::Code(code) => nodes.push(element("code", vec![text(&code)])),
                Event::SoftBreak => nodes.push(text(" ")),
                Event::HardBreak => nodes.push(element("br", Vec::new())),
                Event::Rule => nodes.push(element("hr", Vec::new())),
                Event::Html(html) => self.listing_file = listed_file(&html).map(String::from),
                _ => {}
            }
        }
        nodes
    }

    fn element(&mut self, tag: Tag<'_>, cell_tag: &'static str) -> Vec<Node> {
        let children = self.children(if tag == Tag::TableHead { "th" } else { cell_tag });
        let name = match tag {
            Tag::CodeBlock(kind) => return vec![self.code_block(&kind, &children)],
            Tag::Link { dest_url, .. } => return vec![self.link(&dest_url, children)],
            Tag::Heading { level, .. } => {
                ["h1", "h2", "h3"].get(level as usize - 1).unwrap_or(&"h4")
            }
            Tag::Paragraph => "p",
            Tag::Emphasis => "em",
            Tag::Strong => "strong",
            Tag::BlockQuote(_) => "blockquote",
            Tag::List(Some(_)) => "ol",
            Tag::List(None) => "ul",
            Tag::Item => "li",
            Tag::Table(_) => "table",
            Tag::TableHead | Tag::TableRow => "tr",
            Tag::TableCell => cell_tag,
            _ => return children,
        };
        vec![element(name, children)]
    }

    fn code_block(&mut self, kind: &CodeBlockKind<'_>, children: &[Node]) -> Node {
        let texts = children.iter().filter_map(|node| match node {
            Node::Text { text } => Some(text.as_str()),
            _ => None,
        });
        let text: String = texts.collect();
        let step_command = format!("$ tiltyard explain {} --step", self.lesson.name());
        match kind {
            _ if self.needs_scene && text.lines().next() == Some(&step_command) => {
                self.needs_scene = false;
                Node::Scene
            }
            CodeBlockKind::Fenced(language) if &**language == "rust" => {
                Node::Code { file: self.listing_file.take(), lines: code(&highlight(&text)) }
            }
            CodeBlockKind::Fenced(language) if &**language == "text" => Node::Diagram { text },
            _ => Node::Console { text },
        }
    }

    fn link(&self, target: &str, children: Vec<Node>) -> Node {
        let page = target.split('#').next().and_then(|file| file.strip_suffix(".md"));
        match page.filter(|name| !name.contains('/')).map(|name| find(name, self.registry)) {
            Some(Ok(lesson)) => Node::Lesson { name: lesson.name().into(), children },
            _ if target.starts_with("https://") || target.starts_with("http://") => {
                Node::Link { address: target.into(), children }
            }
            _ => {
                let path = self.lesson.folder().map(|folder| resolve_link(folder, target));
                Node::File { path: path.unwrap_or_else(|| target.into()), children }
            }
        }
    }
}

fn element(tag: &'static str, children: Vec<Node>) -> Node {
    Node::Element { tag, children }
}
