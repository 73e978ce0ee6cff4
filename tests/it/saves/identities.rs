//! Games of the same kind have separate identities, so starting or viewing one never loses another.

use crate::support::{ENDLESS, Folder};

#[test]
fn save_without_a_name_never_replaces_another_game() {
    for (new_game, farm_is_in) in [("trails", "mine"), ("ants --hills 2", "mine.kept-1")] {
        let folder = Folder::new();
        folder.run(&format!("{ENDLESS} --cycles 50 --save mine"), "").ok();
        let outcome = folder.run("load mine", &format!("menu\nnew {new_game}\nsave\nquit\n"));
        assert_eq!(outcome.status, Some(0));
        let farm = folder.run(&format!("ants --load {farm_is_in}"), "").ok();
        assert!(farm.contains("at cycle 50,"), "{new_game}: {farm}");
    }
}

#[test]
fn the_campaign_and_the_puzzles_are_in_progress_together_and_each_can_be_loaded() {
    let folder = Folder::new();
    folder.run("knight --size 3x5 --difficulty easy --save a", "L\nmenu\npuzzles\n5\nR\n").ok();
    for (flags, history) in [("", "\nL\n"), ("--puzzles", "\nR\n")] {
        assert!(
            folder.run(&format!("knight --load a {flags}"), "history\n").ok().contains(history)
        );
    }
    folder.run("knight --load a --puzzle 3", "").fails(2, "already holds puzzles");
}

#[test]
fn visiting_the_menu_keeps_a_puzzles_moves_and_its_record_of_hints() {
    let play = |lines: &str| Folder::new().run("knight --puzzle 28", lines).ok();
    for between in ["F U1 L1 U S", "F"] {
        let lines = format!("D1 L1\npuzzle 5\n{between}\nmenu\npuzzles\n28\nhistory\n");
        assert!(play(&lines).contains("\nD1\nL\n"));
    }
    let helped = play("puzzle 5\nhint\npuzzle 1\nU1 F\nmenu\npuzzles\n5\nF U1 L1 U S\n");
    assert!(helped.contains("Help used: hints"));
}

#[test]
fn a_cleared_puzzle_keeps_its_moves_after_next_or_restart() {
    for way_back in ["next\npuzzle 1", "restart\nredo 2", "restart\nnext\npuzzle 1\nredo 2"] {
        let played =
            Folder::new().run("knight --puzzle 1", &format!("U1 F\n{way_back}\nhistory\n"));
        assert!(played.ok().contains("\nU1\nF\n"), "{way_back}");
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_nobody_has_played_is_not_autosaved() {
    use crate::pty::Terminal;

    let folder = Folder::new();
    Terminal::start(&folder, crate::support::KNIGHT).move_and_quit();
    for (args, prompt) in [("knight --puzzles", "Which puzzle?"), ("ants --rules trails", "ants>")]
    {
        Terminal::start(&folder, args).wait_for(prompt).press("quit\r").wait_for_exit();
    }
    assert_eq!(folder.names("saves"), ["autosave.json"]);
}
