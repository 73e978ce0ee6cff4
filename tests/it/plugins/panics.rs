//! After a panic in a plugin, the terminal is restored and the last good state is saved.

use crate::pty::Terminal;
use crate::support::{ENDLESS, Folder, Outcome, example, run_with_input, save_after};

fn run_faulty(folder: &Folder, args: &str, input: &str) -> Outcome {
    run_with_input(folder.program(example("faulty")).args(args.split(' ')), input.as_bytes())
}

#[test]
fn a_panic_autosaves_at_the_prompt_and_in_the_full_screen() {
    let cases = [("", "ants>", "run 9\r"), ("--tui", "paused", "....")];
    for (flag, ready, keys) in cases.into_iter().take(1 + usize::from(cfg!(feature = "tui"))) {
        let folder = Folder::new();
        let args = format!("{ENDLESS} {flag}");
        let mut terminal = Terminal::start_program(&example("faulty"), &folder, &args);
        assert_eq!(terminal.wait_for(ready).press(keys).wait_for_exit(), 101);
        terminal.wait_for("a plugin has a bug").wait_for("as it was before the panic");
        assert_eq!(folder.read("saves/autosave.json"), save_after(ENDLESS, "run 3"));
    }
}

#[test]
fn a_panic_saves_a_new_or_loaded_game_in_a_pipe_and_in_a_batch_run() {
    for (args, input) in [
        (format!("{ENDLESS} --save a"), "run 1\nrun 9\n"),
        (format!("{ENDLESS} --cycles 9 --save a"), ""),
        ("ants --load a --cycles 9 --save a".into(), ""),
    ] {
        let folder = Folder::new();
        folder.write("saves/a.json", save_after(ENDLESS, "run 1"));
        run_faulty(&folder, &args, input).fails(101, "a plugin has a bug");
        assert_eq!(folder.read("saves/a.json"), save_after(ENDLESS, "run 3"), "{args}");
    }
}

#[test]
fn the_lines_before_the_one_that_panicked_are_kept() {
    let army = "Warrior Ada 5\nWarrior Bors 9\n";
    for (args, first) in [("--seed 1", "warriors\n"), ("warriors - --seed 1", "")] {
        let (folder, before) = (Folder::new(), format!("{first}{army}"));
        let outcome =
            run_faulty(&folder, &format!("{args} --save a"), &format!("{before}Battle Ada Bors\n"));
        outcome.fails(101, "a plugin has a bug");
        assert_eq!(folder.read("saves/a.json"), save_after(args, &before), "{args}");
    }
}
