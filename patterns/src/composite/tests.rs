//! Tests of groups. The state is a word, and each command adds a letter.

use super::*;
use crate::observer::Recorder;

/// The letter `.` stops the group, and `!` fails.
struct Letter(char);

impl Command<String> for Letter {
    fn execute(&self, word: &mut String, _: &mut Bus) -> Result<(), Problem> {
        word.push(self.0);
        if self.0 == '!' { Err(Problem::new("too loud")) } else { Ok(()) }
    }
}

impl Component<String> for Letter {
    fn play(&self, word: &mut String, bus: &mut Bus) -> Result<ControlFlow<()>, Problem> {
        self.execute(word, bus)?;
        Ok(if self.0 == '.' { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

type Part = Box<dyn Component<String>>;

fn letter(letter: char) -> Part {
    Box::new(Letter(letter))
}

fn group<const N: usize>(times: usize, parts: [Part; N]) -> Result<Part, Problem> {
    Ok(Box::new(Group::new(times, parts.into())?))
}

/// Returns the group `2(a 2(LAST))`.
fn nested(last: char) -> Part {
    group(2, [letter('a'), group(2, [letter(last)]).unwrap()]).unwrap()
}

fn spell(part: &Part) -> (String, bool) {
    let mut word = String::new();
    let result = part.execute(&mut word, &mut Bus::new());
    (word, result.is_ok())
}

#[test]
fn nested_groups_are_played_counted_and_displayed() {
    let tree = nested('b');
    assert_eq!(spell(&tree), ("abbabb".into(), true));
    assert_eq!((tree.leaf_count(), tree.depth(), tree.to_string()), (6, 2, "2(a 2(b))".into()));
}

#[test]
fn a_leaf_that_stops_or_fails_ends_every_enclosing_group() {
    assert_eq!(spell(&nested('.')), ("a.".into(), true));
    assert_eq!(spell(&nested('!')), ("a!".into(), false));
}

#[test]
fn an_empty_or_oversized_group_is_rejected() {
    let cause = |made: Result<Part, Problem>| made.err().map(|problem| problem.to_string());
    let long = |times| cause(group(times, [group(10, [letter('a')]).unwrap()]));
    assert!(long(100).is_none() && long(101).unwrap().contains("at most 1000 commands"));
    assert!(long(usize::MAX).is_some() && long(0).is_some() && cause(group(1, [])).is_some());
    let deep = |depth| cause((0..depth).try_fold(letter('a'), |inner, _| group(1, [inner])));
    assert_eq!([8, 9].map(deep), [None, Some("groups may be nested at most 8 deep".into())]);
}

#[test]
fn the_xray_shows_the_same_call_on_leaves_and_groups() {
    let mut bus = Bus::new();
    let recorder = Recorder::attach(&mut bus);
    nested('.').execute(&mut String::new(), &mut bus).unwrap();
    let texts: Vec<String> = recorder.take().iter().filter_map(|step| step.field("text")).collect();
    assert_eq!(
        texts,
        [
            "Group -> Letter.play() {self: a}",
            "Letter.play returns Continue",
            "Group -> Group.play() {self: 2(.)}",
            "Group -> Letter.play() {self: .}",
            "Letter.play returns Break (the group stops here)",
            "Group.play returns Break (the group stops here)",
        ]
    );
}
