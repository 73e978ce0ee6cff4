//! The stepper at a real terminal of 80x24.

use crate::pty::Terminal;
use crate::support::{Folder, KNIGHT, piped};

const IN: &str = "\x1b[C";
const OVER: &str = "\x1b[B";
const BACK: &str = "\x1b[D";
const F4: &str = "\x1bOS";

#[test]
fn a_scene_is_stepped_through_from_an_empty_folder() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "explain decorator --step");
    terminal.see("step 1 of").see("impl Fighter for Fury").see("blow + blow.half()").see("roll  6");
    terminal.press(IN).see("step 2 of").see("the default that Armour has not replaced");
    terminal.press(OVER).see("step 7 of").see("Armour.strike gives 8").see("only forwarded");
    terminal.press(BACK).see("step 6 of").see("changed 6 to 8 on the way out");
    terminal.press("oo").see("step 8 of").see("Fury.strike gives 12");
    assert_eq!((terminal.press("q").end(), folder.names("")), (0, vec![]));
}

#[test]
fn calls_opens_it_at_the_prompt_and_in_the_full_screen_and_changes_nothing() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &format!("{KNIGHT} --save a"));
    terminal.see("Make your move:").press("U1\r").see_at("spent: 5", "Make your move:");
    terminal.press("calls command\r").see("KnightGame -> History.execute(command: U1)");
    terminal.press("q").see_at("calls command", "Make your move:").press("watch\r").see("Esc back");
    terminal.press(F4).see("Esc leave").see("The line 'U1'").press("q").see("Esc back").see("▲$▲");
    // Ctrl-C quits, as it does in the full screen.
    assert_eq!(terminal.press(F4).see("Esc leave").press("\x03").end(), 0);
    assert_eq!(folder.read("saves/a.json"), piped(KNIGHT, "U1"));
}

#[test]
fn in_the_full_screen_it_opens_on_the_last_cycle_and_a_diagram_goes_to_the_prompt() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "ants --seed 7 --tui");
    terminal.see("[paused").press("...,..").see("cycle 4,").press(F4);
    terminal
        .see("calls: step 1 of")
        .see("The cycle that led to: cycle 4,")
        .press("q")
        .see("Esc back");
    terminal.press(":diagram observer\r").see_at("never built", "ants>");
    assert!(!terminal.emulator.screen().alternate_screen());
}

#[test]
fn a_key_that_does_nothing_says_so_until_the_next() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "explain decorator --step");
    terminal.see("step 1 of").press("z").see("'z' does nothing here").press(" ").see("step 2 of");
}

#[test]
fn each_scene_shows_the_line_that_made_its_first_call_and_the_code_around_it() {
    for (scene, line, around) in [
        ("plugin", "plugin.register(&mut registrar);", "registry.rs"),
        ("builder", "builder.site(site)", "founding.rs"),
        ("factory", "kind.create((), bus)", "founding.rs"),
        ("decorator", "attacker.strike(roll", "duel.rs"),
        ("command", "self.history.execute(command", "knight/game.rs"),
        ("strategy", "queen.orders(report)", "council.rs"),
        ("state", "mode.take(Input::Line(line), desk)", "machine.rs"),
        ("chain", "handler.handle(line, desk)", "chain.rs"),
    ] {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("explain {scene} --step"));
        terminal.see(line).press("c").see(", the caller").see(around);
    }
}
