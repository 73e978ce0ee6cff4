//! The cost of each pattern, compared with plain Rust that does the same job.

use std::fmt::{self, Display};
use std::hint::black_box;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard::ants::{Fighter, Share, Temperament};
use tiltyard::{
    Builtins, Bus, Command, Creator, Event, Extension, Given, History, Level, Missing, Notice,
    Observer, Percent, Plugin, Problem, Registrar, Reversible, Topic,
};
use tiltyard::{Component, Group};
use tiltyard_patterns::engine::build_registry;

use crate::{best_times, is_wanted, report, seconds};

pub fn run() {
    decorator();
    command();
    observer();
    factory();
    memento();
    builder();
    strategy();
    state();
    chain();
    composite();
    adapter();
    plugin();
}

/// Compares one call of `ours` with one call of `plain`.
fn compare<A, B>(
    name: &str,
    calls: u32,
    mut ours: impl FnMut(u32) -> A,
    mut plain: impl FnMut(u32) -> B,
    note: &str,
) {
    fn time_per_call<T>(calls: u32, call: &mut impl FnMut(u32) -> T) -> f64 {
        seconds(|| (0..calls).for_each(|n| drop(black_box(call(black_box(n)))))) / f64::from(calls)
    }
    if is_wanted(name) {
        report(
            name,
            best_times(9, || time_per_call(calls, &mut ours), || time_per_call(calls, &mut plain)),
            note,
        );
    }
}

fn decorator() {
    struct Stats {
        kill_bonus: u32,
    }
    let chain = (0..5)
        .fold(json!({"ants.plain": null}), |inner, _| json!({"ants.sting": {"inner": inner}}));
    let fighter: Box<dyn Fighter> = serde_json::from_value(chain).unwrap();
    let stats = Stats { kill_bonus: 75 };
    compare(
        "decorator",
        1_000_000,
        |n| black_box(&fighter).kill_odds(Percent::new(n % 16)),
        |n| Percent::new(n % 16 + black_box(&stats).kill_bonus),
        "a call through five layers / a struct's field",
    );
}

#[derive(Default)]
struct Counter(u32, u32);

impl Reversible for Counter {
    type Change = u32;

    fn begin(&mut self) {
        self.1 = self.0;
    }

    fn commit(&mut self) -> Option<u32> {
        Some(self.1)
    }

    fn restore(&mut self, before: u32) -> Result<(), Problem> {
        self.0 = before;
        Ok(())
    }
}

struct Add(u32);

impl Command<Counter> for Add {
    fn execute(&self, counter: &mut Counter, _: &mut Bus) -> Result<(), Problem> {
        counter.0 = counter.0.wrapping_add(self.0);
        Ok(())
    }
}

impl Display for Add {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{}", self.0)
    }
}

fn command() {
    enum Action {
        Add(u32),
        Double,
    }
    black_box(Action::Double);
    let (mut counter, mut bus) = (Counter::default(), Bus::new());
    let mut history = History::<dyn Command<Counter>, Counter>::default();
    let (mut total, mut earlier) = (0_u32, Vec::new());
    compare(
        "command",
        1_000_000,
        |n| {
            history.execute(black_box(Box::new(Add(n))), &mut counter, &mut bus).unwrap();
            history.undo(&mut counter, &mut bus).is_ok()
        },
        |n| {
            earlier.push(total);
            total = match black_box(Action::Add(n)) {
                Action::Add(n) => total.wrapping_add(n),
                Action::Double => total.wrapping_mul(2),
            };
            black_box(total);
            total = black_box(&mut earlier).pop().unwrap();
        },
        "execute and undo / a match and a stack of old values",
    );
}

#[derive(Serialize)]
struct Tick(u32);

impl Event for Tick {
    const TOPIC: Topic = Topic::new("bench::tick", Level::Info);
}

impl Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct Listener(Level);

impl Observer for Listener {
    fn wants(&self, topic: Topic) -> bool {
        topic.level() <= self.0
    }

    fn notify(&mut self, event: Notice<'_>) -> std::io::Result<()> {
        black_box(event);
        Ok(())
    }
}

#[inline(never)]
fn direct(event: &Tick) {
    black_box(event);
}

fn observer() {
    for (name, level) in [("observer, wanted", Level::Info), ("observer, unwanted", Level::Warn)] {
        let mut bus = Bus::new();
        bus.attach("listener", Box::new(Listener(level)));
        compare(
            name,
            1_000_000,
            |n| black_box(&mut bus).emit(|| Tick(n)),
            |n| direct(&Tick(n)),
            "an emit / a direct call",
        );
    }
}

#[typetag::serde]
trait Shape {}

#[derive(Serialize, Deserialize)]
struct Square {
    side: u32,
}

#[typetag::serde(name = "square")]
impl Shape for Square {}

struct ShapeKind(&'static str, fn(u32) -> Box<dyn Shape>);

impl Extension for ShapeKind {
    const POINT: &'static str = "shape";

    fn name(&self) -> &str {
        self.0
    }

    fn about(&self) -> &'static str {
        ""
    }
}

impl Creator<u32> for ShapeKind {
    type Product = Box<dyn Shape>;

    fn create(&self, side: u32) -> Box<dyn Shape> {
        self.1(side)
    }

    fn describe(_: &Box<dyn Shape>) -> String {
        "a shape".into()
    }
}

struct Shapes;

impl Plugin for Shapes {
    fn name(&self) -> &'static str {
        "shapes"
    }

    fn register(&self, registrar: &mut Registrar) {
        for name in ["arc", "circle", "kite", "oval", "square", "star", "triangle", "wedge"] {
            registrar.add(ShapeKind(name, |side| Box::new(Square { side })));
        }
    }
}

