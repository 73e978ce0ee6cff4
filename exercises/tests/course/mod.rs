//! Compiles the built-in exercises as ordinary modules, so that `cargo test` runs their checks and
//! Clippy lints them. Starters and solutions use the same `typetag` names, so they are two programs.

/// Declares a module for each exercise, with `$answer` as its answer and a test that calls `$test`.
macro_rules! exercises {
    ($answer:literal, $test:path) => {
        exercises! { $answer, $test,
            strategy1 strategy2 decorator1 decorator2 factory1 factory2 observer1 observer2
            chain1 chain2 adapter1 adapter2 state1 state2 builder1 builder2
            command1 command2 composite1 composite2 memento1 memento2 plugin1 plugin2
        }
    };
    ($answer:literal, $test:path, $($name:ident)+) => {
        #[path = "../../course"]
        mod course {$(
            pub mod $name {
                #[path = $answer]
                pub mod answer;
                mod check;

                #[test]
                fn is_checked() {
                    $test(check::check);
                }
            }
        )+}

        #[test]
        fn every_exercise_is_listed() {
            let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/course")).unwrap();
            let folders = entries.flatten().filter(|entry| entry.path().join("task.md").exists());
            assert_eq!(folders.count(), [$(stringify!($name)),+].len());
        }
    };
}
