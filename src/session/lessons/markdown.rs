//! A lesson's Markdown as a scene. Prose reads well as it is written, so only headings, links and
//! blocks of code are changed.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::{Scene, Tint};

/// Where the lessons stand in the repository, and so where their links start from.
const FOLDER: [&str; 2] = ["docs", "lessons"];

/// In a `console` block, each command is shown with what `run` gives, and not with the page's copy.
pub(super) fn render(page: &str, run: &mut dyn FnMut(&str) -> String) -> Scene {
    let (mut scene, mut prose, mut copied) = (Scene::new(), String::new(), 0);
    let mut events = Parser::new(page).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(tag) = event else { continue };
        let before = page.get(copied..range.start).unwrap_or_default();
        let mut inside = || text_until(tag.to_end(), events.by_ref().map(|(event, _)| event));
        let block = match &tag {
            Tag::Link { dest_url, .. } => {
                prose.extend([before, &link(&inside(), dest_url)]);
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

/// Where the next line starts, if `offset` is not already there.
fn end_of_line(page: &str, offset: usize) -> usize {
    let (done, rest) = page.split_at(offset);
    if done.ends_with('\n') {
        offset
    } else {
        rest.find('\n').map_or(page.len(), |n| offset + n + 1)
    }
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

/// `text (file)`, with the file's path in the repository.
fn link(text: &str, target: &str) -> String {
    let mut path = FOLDER.to_vec();
    for part in target.split('#').next().unwrap_or_default().split('/') {
        match part {
            ".." => _ = path.pop(),
            part => path.push(part),
        }
    }
    let file = path.join("/");
    if file == text { file } else { format!("{text} ({file})") }
}

fn demonstration(block: &str, run: &mut dyn FnMut(&str) -> String) -> Scene {
    block.lines().filter_map(|line| line.strip_prefix("$ ")).fold(Scene::new(), |scene, command| {
        scene
            .append(indented(&format!("$ {command}"), Tint::Strong))
            .append(indented(&run(command), Tint::Good))
    })
}

/// A listing comes after `<!-- listing: FILE#ANCHOR -->`. Any other comment shows nothing.
fn source_of_listing(comment: &str) -> Scene {
    let source =
        comment.strip_prefix("<!-- listing: ").and_then(|rest| rest.split([' ', '#']).next());
    source.map(|file| indented(&format!("// {file}"), Tint::Faint)).unwrap_or_default()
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
        let shown = render(page, &mut |command| format!("ran {command}")).to_string();
        assert_eq!(
            shown,
            "# T\nSee a (docs/b.md) and d.rs.\n    // x.rs\n    # z\n    $ go\n    ran go"
        );
    }

    #[test]
    fn what_only_looks_like_a_link_or_a_heading_is_left_alone() {
        let page = "Call `f[0](x)`, or see [two\nlines](a.md).\n\n1. Then:\n   ```\n   # b\n   ```\n\n#1 wins";
        assert_eq!(
            render(page, &mut |_| String::new()).to_string(),
            "Call `f[0](x)`, or see two\nlines (docs/lessons/a.md).\n\n1. Then:\n    # b\n\n#1 wins"
        );
    }
}
