//! Formats calls as a Mermaid sequence diagram.

use std::fmt::Display;

use textwrap::{Options, WordSplitter};
use tiltyard_patterns::trace::{CallEnd, NamedValues, Step, StepLog};

/// Mermaid's limit on a diagram's text. It counts UTF-16 units, so counting bytes is safe.
const MAX_BYTES: usize = 50_000;

/// The widths at which labels wrap, in characters.
const MESSAGE_WIDTH: usize = 36;
const HEADING_WIDTH: usize = 72;

/// Renders as much of `log` as Mermaid can draw. `ending` returns the final note for that part.
pub(crate) fn render(log: &StepLog, ending: impl Fn(&StepLog) -> Option<String>) -> String {
    let mut max_calls = log.calls();
    loop {
        let part = log.first_calls(max_calls);
        let diagram = render_all(&part, ending(&part));
        if diagram.len() <= MAX_BYTES || max_calls <= 1 {
            return diagram;
        }
        max_calls = max_calls * 3 / 4;
    }
}

fn render_all(log: &StepLog, ending: Option<String>) -> String {
    let participants = Participants::of(log);
    let all_ids = format!("P1,P{}", participants.0.len());
    let heading = |text: &str| format!("Note over {all_ids}: {}", wrapped(text, HEADING_WIDTH));
    let mut lines = vec!["sequenceDiagram".to_owned()];
    for name in &participants.0 {
        lines.push(format!("participant {} as {}", participants.id(name), escaped(name)));
    }
    let mut active = Vec::new();
    for step in log.steps() {
        match step {
            Step::Call(_, call) => {
                let (from, to) = (participants.id(call.caller()), participants.id(call.to));
                let message = label(format_args!("{}({})", call.method, call.args));
                lines.push(format!("{from}->>+{to}: {message}"));
                lines.extend(state(&to, &call.state));
                active.push(to);
            }
            Step::Return(_, call, reply) => {
                let (from, to) = (participants.id(call.caller()), participants.id(call.to));
                lines.extend(state(&to, &reply.state));
                lines.push(format!("{to}-->>-{from}: {}", reply_label(reply)));
                active.pop();
            }
            Step::Note(..) | Step::Output(..) | Step::Cause(..) => {
                let id = active.last().map_or("P1", |id| id);
                lines.push(format!("Note over {id}: {}", label(step)));
            }
            Step::Heading(text) => lines.push(heading(text)),
        }
    }
    lines.extend(ending.map(|text| heading(&text)));
    lines.join("\n    ")
}

/// The types in the diagram, in order of appearance. Each gets an id that is not a Mermaid keyword.
struct Participants(Vec<String>);

impl Participants {
    fn of(log: &StepLog) -> Self {
        let mut names = Vec::new();
        for step in log.steps() {
            let Step::Call(_, call) = step else { continue };
            for name in [call.caller(), call.to].map(|name| name.to_string()) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        // A note must be placed over a participant, so there must be at least one.
        Self(if names.is_empty() { vec!["game".into()] } else { names })
    }

    fn id(&self, name: impl Display) -> String {
        let name = name.to_string();
        format!("P{}", 1 + self.0.iter().take_while(|other| **other != name).count())
    }
}

fn reply_label(CallEnd { result, remark, .. }: &CallEnd) -> String {
    match (result.as_str(), remark.as_str()) {
        ("", "") => "()".into(),
        (only, "") | ("", only) => label(only),
        _ => format!("{}<br/>{}", label(result), label(format_args!("({remark})"))),
    }
}

fn state(id: &str, NamedValues(values): &NamedValues) -> Option<String> {
    let each: Vec<_> =
        values.iter().map(|(name, value)| label(format_args!("{name}: {value}"))).collect();
    (!each.is_empty()).then(|| format!("Note over {id}: {}", each.join("<br/>")))
}

fn label(text: impl Display) -> String {
    wrapped(&text.to_string(), MESSAGE_WIDTH)
}

fn wrapped(text: &str, width: usize) -> String {
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br/>")
}

/// Replaces each character that is special in Mermaid, Markdown or HTML with a numeric entity.
fn escaped(text: &str) -> String {
    let text = tiltyard_patterns::support::text::printable(text);
    let is_plain = |at: usize, c: char| match c {
        // Unless a space follows it, a colon may end a keyword such as `style` or `wrap`.
        ':' => text[at + 1..].starts_with(' ') && !text[..at].to_lowercase().ends_with("wrap"),
        // Mermaid's parser uses this ligature internally to mark entities.
        'ﬂ' => false,
        _ => c.is_alphanumeric() || " .,'()[]{}=+-_!?/".contains(c),
    };
    let each = text.char_indices().map(|(at, c)| match c {
        _ if is_plain(at, c) => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    });
    each.collect()
}

#[cfg(test)]
mod tests {
    use tiltyard_patterns::trace::CallStack;

    use super::*;
    use tiltyard_patterns::{Call, Pattern};

    fn log(calls: usize, name: &str) -> StepLog {
        let call =
            Call::new("m::Roster<m::A>", "enlist").by("Game").arg("name", name).returns("Ok");
        let steps =
            CallStack::default().steps_of(Pattern::Command, call.remark("new").state("size", 0));
        let mut log = StepLog::default();
        for (_, step) in steps.iter().cycle().take(2 * calls) {
            log.push(step.clone());
        }
        log
    }

    #[test]
    fn a_call_has_a_request_arrow_and_a_return_arrow() {
        assert!(render(&log(1, "Ada"), |_| None).lines().map(str::trim).eq([
            "sequenceDiagram",
            "participant P1 as Game",
            "participant P2 as Roster#60;A#62;",
            "P1->>+P2: enlist(name: Ada)",
            "Note over P2: size: 0",
            "P2-->>-P1: Ok<br/>(new)",
        ]));
    }

    #[test]
    fn a_return_arrow_always_has_a_label() {
        assert_eq!(
            [CallEnd::default(), CallEnd::of("Ok")].map(|reply| reply_label(&reply)),
            ["()", "Ok"]
        );
    }

    #[test]
    fn special_characters_are_escaped() {
        assert_eq!(escaped("a;b #1 %%<br>"), "a#59;b #35;1 #37;#37;#60;br#62;");
        assert_eq!(escaped("wrap: style:x é\u{1b}"), "wrap#58; style#58;x é#92;u{1b}");
        assert_eq!(escaped("$$`*&ﬂ°"), "#36;#36;#96;#42;#38;#64258;#176;");
    }

    #[test]
    fn a_long_trace_is_cut_to_what_mermaid_draws() {
        let diagram = render(&log(2000, "Ada"), |part| Some(format!("{} more", part.omitted())));
        let arrows = diagram.matches("->>+").count();
        assert!((MAX_BYTES / 2..=MAX_BYTES).contains(&diagram.len()));
        assert_eq!(diagram.matches("-->>-").count(), arrows);
        assert!(diagram.ends_with(&format!(": {} more", 2000 - arrows)));
    }
}
