//! Tests of the history. The state is a purse of coins.

use std::fmt;

use super::*;
use crate::observer::Recorder;

#[derive(Clone, Default)]
struct Purse {
    coins: i32,
    at_begin: i32,
}

impl Reversible for Purse {
    type Change = i32;

    fn begin(&mut self) {
        self.at_begin = self.coins;
    }

    fn commit(&mut self) -> Option<i32> {
        (self.coins != self.at_begin).then_some(self.at_begin)
    }

    fn restore(&mut self, coins: i32) -> Result<(), Problem> {
        self.coins = coins;
        if coins < 0 { Err(Problem::new("a debt")) } else { Ok(()) }
    }
}

#[derive(Serialize, Deserialize)]
struct Add(i32);

impl Command<Purse> for Add {
    fn execute(&self, purse: &mut Purse, _: &mut Bus) -> Result<(), Problem> {
        purse.coins += self.0;
        if purse.coins < 0 { Err(Problem::new("too poor")) } else { Ok(()) }
    }
}

impl Display for Add {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+}", self.0)
    }
}

fn after(amounts: &[i32]) -> (History<Add, Purse>, Purse, Bus) {
    let (mut history, mut purse, mut bus) = (History::default(), Purse::default(), Bus::new());
    for &amount in amounts {
        history.execute(Box::new(Add(amount)), &mut purse, &mut bus).unwrap();
    }
    (history, purse, bus)
}

#[test]
fn undo_and_redo_move_through_the_history() {
    let (mut history, mut purse, mut bus) = after(&[5, 7]);
    assert_eq!(history.undo(&mut purse, &mut bus).unwrap().0, 7);
    assert_eq!(history.undo(&mut purse, &mut bus).unwrap().0, 5);
    assert!(history.undo(&mut purse, &mut bus).is_err());
    assert_eq!((purse.coins, history.next_redo().unwrap().0), (0, 5));
    history.redo(&mut purse, &mut bus).unwrap();
    history.redo(&mut purse, &mut bus).unwrap();
    assert!(history.redo(&mut purse, &mut bus).is_err());
    assert_eq!((purse.coins, history.commands().len()), (12, 2));
}

#[test]
fn only_a_command_that_changes_the_state_clears_the_redo_stack() {
    let (mut history, mut purse, mut bus) = after(&[5]);
    history.undo(&mut purse, &mut bus).unwrap();
    history.execute(Box::new(Add(0)), &mut purse, &mut bus).unwrap();
    assert!(history.next_redo().is_some() && history.commands().len() == 0);
    history.execute(Box::new(Add(1)), &mut purse, &mut bus).unwrap();
    assert!(history.next_redo().is_none());
}

#[test]
fn a_command_that_fails_halfway_changes_nothing() {
    let (mut history, mut purse, mut bus) = after(&[5]);
    let result = history.execute(Box::new(Add(-9)), &mut purse, &mut bus);
    assert_eq!(result, Err(Problem::new("too poor")));
    assert_eq!((purse.coins, history.commands().len()), (5, 1));
}

#[test]
fn a_redo_that_fails_keeps_its_command() {
    let (mut history, mut purse, mut bus) = after(&[5, -5]);
    history.undo(&mut purse, &mut bus).unwrap();
    purse.coins = 1;
    assert!(history.redo(&mut purse, &mut bus).is_err() && history.next_redo().is_some());
}

#[test]
fn execute_for_good_clears_the_history_if_the_state_changes() {
    let (mut history, mut purse, mut bus) = after(&[5]);
    history.execute_for_good(&Add(0), &mut purse, &mut bus).unwrap();
    assert_eq!(history.commands().len(), 1);
    history.execute_for_good(&Add(2), &mut purse, &mut bus).unwrap();
    assert_eq!((purse.coins, history.commands().len()), (7, 0));
}

#[test]
fn a_replay_passes_through_every_state() {
    let (history, purse, _) = after(&[5, -2, 4]);
    let mut seen = Vec::new();
    history.replay(&purse, |command, purse| seen.push((command.0, purse.coins))).unwrap();
    assert_eq!(seen, [(5, 5), (-2, 3), (4, 7)]);
}

#[test]
fn a_loaded_history_can_undo_and_an_invalid_one_is_detected() {
    let (history, mut purse, mut bus) = after(&[5, 7]);
    let saved = serde_json::to_string(&history).unwrap();
    let load = |json: &str| serde_json::from_str::<History<Add, Purse>>(json).unwrap();
    let edited = load(&saved.replace("\"before\":5", "\"before\":-5"));
    assert_eq!(edited.unwind(&purse).err().unwrap().to_string(), "done[1].before: a debt");
    load(&saved).undo(&mut purse, &mut bus).unwrap();
    assert_eq!(purse.coins, 5);
}

#[test]
fn the_xray_shows_a_command_done_undone_and_rolled_back() {
    let (mut history, mut purse, mut bus) = after(&[]);
    let recorder = Recorder::attach(&mut bus);
    history.execute(Box::new(Add(3)), &mut purse, &mut bus).unwrap();
    history.undo(&mut purse, &mut bus).unwrap();
    history.execute(Box::new(Add(-1)), &mut purse, &mut bus).unwrap_err();
    let texts: Vec<String> = recorder.take().iter().filter_map(|step| step.field("text")).collect();
    assert_eq!(
        texts[..8],
        [
            "caller -> History.execute(command: +3) {done: [], undone: []}",
            "History -> Purse.begin()",
            "Purse.begin returns (starts recording changes)",
            "History -> Add.execute() {self: +3}",
            "Add.execute returns Ok",
            "History -> Purse.commit()",
            "Purse.commit returns 0 (stops recording; these are the old values)",
            "History.execute returns Ok {done: [+3], undone: []}",
        ]
    );
    assert_eq!(texts[9], "History -> Purse.restore(change: 0)");
    assert_eq!(texts[11], "History.undo returns Ok {done: [], undone: [+3]}");
    assert!(texts[20].starts_with("Purse.restore returns Ok (rollback: "), "{texts:?}");
    assert_eq!(texts[21..], ["History.execute returns Err: too poor {done: [], undone: [+3]}"]);
}

#[test]
fn the_xray_shows_only_the_top_of_a_long_stack() {
    assert_eq!(xray::describe_stack(1..7), "[2 more, 3, 4, 5, 6]");
}

impl Command<Undoable<i32>> for Add {
    fn execute(&self, coins: &mut Undoable<i32>, _: &mut Bus) -> Result<(), Problem> {
        **coins += self.0;
        if **coins < 0 { Err(Problem::new("too poor")) } else { Ok(()) }
    }
}

#[test]
fn an_undoable_state_is_restored_from_its_copies_and_saved_without_its_wrapper() {
    let (mut history, mut coins, mut bus) = (History::default(), Undoable::new(1), Bus::new());
    let results = [5, 0, -9].map(|n| history.execute(Box::new(Add(n)), &mut coins, &mut bus));
    assert_eq!(results.map(|result| result.is_ok()), [true, true, false]);
    assert_eq!((serde_json::to_string(&coins).unwrap(), history.commands().len()), ("6".into(), 1));
    history.undo(&mut coins, &mut bus).unwrap();
    assert_eq!(*coins, 1);
}
