//! A lesson's Markdown as a tree. The page builds its elements from that, and never parses HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use serde::Serialize;
use tiltyard_patterns::Extension;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::highlighted;
use tiltyard_session::Lesson;
use tiltyard_session::lessons::{find, listed_file, path_from};

use super::picture::{Text, code};

#[derive(Serialize)]
#[serde(tag = "node", rename_all = "camelCase")]
pub(super) enum Node {
    Text {
        text: String,
    },
    Element {
        tag: &'static str,
        children: Vec<Node>,
    },
    Lesson {
        name: String,
        children: Vec<Node>,
    },
    /// A link to the web.
    Link {
        address: String,
        children: Vec<Node>,
    },
    /// A link to a file of the repository, which the page does not have.
    File {
        path: String,
        children: Vec<Node>,
    },
    Code {
        file: Option<String>,
        lines: Vec<Vec<Text>>,
    },
    Console {
        text: String,
    },
    /// Lines and boxes, drawn with characters.
    Diagram {
        text: String,
    },
    /// Where the lesson's scene is stepped through.
    Scene,
}

pub(super) fn page(lesson: &Lesson, registry: &Registry) -> Vec<Node> {
    let events = Parser::new_ext(lesson.page, Options::ENABLE_TABLES);
    let mut reader =
        Reader { events, lesson, registry, listed: None, is_scene_due: lesson.has_scene() };
    let mut nodes = reader.children("td");
    nodes.extend(reader.is_scene_due.then_some(Node::Scene));
    nodes
}

struct Reader<'a> {
    events: Parser<'a>,
    lesson: &'a Lesson,
    registry: &'a Registry,
    /// The file from which the next block is cut.
    listed: Option<String>,
    is_scene_due: bool,
}

impl Reader<'_> {
    /// All up to the end of the present element. `cell` is the tag of a table's cell in there.
    fn children(&mut self, cell: &'static str) -> Vec<Node> {
        let text = |text: &str| Node::Text { text: text.into() };
        let mut nodes = Vec::new();
        while let Some(event) = self.events.next() {
            match event {
                Event::Start(tag) => nodes.extend(self.element(tag, cell)),
                Event::End(_) => break,
                Event::Text(words) | Event::InlineHtml(words) => nodes.push(text(&words)),
                Event::Code(code) => nodes.push(element("code", vec![text(&code)])),
                Event::SoftBreak => nodes.push(text(" ")),
                Event::HardBreak => nodes.push(element("br", Vec::new())),
                Event::Rule => nodes.push(element("hr", Vec::new())),
                Event::Html(html) => self.listed = listed_file(&html).map(String::from),
                _ => {}
            }
        }
        nodes
    }

    fn element(&mut self, tag: Tag<'_>, cell: &'static str) -> Vec<Node> {
        let children = self.children(if tag == Tag::TableHead { "th" } else { cell });
        let name = match tag {
            Tag::CodeBlock(kind) => return vec![self.block(&kind, &children)],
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
            Tag::TableCell => cell,
            _ => return children,
        };
        vec![element(name, children)]
    }

    fn block(&mut self, kind: &CodeBlockKind<'_>, children: &[Node]) -> Node {
        let texts = children.iter().filter_map(|node| match node {
            Node::Text { text } => Some(text.as_str()),
            _ => None,
        });
        let text: String = texts.collect();
        let steps = format!("$ tiltyard explain {} --step", self.lesson.name());
        match kind {
            _ if self.is_scene_due && text.lines().next() == Some(&steps) => {
                self.is_scene_due = false;
                Node::Scene
            }
            CodeBlockKind::Fenced(language) if &**language == "rust" => {
                Node::Code { file: self.listed.take(), lines: code(&highlighted(&text)) }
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
                let path = self.lesson.folder().map(|folder| path_from(folder, target));
                Node::File { path: path.unwrap_or_else(|| target.into()), children }
            }
        }
    }
}

fn element(tag: &'static str, children: Vec<Node>) -> Node {
    Node::Element { tag, children }
}
