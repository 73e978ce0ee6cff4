//! Renders a lesson's Markdown as a [`Scene`]. Plain paragraphs are readable as they are, so only
//! headings, links, tables and code blocks are changed.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use tiltyard_patterns::{Scene, Table, Tint};

/// Renders `page`. In a `console` block, each command's output comes from `run` and not from the
/// page. Links are relative to `folder`, if there is one.
pub(crate) fn render(
    page: &str,
    folder: Option<&str>,
    run: &mut dyn FnMut(&str) -> String,
) -> Scene {
    let (mut scene, mut prose, mut copied) = (Scene::new(), String::new(), 0);
    let mut events = Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(tag) = event else { continue };
        let before = page.get(copied..range.start).unwrap_or_default();
        let mut inside = || text_until(tag.to_end(), events.by_ref().map(|(event, _)| event));
        let block = match &tag {
            Tag::Link { dest_url, .. } => {
                prose.extend([before, &link(&inside(), dest_url, folder)]);
                copied = range.end;
                continue;
            }
            Tag::Heading { level, .. } => {
                let title = format!("{} {}", "#".repeat(*level as usize), inside());
                Scene::new().tinted_line(title, Tint::Strong)
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) if &**language == "console" => {
                demonstration(&inside(), run)
            }
            Tag::CodeBlock(_) => indented(&inside(), Tint::Side(0)),
            Tag::Table(_) => {
                Scene::new().table(table(&mut events.by_ref().map(|(event, _)| event)))
            }
            Tag::HtmlBlock => source_of_listing(&inside()),
            _ => continue,
        };
        prose.push_str(before.trim_end_matches(' '));
        scene = std::mem::take(&mut prose).lines().fold(scene, Scene::line).append(block);
        copied = end_of_line(page, range.end);
    }
    prose.push_str(page.get(copied..).unwrap_or_default());
    prose.lines().fold(scene, Scene::line)
}

/// Returns the start of the next line, or `offset` itself if a line starts there.
fn end_of_line(page: &str, offset: usize) -> usize {
    let (done, rest) = page.split_at(offset);
    let next_line = rest.find('\n').map_or(page.len(), |n| offset + n + 1);
    if done.ends_with('\n') { offset } else { next_line }
}

fn text_until<'a>(end: TagEnd, events: impl Iterator<Item = Event<'a>>) -> String {
    let inside = events.take_while(|event| *event != Event::End(end));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Html(text) => Some(text.into_string()),
        Event::Code(code) => Some(format!("`{code}`")),
        Event::SoftBreak => Some("\n".into()),
        _ => None,
    });
    texts.collect()
}

fn table<'a>(events: &mut impl Iterator<Item = Event<'a>>) -> Table {
    let (mut table, mut cells) = (Table::default(), Vec::new());
    while let Some(event) = events.next().filter(|event| *event != Event::End(TagEnd::Table)) {
        match event {
            Event::Start(Tag::TableCell) => {
                cells.push(text_until(TagEnd::TableCell, events.by_ref()).replace('`', ""));
            }
            Event::End(TagEnd::TableHead) => table = Table::new(cells.drain(..)),
            Event::End(TagEnd::TableRow) => table.row(Tint::Plain, cells.drain(..)),
            _ => {}
        }
    }
    table
}

/// Formats a link as `text (file)`, with the file's path in the repository.
fn link(text: &str, target: &str, folder: Option<&str>) -> String {
    let Some(folder) = folder else { return format!("{text} ({target})") };
    let file = resolve_link(folder, target);
    if file == text { file } else { format!("{text} ({file})") }
}

/// Resolves a link's `target` relative to `folder`.
pub fn resolve_link(folder: &str, target: &str) -> String {
    let mut path: Vec<_> = folder.split('/').collect();
    for part in target.split('#').next().unwrap_or_default().split('/') {
        match part {
            ".." => _ = path.pop(),
            part => path.push(part),
        }
    }
    path.join("/")
}

fn demonstration(block: &str, run: &mut dyn FnMut(&str) -> String) -> Scene {
    block.lines().filter_map(|line| line.strip_prefix("$ ")).fold(Scene::new(), |scene, command| {
        scene
            .append(indented(&format!("$ {command}"), Tint::Strong))
            .append(indented(&run(command), Tint::Good))
    })
}

/// Returns the file in a comment of the form `<!-- listing: FILE#ANCHOR -->`.
pub fn listed_file(comment: &str) -> Option<&str> {
    comment.strip_prefix("<!-- listing: ")?.split([' ', '#']).next()
}

/// Shows the file that a listing comment names. Any other comment is hidden.
fn source_of_listing(comment: &str) -> Scene {
    let source = listed_file(comment).map(|file| indented(&format!("// {file}"), Tint::Faint));
    source.unwrap_or_default()
}

fn indented(text: &str, tint: Tint) -> Scene {
    text.lines()
        .fold(Scene::new(), |scene, line| scene.tinted_line(format!("    {line}").trim_end(), tint))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demonstration_is_run_and_not_copied() {
        let page = "# T\nSee [a](../b.md#c) and [d.rs](../../d.rs).\n<!-- listing: x.rs#y -->\n```rust\n# z\n```\n```console\n$ go\nstale\n```";
        let shown =
            render(page, Some("docs/lessons"), &mut |command| format!("ran {command}")).to_string();
        assert_eq!(
            shown,
            "# T\nSee a (docs/b.md) and d.rs.\n    // x.rs\n    # z\n    $ go\n    ran go"
        );
    }

    #[test]
    fn a_table_is_aligned_and_a_plugins_link_is_unchanged() {
        let page = "| Role | Ours |\n|---|---|\n| a | `B`, [c](d) |\n\n[e](https://f/../g#h)";
        assert_eq!(
            render(page, None, &mut |_| String::new()).to_string(),
            "Role  Ours\na     B, c\n\ne (https://f/../g#h)"
        );
    }

    #[test]
    fn a_page_with_crlf_line_endings_keeps_every_line() {
        let page = "A *b*\r\n---\r\n```\r\nc\r\n```\r\nd";
        assert_eq!(render(page, None, &mut |_| String::new()).to_string(), "## A b\n    c\nd");
    }

    #[test]
    fn what_only_looks_like_a_link_or_a_heading_is_left_alone() {
        let page = "Call `f[0](x)`, or see [two\nlines](a.md).\n\n1. Then:\n   ```\n   # b\n   ```\n\n#1 wins";
        assert_eq!(
            render(page, Some("docs/lessons"), &mut |_| String::new()).to_string(),
            "Call `f[0](x)`, or see two\nlines (docs/lessons/a.md).\n\n1. Then:\n    # b\n\n#1 wins"
        );
    }
}
