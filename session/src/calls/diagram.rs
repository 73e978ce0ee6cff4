//! Calls as a Mermaid sequence diagram.

use std::fmt::Display;

use tiltyard_patterns::trace::{Reply, Step, Tape, TypeName, Values};

/// Mermaid draws no longer text, and counts in UTF-16 units, which are never more than bytes.
const MOST_BYTES: usize = 50_000;

/// Where a label goes on to its next line, in characters.
const MESSAGE_WIDTH: usize = 36;
const HEADING_WIDTH: usize = 72;

/// As much of `tape` as Mermaid will draw. `ending` gives the last words for a part of it.
pub(super) fn of(tape: &Tape, ending: impl Fn(&Tape) -> Option<String>) -> String {
    let mut most = tape.calls();
    loop {
        let part = tape.first(most);
        let diagram = whole(&part, ending(&part));
        if diagram.len() <= MOST_BYTES || most <= 1 {
            return diagram;
        }
        most = most * 3 / 4;
    }
}

fn whole(tape: &Tape, ending: Option<String>) -> String {
    let cast = Cast::of(tape);
    let everyone = format!("P1,P{}", cast.0.len());
    let heading = |text: &str| format!("Note over {everyone}: {}", wrapped(text, HEADING_WIDTH));
    let mut lines = vec!["sequenceDiagram".to_owned()];
    lines.extend(
        cast.0.iter().map(|name| format!("participant {} as {}", cast.id(name), escaped(name))),
    );
    let mut active = Vec::new();
    for step in tape.steps() {
        match step {
            Step::Call(_, request) => {
                let (from, to) = (cast.id_of(request.caller()), cast.id_of(request.to));
                let message = label(format_args!("{}({})", request.method, request.args));
                lines.push(format!("{from}->>+{to}: {message}"));
                lines.extend(state(&to, &request.state));
                active.push(to);
            }
            Step::Return(_, request, reply) => {
                let (from, to) = (cast.id_of(request.caller()), cast.id_of(request.to));
                lines.extend(state(&to, &reply.state));
                lines.push(format!("{to}-->>-{from}: {}", answer(reply)));
                active.pop();
            }
            Step::Note(..) | Step::Told(..) => {
                lines.push(format!(
                    "Note over {}: {}",
                    active.last().map_or("P1", |id| id),
                    label(step)
                ));
            }
            Step::Heading(text) => lines.push(heading(text)),
        }
    }
    lines.extend(ending.map(|text| heading(&text)));
    lines.join("\n    ")
}

/// The types that take part, in order of appearance. Each has an id that is no word of Mermaid's.
struct Cast(Vec<String>);

impl Cast {
    fn of(tape: &Tape) -> Self {
        let mut names = Vec::new();
        for step in tape.steps() {
            let Step::Call(_, request) = step else { continue };
            for name in [request.caller(), request.to].map(|name| name.to_string()) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        // Notes need someone to stand over.
        Self(if names.is_empty() { vec!["game".into()] } else { names })
    }

    fn id(&self, name: &str) -> String {
        format!("P{}", 1 + self.0.iter().take_while(|other| *other != name).count())
    }

    fn id_of(&self, name: TypeName) -> String {
        self.id(&name.to_string())
    }
}

fn answer(Reply { result, remark, .. }: &Reply) -> String {
    match (result.as_str(), remark.as_str()) {
        ("", "") => "()".into(),
        (only, "") | ("", only) => label(only),
        _ => format!("{}<br/>{}", label(result), label(format_args!("({remark})"))),
    }
}

fn state(id: &str, Values(values): &Values) -> Option<String> {
    let each: Vec<_> =
        values.iter().map(|(name, value)| label(format_args!("{name}: {value}"))).collect();
    (!each.is_empty()).then(|| format!("Note over {id}: {}", each.join("<br/>")))
}

fn label(text: impl Display) -> String {
    wrapped(&text.to_string(), MESSAGE_WIDTH)
}

fn wrapped(text: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br/>")
}

/// `text` with a numbered entity for each character that Mermaid, Markdown or HTML might obey.
fn escaped(text: &str) -> String {
    let text = tiltyard_patterns::support::text::printable(text);
    let is_plain = |at: usize, c: char| match c {
        // Before anything but a space, a colon may end a keyword such as `style` or `wrap`.
        ':' => text[at + 1..].starts_with(' ') && !text[..at].to_lowercase().ends_with("wrap"),
        // Mermaid marks entities with this ligature as it parses.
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
    use tiltyard_patterns::trace::Stack;

    use super::*;
    use tiltyard_patterns::{Call, Pattern};

    fn tape(calls: usize, name: &str) -> Tape {
        let call =
            Call::new("m::Roster<m::A>", "enlist").by("Game").arg("name", name).returns("Ok");
        let steps = Stack::default().walk(Pattern::Command, call.remark("new").state("size", 0));
        let mut tape = Tape::default();
        for (_, step) in steps.iter().cycle().take(2 * calls) {
            tape.push(step.clone());
        }
        tape
    }

    #[test]
    fn a_call_is_an_arrow_there_and_one_back() {
        assert!(of(&tape(1, "Ada"), |_| None).lines().map(str::trim).eq([
            "sequenceDiagram",
            "participant P1 as Game",
            "participant P2 as Roster#60;A#62;",
            "P1->>+P2: enlist(name: Ada)",
            "Note over P2: size: 0",
            "P2-->>-P1: Ok<br/>(new)",
        ]));
    }

    #[test]
    fn an_arrow_back_always_has_a_label() {
        assert_eq!([Reply::default(), Reply::of("Ok")].map(|reply| answer(&reply)), ["()", "Ok"]);
    }

    #[test]
    fn what_users_typed_stays_text() {
        assert_eq!(escaped("a;b #1 %%<br>"), "a#59;b #35;1 #37;#37;#60;br#62;");
        assert_eq!(escaped("wrap: style:x é\u{1b}"), "wrap#58; style#58;x é#92;u{1b}");
        assert_eq!(escaped("$$`*&ﬂ°"), "#36;#36;#96;#42;#38;#64258;#176;");
    }

    #[test]
    fn a_long_trace_is_cut_to_what_mermaid_draws() {
        let diagram = of(&tape(2000, "Ada"), |part| Some(format!("{} more", part.left_out())));
        let arrows = diagram.matches("->>+").count();
        assert!((MOST_BYTES / 2..=MOST_BYTES).contains(&diagram.len()));
        assert_eq!(diagram.matches("-->>-").count(), arrows);
        assert!(diagram.ends_with(&format!(": {} more", 2000 - arrows)));
    }
}
