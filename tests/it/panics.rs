//! A panic in a plugin leaves the terminal usable, and the last good state saved.

use crate::pty::Terminal;
use crate::support::{ENDLESS, Folder, Ran, example, feed, piped};

fn run_faulty(folder: &Folder, args: &str, input: &str) -> Ran {
    feed(folder.program(example("faulty")).args(args.split(' ')), input.as_bytes())
}

#[test]
fn at_the_prompt_and_in_the_full_screen() {
    let ways = [("", "ants>", "run 9\r"), ("--tui", "paused", "....")];
    for (flag, sign, keys) in ways.into_iter().take(1 + usize::from(cfg!(feature = "tui"))) {
        let folder = Folder::new();
        let args = format!("{ENDLESS} {flag}");
        let mut terminal = Terminal::start_program(&example("faulty"), &folder, &args);
        assert_eq!(terminal.see(sign).press(keys).end(), 101);
        terminal.see("a plugin has a bug").see("as it stood before the panic");
        assert_eq!(folder.read("saves/autosave.json"), piped(ENDLESS, "run 3"));
    }
}

#[test]
fn in_a_pipe_and_in_a_batch_run_of_a_new_or_a_loaded_game() {
    for (args, input) in [
        (format!("{ENDLESS} --save a"), "run 1\nrun 9\n"),
        (format!("{ENDLESS} --cycles 9 --save a"), ""),
        ("ants --load a --cycles 9 --save a".into(), ""),
    ] {
        let folder = Folder::new();
        folder.write("saves/a.json", piped(ENDLESS, "run 1"));
        run_faulty(&folder, &args, input).fails(101, "a plugin has a bug");
        assert_eq!(folder.read("saves/a.json"), piped(ENDLESS, "run 3"), "{args}");
    }
}

#[test]
fn the_lines_before_the_one_that_panicked_are_kept() {
    let army = "Warrior Ada 5\nWarrior Bors 9\n";
    for (args, first) in [("--seed 1", "warriors\n"), ("warriors - --seed 1", "")] {
        let (folder, before) = (Folder::new(), format!("{first}{army}"));
        let ran =
            run_faulty(&folder, &format!("{args} --save a"), &format!("{before}Battle Ada Bors\n"));
        ran.fails(101, "a plugin has a bug");
        assert_eq!(folder.read("saves/a.json"), piped(args, &before), "{args}");
    }
}
