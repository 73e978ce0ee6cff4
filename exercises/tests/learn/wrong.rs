//! Plausible wrong answers, each of which must fail with a message that helps.

use crate::support::{Desk, names, ours};

/// An edit of an exercise's solution, and a part of what its check then says.
struct Wrong {
    exercise: &'static str,
    from: &'static str,
    to: &'static str,
    says: &'static str,
}

const WRONG: &[Wrong] = &[
    Wrong {
        exercise: "plugin1",
        from: "self.games.get(game).map(|(_, start)| start())",
        to: r#"match game { "ants" => Some(start_ants()), "knight" => Some(start_knight()), _
               => None }"#,
        says: "`start` knows it by name",
    },
    Wrong {
        exercise: "plugin1",
        from: r#"return Err(format!("{other} and {name} both add the game {game}"));"#,
        to: "",
        says: "one of them loses in silence",
    },
    Wrong { exercise: "plugin2", from: "'P'", to: "'F'", says: "does not start with your plugin" },
    Wrong {
        exercise: "plugin2",
        from: "registrar.add(pitchfork",
        to: "drop(pitchfork",
        says: "adds only what it gives to the registrar",
    },
    Wrong {
        exercise: "factory1",
        from: "Some(room.hatch())",
        to: r#"match caste { "forager" => Some(Box::new(Forager)), "warrior" =>
               Some(Box::new(Warrior { health: 12 })), _ => None }"#,
        says: "only a room knows it",
    },
    Wrong {
        exercise: "factory2",
        from: "Hatchling::forager()",
        to: "Hatchling::worker()",
        says: "makes the wrong product",
    },
    Wrong {
        exercise: "builder1",
        from: "impl HillBuilder<(u8, u8), String> {",
        to: r#"impl HillBuilder<Missing, String> { pub fn build(self) -> Hill { panic!("no
               site") } } impl HillBuilder<(u8, u8), String> {"#,
        says: "A builder with no site has a `build`",
    },
    Wrong {
        exercise: "builder1",
        from: "name: self.name, food: self.food }\n    }\n}\n\nimpl<Site> ",
        to: "name: self.name, food: 1 }\n    }\n}\n\nimpl<Site> ",
        says: "must carry over the parts",
    },
    Wrong {
        exercise: "builder2",
        from: "impl Forge<Given<char>, Given<Coins>, Given<()>>",
        to: "impl<Any> Forge<Given<char>, Given<Coins>, Any>",
        says: "A forge with no cell has a `build`",
    },
    Wrong {
        exercise: "decorator1",
        from: "self.0.strike(roll) + 2",
        to: "roll + 2",
        says: "The blade does not forward strike(4)",
    },
    Wrong {
        exercise: "decorator1",
        from: "self.0.suffer(blow.saturating_sub(2))",
        to: "self.0.suffer(blow).saturating_sub(2)",
        says: "The armour does not forward suffer(7)",
    },
    Wrong {
        exercise: "decorator2",
        from: "self.inner.suffer(blow.min(Points::new(4)), bout)",
        to: "blow.min(Points::new(4))",
        says: "helmet does not forward it",
    },
    Wrong {
        exercise: "decorator2",
        from: "suffer(blow.min(Points::new(4)), bout)",
        to: "suffer(blow, bout).min(Points::new(4))",
        says: "weaken that on the way in",
    },
    Wrong {
        exercise: "composite1",
        from: "part.cost()",
        to: r#"match &*part.spelled() { "R" => 5, _ => 50 }"#,
        says: "and not look at what it is",
    },
    Wrong {
        exercise: "composite2",
        from: "    parts: Vec<Box<dyn Gear>>,\n",
        to: "#[serde(skip)] parts: Vec<Box<dyn Gear>>,",
        says: "The whole tree must be saved",
    },
    Wrong {
        exercise: "chain1",
        from: "find_map(|handler| handler.handle(line))",
        to: "fold(None, |answer, it| answer.or(it.handle(line)))",
        says: "stop at the link that takes it",
    },
    Wrong {
        exercise: "chain1",
        from: "chain.iter_mut().find_map(|handler| handler.handle(line))",
        to: "SessionWords.handle(line).or_else(|| Moves.handle(line))",
        says: "must come from the chain that is given",
    },
    Wrong {
        exercise: "chain2",
        from: "(strength < 20)",
        to: "(5..20).contains(&strength)",
        says: "no link leaves cases to another",
    },
    Wrong {
        exercise: "chain2",
        from: "(strength < 5)",
        to: "(1..5).contains(&strength)",
        says: "No link may know what another takes",
    },
    Wrong {
        exercise: "command1",
        from: "*knight = before;",
        to: "knight.spent = before.spent;",
        says: "Undo should work for any command",
    },
    Wrong { exercise: "command1", from: "self.undone.clear();", to: "", says: "must be forgotten" },
    Wrong {
        exercise: "command2",
        from: "roster.write_ledger(|Blessed(ids)| _ = ids.insert(id));",
        to: r#"static DONE: std::sync::Mutex<BTreeSet<WarriorId>> =
               std::sync::Mutex::new(BTreeSet::new()); if !DONE.lock().unwrap().insert(id) {
               return Err(Problem::new("twice")); }"#,
        says: "where undo cannot reach",
    },
    Wrong {
        exercise: "memento1",
        from: "Self { cycle, food, dice }",
        to: "Self { cycle, food, dice: self.dice }",
        says: "misses some of its state",
    },
    Wrong {
        exercise: "memento2",
        from: "roster.remove(id)",
        to: "{}",
        says: "A snapshot also says who was not",
    },
    Wrong {
        exercise: "memento2",
        from: "        strengths: BTreeMap",
        to: "#[serde(skip)] strengths: BTreeMap",
        says: "whole after a save and a load",
    },
    Wrong {
        exercise: "observer1",
        from: "in &mut self.observers",
        to: r#"in self.observers.iter_mut().filter(|(name, _)| *name == "news")"#,
        says: "should tell every observer once",
    },
    Wrong {
        exercise: "observer2",
        from: "[ATTACKED, CLEARED].contains(&topic.name())",
        to: "true",
        says: "must build it, for nothing",
    },
    Wrong {
        exercise: "adapter1",
        from: "tenths / 10",
        to: "tenths",
        says: "translates the answer too",
    },
    Wrong {
        exercise: "adapter2",
        from: r#"fails with {code}")))?;"#,
        to: r#"fails with {code}"))).ok();"#,
        says: "translates errors too",
    },
    Wrong {
        exercise: "strategy1",
        from: "self.queen.marches(*hill)",
        to: r#"hill.warriors >= match self.queen.name() { "warlike" => 3, _ => 10 }"#,
        says: "and not look at who she is",
    },
    Wrong {
        exercise: "strategy2",
        from: r#""worker" =>"#,
        to: r#""workshops" =>"#,
        says: "unknown caste 'workshops'",
    },
    Wrong {
        exercise: "state1",
        from: "self.state.next(sight)",
        to: r#"match (self.state.name(), sight) { (_, Sight::Home) => Some(searching()), (_,
               Sight::Enemy) => Some(Box::new(Fleeing) as _), ("searching", _) =>
               Some(Box::new(Carrying) as _), _ => None }"#,
        says: "leave each transition to her present state",
    },
    Wrong {
        exercise: "state1",
        from: "Sight::Food => None",
        to: "Sight::Food => Some(Box::new(Carrying))",
        says: "A state that stays answers `None`",
    },
    Wrong {
        exercise: "state2",
        from: "self.phase.orders(report)",
        to: r#"match self.phase.name() { "sowing" => Sowing.orders(report), "arming" =>
               Arming.orders(report), _ => Marching.orders(report) }"#,
        says: "hand the call to her present state",
    },
];

#[test]
#[ignore = "slow"]
fn each_exercise_refuses_a_wrong_answer_in_its_patterns_terms() {
    assert!(names().iter().all(|name| WRONG.iter().any(|wrong| wrong.exercise == name)));
    let desk = Desk::new();
    for (student, Wrong { exercise, from, to, .. }) in WRONG.iter().enumerate() {
        let solution = ours(&format!("solutions/{exercise}"));
        assert_eq!(solution.matches(from).count(), 1, "{exercise}: {from}");
        desk.write(&format!("class/{student:02}/{exercise}.rs"), solution.replace(from, to));
    }
    let mut rows = desk.grade(&["--seconds", "60"]);
    rows.retain(|[.., cause]| !cause.starts_with("It is missing"));
    assert_eq!(rows.len(), WRONG.len());
    let unhelpful =
        rows.iter().zip(WRONG).filter(|([.., cause], wrong)| !cause.contains(wrong.says));
    assert_eq!(unhelpful.map(|(row, _)| row).collect::<Vec<_>>(), [&[""; 4]; 0]);
}
