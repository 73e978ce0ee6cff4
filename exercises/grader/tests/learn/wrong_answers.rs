//! Tests that likely wrong answers fail, each with the same helpful message at home and in the grader.

use rayon::prelude::*;

use crate::support::{TestFolder, exercise_names, solution};

/// An edit that breaks an exercise's solution, and part of the message that the check must report.
struct WrongAnswer {
    exercise: &'static str,
    from: &'static str,
    to: &'static str,
    message: &'static str,
}

const WRONG_ANSWERS: &[WrongAnswer] = &[
    WrongAnswer {
        exercise: "plugin1",
        from: "self.games.get(game).map(|(_, start)| start())",
        to: r#"match game { "ants" => Some(start_ants()), "knight" => Some(start_knight()), _
               => None }"#,
        message: "must not know any game by name",
    },
    WrongAnswer {
        exercise: "plugin1",
        from: r#"return Err(format!("{other} and {name} both add the game {game}"));"#,
        to: "",
        message: "`assemble` should return an error",
    },
    WrongAnswer {
        exercise: "plugin2",
        from: "'P'",
        to: "'F'",
        message: "does not start with your plugin",
    },
    WrongAnswer {
        exercise: "plugin2",
        from: "registrar.add(pitchfork",
        to: "drop(pitchfork",
        message: "pass it to `registrar.add`",
    },
    WrongAnswer {
        exercise: "factory1",
        from: "Some(room.hatch())",
        to: r#"match caste { "forager" => Some(Box::new(Forager)), "warrior" =>
               Some(Box::new(Warrior { health: 12 })), _ => None }"#,
        message: "must call the room's factory method",
    },
    WrongAnswer {
        exercise: "factory2",
        from: "Hatchling::forager()",
        to: "Hatchling::worker()",
        message: "creates the wrong kind of ant",
    },
    WrongAnswer {
        exercise: "factory2",
        from: r#"#[typetag::serde(name = "homework.granary")]"#,
        to: "",
        message: "this `impl` has no `typetag` name",
    },
    WrongAnswer {
        exercise: "builder1",
        from: "impl HillBuilder<(u8, u8), String> {",
        to: r#"impl HillBuilder<Missing, String> { pub fn build(self) -> Hill { panic!("no
               site") } } impl HillBuilder<(u8, u8), String> {"#,
        message: "A builder with no site has a `build`",
    },
    WrongAnswer {
        exercise: "builder1",
        from: "name: self.name, food: self.food }\n    }\n}\n\nimpl<Site> ",
        to: "name: self.name, food: 1 }\n    }\n}\n\nimpl<Site> ",
        message: "must keep the values that were set before it",
    },
    WrongAnswer {
        exercise: "builder2",
        from: "impl Forge<Given<char>, Given<Coins>, Given<()>>",
        to: "impl<Any> Forge<Given<char>, Given<Coins>, Any>",
        message: "A forge with no cell has a `build`",
    },
    WrongAnswer {
        exercise: "decorator1",
        from: "self.0.strike(roll) + 2",
        to: "roll + 2",
        message: "The blade does not forward strike(4)",
    },
    WrongAnswer {
        exercise: "decorator1",
        from: "self.0.suffer(blow.saturating_sub(2))",
        to: "self.0.suffer(blow).saturating_sub(2)",
        message: "The armour does not forward suffer(7)",
    },
    WrongAnswer {
        exercise: "decorator2",
        from: "self.inner.suffer(blow.min(Points::new(4)), bout)",
        to: "blow.min(Points::new(4))",
        message: "helmet does not forward it",
    },
    WrongAnswer {
        exercise: "decorator2",
        from: "suffer(blow.min(Points::new(4)), bout)",
        to: "suffer(blow, bout).min(Points::new(4))",
        message: "before it calls the inner fighter",
    },
    WrongAnswer {
        exercise: "composite1",
        from: "part.cost()",
        to: r#"match &*part.spelled() { "R" => 5, _ => 50 }"#,
        message: "without testing what kind of part it is",
    },
    WrongAnswer {
        exercise: "composite2",
        from: "    parts: Vec<Box<dyn Gear>>,\n",
        to: "#[serde(skip)] parts: Vec<Box<dyn Gear>>,",
        message: "The whole tree must be saved",
    },
    WrongAnswer {
        exercise: "chain1",
        from: "find_map(|handler| handler.handle(line))",
        to: "fold(None, |answer, it| answer.or(it.handle(line)))",
        message: "stop at the first that returns `Some`",
    },
    WrongAnswer {
        exercise: "chain1",
        from: "chain.iter_mut().find_map(|handler| handler.handle(line))",
        to: "SessionWords.handle(line).or_else(|| Moves.handle(line))",
        message: "a handler in its `chain` argument",
    },
    WrongAnswer {
        exercise: "chain2",
        from: "(strength < 20)",
        to: "(5..20).contains(&strength)",
        message: "the cook must accept every strength below 20",
    },
    WrongAnswer {
        exercise: "chain2",
        from: "(strength < 5)",
        to: "(1..5).contains(&strength)",
        message: "must not depend on what the other handlers accept",
    },
    WrongAnswer {
        exercise: "command1",
        from: "*knight = before;",
        to: "knight.spent = before.spent;",
        message: "Undo should work for any command",
    },
    WrongAnswer {
        exercise: "command1",
        from: "self.undone.clear();",
        to: "",
        message: "must clear the redo stack",
    },
    WrongAnswer {
        exercise: "command2",
        from: "roster.write_ledger(|Blessed(ids)| _ = ids.insert(id));",
        to: r#"static DONE: std::sync::Mutex<BTreeSet<WarriorId>> =
               std::sync::Mutex::new(BTreeSet::new()); if !DONE.lock().unwrap().insert(id) {
               return Err(Problem::new("twice")); }"#,
        message: "state that undo does not restore",
    },
    WrongAnswer {
        exercise: "memento1",
        from: "Self { cycle, food, dice }",
        to: "Self { cycle, food, dice: self.dice }",
        message: "some of its state is not saved or not restored",
    },
    WrongAnswer {
        exercise: "memento2",
        from: "roster.remove(id)",
        to: "{}",
        message: "must remove warriors who are not in the snapshot",
    },
    WrongAnswer {
        exercise: "memento2",
        from: "        strengths: BTreeMap",
        to: "#[serde(skip)] strengths: BTreeMap",
        message: "still work after a save and a load",
    },
    WrongAnswer {
        exercise: "observer1",
        from: "in &mut self.observers",
        to: r#"in self.observers.iter_mut().filter(|(name, _)| *name == "news")"#,
        message: "should notify every observer once",
    },
    WrongAnswer {
        exercise: "observer2",
        from: "[ATTACKED, CLEARED].contains(&topic.name())",
        to: "true",
        message: "an event that the herald does not need",
    },
    WrongAnswer {
        exercise: "adapter1",
        from: "tenths / 10",
        to: "tenths",
        message: "must convert the return value",
    },
    WrongAnswer {
        exercise: "adapter2",
        from: r#"failed with {code}")))?;"#,
        to: r#"failed with {code}"))).ok();"#,
        message: "must convert errors too",
    },
    WrongAnswer {
        exercise: "strategy1",
        from: "self.queen.marches(*hill)",
        to: r#"hill.warriors >= match self.queen.name() { "warlike" => 3, _ => 10 }"#,
        message: "without testing her name",
    },
    WrongAnswer {
        exercise: "strategy2",
        from: r#""worker" =>"#,
        to: r#""workshops" =>"#,
        message: "unknown caste 'workshops'",
    },
    WrongAnswer {
        exercise: "state1",
        from: "self.state.next(sight)",
        to: r#"match (self.state.name(), sight) { (_, Sight::Home) => Some(searching()), (_,
               Sight::Enemy) => Some(Box::new(Fleeing) as _), ("searching", _) =>
               Some(Box::new(Carrying) as _), _ => None }"#,
        message: "delegate every transition to her current state",
    },
    WrongAnswer {
        exercise: "state1",
        from: "Sight::Food => None",
        to: "Sight::Food => Some(Box::new(Carrying))",
        message: "Return `None` if the state does not change",
    },
    WrongAnswer {
        exercise: "state2",
        from: "self.phase.orders(report)",
        to: r#"match self.phase.name() { "sowing" => Sowing.orders(report), "arming" =>
               Arming.orders(report), _ => Marching.orders(report) }"#,
        message: "delegate `orders` to her current phase",
    },
    WrongAnswer {
        exercise: "decorator1",
        from: "Box::new(Blade(inner))\n}\n\npub fn fury(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {\n    Box::new(Fury(inner))",
        to: "Box::new(Perk(true, inner)) }
             struct Perk(bool, Box<dyn Fighter>);
             impl Fighter for Perk {
                 fn strike(&self, roll: u32) -> u32 {
                     let blow = self.1.strike(roll);
                     match self.0 { true => blow + 2, false => blow + blow / 2 }
                 }
                 fn suffer(&self, blow: u32) -> u32 { self.1.suffer(blow) }
             }
             pub fn fury(inner: Box<dyn Fighter>) -> Box<dyn Fighter> { Box::new(Perk(false, inner))",
        message: "Two perks have the same type",
    },
    WrongAnswer {
        exercise: "state2",
        from: "    Box::new(Sowing)\n}",
        to: r#"Box::new(Flags(false, false)) }
            #[derive(Serialize, Deserialize)] struct Flags(bool, bool);
            impl Flags {
                fn get(&self) -> &dyn Phase { if self.1 { &Marching } else if self.0 { &Arming } else { &Sowing } }
            }
            #[typetag::serde(name = "homework.flags")]
            impl Phase for Flags {
                fn name(&self) -> &'static str { self.get().name() }
                fn orders(&self, report: &Report<'_>) -> Orders { self.get().orders(report) }
                fn next(&self, report: &Report<'_>) -> Option<Box<dyn Phase>> {
                    let next = self.get().next(report)?.name();
                    Some(Box::new(Flags(next == "arming", next == "marching")))
                }
            }"#,
        message: "Two phases have the same type",
    },
    WrongAnswer {
        exercise: "state1",
        from: "    Box::new(Searching)\n}",
        to: "Box::new(Any(Box::new(Searching))) }
             struct Any(Box<dyn State>);
             impl State for Any {
                 fn name(&self) -> &'static str { self.0.name() }
                 fn next(&self, sight: Sight) -> Option<Box<dyn State>> { Some(Box::new(Any(self.0.next(sight)?))) }
             }",
        message: "Two states have the same type",
    },
];

#[test]
fn each_check_rejects_a_wrong_answer_and_explains_why() {
    let is_tested = |name: &String| WRONG_ANSWERS.iter().any(|wrong| wrong.exercise == name);
    assert!(exercise_names().iter().all(is_tested));
    let source = |WrongAnswer { exercise, from, to, .. }: &WrongAnswer| {
        assert_eq!(solution(exercise).matches(from).count(), 1, "{exercise}: {from}");
        solution(exercise).replace(from, to)
    };
    let folder = TestFolder::new();
    for (student, wrong) in WRONG_ANSWERS.iter().enumerate() {
        folder.write(&format!("class/s{student:02}/{}.rs", wrong.exercise), source(wrong));
    }
    let mut rows = folder.grade("class", "");
    rows.retain(|row| !row.file.is_empty());
    assert_eq!(rows.len(), WRONG_ANSWERS.len());
    rows.par_iter().zip(WRONG_ANSWERS).for_each(|(row, wrong)| {
        assert!(row.cause.contains(wrong.message), "{row:?}");
        let home = TestFolder::new();
        home.write(&format!("workbook/{}.rs", wrong.exercise), source(wrong));
        let (status, output) = home.run(&format!("check {} --seconds 60", wrong.exercise));
        assert!(status == 1 && output.contains(wrong.message), "{output}");
    });
}
