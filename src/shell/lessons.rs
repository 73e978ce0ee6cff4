//! Lessons: Markdown pages, shown as text, whose demonstrations are run afresh each time.

mod demo;

use super::session::Session;
use crate::{Extension, Pattern, Problem, Scene, Table, Tint};

/// A page about one pattern. Its title is `# Pattern: what it is for`.
pub(crate) struct Lesson {
    pattern: Pattern,
    page: &'static str,
}

impl Lesson {
    pub fn new(pattern: Pattern, page: &'static str) -> Self {
        Self { pattern, page }
    }
}

impl Extension for Lesson {
    const POINT: &'static str = "lesson";

    fn name(&self) -> &str {
        self.pattern.name()
    }

    fn about(&self) -> &str {
        let title = self.page.lines().next().unwrap_or_default();
        title.split_once(": ").map_or(title, |(_, about)| about)
    }
}

impl Session<'_> {
    /// Gives the lesson called `name`, or lists them all.
    pub(super) fn explain(&mut self, name: Option<&str>) -> Result<(), Problem> {
        let lessons = self.registry.catalogue::<Lesson>();
        let scene = if let Some(name) = name {
            let mut stage = demo::Stage::new(self.registry);
            render(lessons.find(name)?.kind().page, |command| stage.run(command))
        } else {
            let mut table = Table::default();
            for lesson in
                Pattern::ALL.iter().filter_map(|pattern| lessons.find(pattern.name()).ok())
            {
                table.row(
                    Tint::Plain,
                    [&format!("  {}", lesson.kind().name()), lesson.kind().about()],
                );
            }
            Scene::new()
                .tinted_line("Lessons. 'explain NAME' gives one:", Tint::Strong)
                .table(table)
        };
        self.show(&scene);
        Ok(())
    }
}

/// In a `console` block, each command is shown with what `run` gives, and not with the page's copy.
fn render(page: &str, mut run: impl FnMut(&str) -> String) -> Scene {
    let mut block = None;
    page.lines().fold(Scene::new(), |scene, line| match (line.strip_prefix("```"), block) {
        (Some(language), _) => {
            block = block.xor(Some(language));
            scene
        }
        (None, Some("console")) => match line.strip_prefix("$ ") {
            Some(command) => {
                let scene = scene.tinted_line(format_args!("    {line}"), Tint::Strong);
                run(command)
                    .lines()
                    .fold(scene, |scene, output| scene.tinted_line(indented(output), Tint::Good))
            }
            None => scene,
        },
        (None, Some(_)) => scene.tinted_line(indented(line), Tint::Side(0)),
        (None, None) => match line.strip_prefix("<!-- listing: ") {
            Some(source) => {
                let file = source.split([' ', '#']).next().unwrap_or_default();
                scene.tinted_line(format_args!("    // {file}"), Tint::Faint)
            }
            None if line.starts_with('#') => scene.tinted_line(line, Tint::Strong),
            None => scene.line(with_plain_links(line)),
        },
    })
}

fn indented(line: &str) -> String {
    format!("    {line}").trim_end().into()
}

/// `[text](target)` becomes `text (file)`, with the file's path in the repository.
fn with_plain_links(line: &str) -> String {
    let parts = line
        .split_once("](")
        .and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?)));
    let Some(((start, text), (target, rest))) = parts else { return line.into() };
    let target = target.split('#').next().unwrap_or_default();
    let file = format!("docs/lessons/{target}").replace("lessons/../", "").replace("docs/../", "");
    let place = if file == text { String::new() } else { format!(" ({file})") };
    format!("{start}{text}{place}{}", with_plain_links(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demonstration_is_run_and_not_copied() {
        let page = "# T\nSee [a](../b.md#c) and [d.rs](../../d.rs).\n<!-- listing: x.rs#y -->\n```rust\n# z\n```\n```console\n$ go\nstale\n```";
        let shown = render(page, |command| format!("ran {command}")).to_string();
        assert_eq!(
            shown,
            "# T\nSee a (docs/b.md) and d.rs.\n    // x.rs\n    # z\n    $ go\n    ran go"
        );
    }
}