fn factory() {
    let (registry, mut bus) = (build_registry(&[&Shapes]).unwrap(), Bus::new());
    compare(
        "factory",
        1_000_000,
        |n| {
            registry.catalogue::<ShapeKind>().find(black_box("square")).unwrap().create(n, &mut bus)
        },
        |side| Box::new(Square { side }),
        "by name, among eight / Box::new",
    );
}

fn memento() {
    #[derive(Serialize, Deserialize)]
    enum Closed {
        Square { side: u32 },
    }
    fn round_trip<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
    }
    compare(
        "memento",
        100_000,
        |side| round_trip(&(Box::new(Square { side }) as Box<dyn Shape>)),
        |side| round_trip(&Closed::Square { side }),
        "save and load one value: typetag / an enum",
    );
}

fn builder() {
    struct Builder<A, B>(A, B);
    impl<B> Builder<Missing, B> {
        fn first(self, part: u32) -> Builder<Given<u32>, B> {
            Builder(Given::new(part), self.1)
        }
    }
    impl<A> Builder<A, Missing> {
        fn second(self, part: u32) -> Builder<A, Given<u32>> {
            Builder(self.0, Given::new(part))
        }
    }
    impl Builder<Given<u32>, Given<u32>> {
        fn build(self) -> (u32, u32) {
            (self.0.into_inner(), self.1.into_inner())
        }
    }
    let built = |n| Builder(Missing, Missing).first(n).second(7).build();
    compare("builder", 1_000_000, built, |n| (n, 7_u32), "a typestate builder / a literal");
}

fn strategy() {
    #[derive(Clone, Copy)]
    enum Queen {
        Balanced,
        Warlike,
    }
    black_box(Queen::Balanced);
    let queen: Box<dyn Temperament> =
        serde_json::from_value(json!({"ants.warlike": null})).unwrap();
    compare(
        "strategy",
        1_000_000,
        |_| black_box(&queen).share(black_box("warrior")),
        |_| match (black_box(Queen::Warlike), black_box("warrior")) {
            (Queen::Warlike, "warrior") => Some(Share::new(4)),
            (Queen::Warlike, "worker" | "forager") => Some(Share::new(2)),
            (Queen::Balanced, "worker" | "forager" | "warrior") => Some(Share::new(3)),
            _ => None,
        },
        "a trait object / a match",
    );
}

fn state() {
    trait State {
        fn next(&self) -> Box<dyn State>;
    }
    struct Searching(u32);
    struct Carrying(u32);
    impl State for Searching {
        fn next(&self) -> Box<dyn State> {
            Box::new(Carrying(self.0))
        }
    }
    impl State for Carrying {
        fn next(&self) -> Box<dyn State> {
            Box::new(Searching(self.0))
        }
    }
    enum Doing {
        Searching(u32),
        Carrying(u32),
    }
    let (mut state, mut doing): (Box<dyn State>, _) = (Box::new(Searching(1)), Doing::Searching(1));
    compare(
        "state",
        1_000_000,
        |_| state = black_box(&state).next(),
        |_| {
            doing = match *black_box(&doing) {
                Doing::Searching(steps) => Doing::Carrying(steps),
                Doing::Carrying(steps) => Doing::Searching(steps),
            };
        },
        "a change to a boxed state with a field / an enum",
    );
}

trait Handler {
    fn handle(&self, word: &str) -> Option<usize>;
}

impl Handler for &str {
    fn handle(&self, word: &str) -> Option<usize> {
        (*self == word).then_some(word.len())
    }
}

fn chain() {
    let chain: [&dyn Handler; 4] = [&"save", &"help", &"run", &"rewind"];
    compare(
        "chain",
        1_000_000,
        |_| black_box(&chain).iter().find_map(|link| link.handle(black_box("rewind"))),
        |_| ["save", "help", "run", "rewind"].iter().position(|&word| word == black_box("rewind")),
        "to the fourth link / four comparisons",
    );
}

impl Component<Counter> for Add {}

fn composite() {
    type Part = dyn Component<Counter>;
    let pair = |parts: [Box<Part>; 2]| Box::new(Group::<Part, _>::new(2, parts.into()).unwrap());
    let leaves = || pair([Box::new(Add(1)), Box::new(Add(2))]);
    let (group, mut counter, mut bus) =
        (pair([leaves(), leaves()]), Counter::default(), Bus::new());
    let mut total = 0_u32;
    compare(
        "composite",
        1_000_000,
        |_| black_box(&group).execute(&mut counter, &mut bus),
        |_| (0..16).for_each(|step| total = total.wrapping_add(black_box(step))),
        "16 leaves in two levels of groups / a loop",
    );
}

fn adapter() {
    struct Adapter<'a>(&'a dyn Fn(&[u8]) -> bool);
    impl Handler for Adapter<'_> {
        fn handle(&self, word: &str) -> Option<usize> {
            self.0(word.as_bytes()).then_some(word.len())
        }
    }
    let adaptee: &dyn Fn(&[u8]) -> bool = &|bytes| bytes.len() == 3;
    let adapter: &dyn Handler = &Adapter(adaptee);
    compare(
        "adapter",
        1_000_000,
        |_| black_box(adapter).handle("run"),
        |_| black_box(adaptee)(b"run"),
        "a call through an adapter / the call that it makes",
    );
}

fn plugin() {
    let whole_program =
        |_| std::process::Command::new(env!("CARGO_BIN_EXE_tiltyard")).arg("--version").output();
    compare(
        "plugin",
        50,
        |_| build_registry(&[&Builtins]),
        whole_program,
        "registering and checking all / tiltyard --version",
    );
}
