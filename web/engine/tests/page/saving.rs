//! Checkpoints and saves.

use serde_json::json;
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins};

use super::{Page, WAR, text, troubles};

#[test]
fn a_new_engine_continues_from_a_checkpoint_and_can_go_back_before_it() {
    let mut page = Page::at("knight/seed=3/do=L");
    page.follow(&format!("{WAR}/cycle=40"));
    let mut reloaded = Page::new();
    for name in ["knight", "ants/trails"] {
        reloaded.order(json!({ "to": "restore", "checkpoint": page.checkpoints()[name] }));
    }
    assert_eq!(reloaded.checkpoints(), page.checkpoints());

    for page in [&mut page, &mut reloaded] {
        assert_eq!(
            page.enter("run 2")["view"]["link"],
            format!("{WAR}/cycle=40&do=run+2&cycle=42")
        );
        assert_eq!(page.order(json!({ "to": "goBack", "cycle": 10 }))["view"]["cycle"], 10);
    }
    assert_eq!(reloaded.world(), page.world());
    assert_eq!(reloaded.saves(), [""; 0]);
}

#[test]
fn a_loaded_game_has_no_link_and_plays_as_in_a_terminal() {
    let save = include_str!("../../../../saves/lecture.json");
    let mut page = Page::new();
    let loaded = page.order(json!({ "to": "upload", "file": { "name": "a.json", "text": save } }));
    assert!(loaded["view"]["link"].is_null());
    assert_eq!(loaded["files"]["a.json"]["text"], save);
    page.enter("run 5");

    let sandbox = Sandbox::new(App::new().plugin(Builtins)).unwrap();
    std::fs::create_dir_all(sandbox.saves()).unwrap();
    std::fs::write(sandbox.saves().join("a.json"), save).unwrap();
    sandbox.play("load a", &["run 5", "save b"]);
    assert!(page.world() == std::fs::read_to_string(sandbox.saves().join("b.json")).unwrap());
}

#[test]
fn a_damaged_save_is_not_stored_and_loses_no_game() {
    let mut page = Page::at(&format!("{WAR}/cycle=5"));
    let world = page.world();
    let file = json!({ "name": "cut.json", "text": world[..world.len() / 2] });
    let errors = troubles(&page.order(json!({ "to": "upload", "file": file })));
    assert!(errors.starts_with("cut.json") && errors.contains("ends unexpectedly"), "{errors}");
    let file = json!({ "name": "cat.png", "text": "PNG" });
    let errors = troubles(&page.order(json!({ "to": "upload", "file": file })));
    assert_eq!(errors, "cat.png: cannot load: not a Tiltyard save");
    assert!(page.world() == world && page.saves().is_empty());
}

#[test]
fn storing_a_save_never_overwrites_another() {
    let mut page = Page::new();
    for text in ["one", "two"] {
        page.order(json!({ "to": "keep", "file": { "name": "a/b", "text": text } }));
    }
    assert_eq!(page.saves(), ["a-b-2", "a-b"]);
    assert_eq!(page.ask(json!({ "for": "save", "name": "a-b" })).unwrap(), "one");

    let removed = page.order(json!({ "to": "remove", "name": "a-b" }));
    assert_eq!(removed["files"], json!({ "a-b.json": null }));
}

#[test]
fn a_save_of_another_game_is_backed_up_under_the_same_name_as_in_a_terminal() {
    let mut page = Page::at(&format!("{WAR}/cycle=5"));
    let files = page.enter("save mine")["files"].take();

    let mut later = Page::at("knight");
    later.order(json!({ "to": "sync", "files": files }));
    let kept = later.enter("save mine")["files"]["mine.kept-1.json"].take();
    assert!(text(&kept["text"]) == page.world());
}

#[test]
fn the_words_save_and_load_use_the_browsers_files() {
    let mut page = Page::at(&format!("{WAR}/cycle=5"));
    let files = page.enter("save mine")["files"].take();
    assert!(text(&files["mine.json"]["text"]) == page.world());
    assert!(troubles(&page.enter("save /tmp/mine.txt")).contains("give it a plain name"));

    let mut later = Page::at("knight");
    later.order(json!({ "to": "sync", "files": files }));
    assert_eq!(later.enter("load mine")["view"]["isLoaded"], true);
    assert!(later.world() == page.world());
}

#[test]
fn each_start_and_load_has_a_new_edition_and_only_a_load_is_marked_as_loaded() {
    let mut page = Page::at("knight/seed=1");
    let mut views = vec![page.enter("save a")["view"].take()];
    for _ in 0..2 {
        views.push(page.follow("knight/seed=1")["view"].take());
        views.extend([(); 2].map(|()| page.enter("load a")["view"].take()));
    }
    let editions: Vec<_> = views.iter().map(|view| view["edition"].as_u64().unwrap()).collect();
    assert!(editions.is_sorted_by(|older, newer| older < newer), "{editions:?}");
    assert!(views[..4].iter().map(|view| &view["isLoaded"]).eq(&[false, false, true, true]));
}

#[test]
fn only_a_game_in_progress_can_be_shown() {
    let mut page = Page::at("knight/seed=1");
    page.follow(WAR);
    assert_eq!(page.order(json!({ "to": "show", "game": "knight" }))["view"]["game"], "knight");
    let report = page.order(json!({ "to": "show", "game": "warriors" }));
    assert_eq!(troubles(&report), ": warriors is not in progress");
}

#[test]
fn a_solution_from_a_link_is_not_a_best_score_but_the_players_own_moves_are() {
    let mut page = Page::new();
    assert_eq!(page.follow("knight/puzzle=1/do=U1+F")["files"], json!({}));
    assert_eq!(page.enter("puzzles")["files"], json!({}));
    page.enter("3");
    page.follow("knight/puzzle=1/do=L1+R1");
    let files = page.enter("U1 F")["files"].take();
    assert_eq!(files["best-scores.txt"]["text"], "65 knight::puzzle_1\n");
}
