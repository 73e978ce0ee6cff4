//! A link reproduces the game that it was made from, and can do nothing except play.

use serde_json::json;
use tiltyard_patterns::{Dice, Seed};

use super::{Page, WAR, text, troubles};

fn assert_link_reproduces_game(page: &mut Page) {
    let view = page.view();
    let mut visitor = Page::at(text(&view["link"]));
    assert_eq!(visitor.world(), page.world());
    assert_eq!(visitor.view()["link"], view["link"]);
}

#[test]
fn a_link_contains_the_seed_the_settings_and_the_cycle() {
    let mut page = Page::at("ants/hills=3&size=30x40&without=fury");
    page.order(json!({ "to": "run", "cycles": 25 }));
    assert_eq!(page.view()["link"], "ants/seed=7&hills=3&size=30x40&without=fury/cycle=25");
    page.enter("run 10");
    assert_link_reproduces_game(&mut page);
}

#[test]
fn a_link_contains_moves_and_undone_moves() {
    let mut page = Page::at("knight/seed=3");
    for line in ["L", "2(R R)", "undo", "nonsense", "undo", "redo"] {
        page.enter(line);
        assert_link_reproduces_game(&mut page);
    }
}

#[test]
fn a_link_contains_the_lines_of_a_file() {
    let mut page = Page::at("warriors");
    let file =
        json!({ "name": "w.txt", "text": "Warrior Zoë&/=% 5\nWarrior Bo 3\nBattle Bo Zoë&/=%" });
    page.order(json!({ "to": "feed", "file": file }));
    assert!(page.world().contains("Zoë&/=%"));
    assert_link_reproduces_game(&mut page);
}

#[test]
fn a_link_contains_a_board_rather_than_its_file_name() {
    let mut page = Page::at("knight/board=%24+.+1");
    assert_eq!(page.view()["status"], "playing on 1x3, 0 spent");
    assert_link_reproduces_game(&mut page);
}

#[test]
fn going_back_shortens_the_link() {
    let mut page = Page::at(&format!("{WAR}/cycle=60"));
    page.order(json!({ "to": "goBack", "cycle": 20 }));
    assert_eq!(page.view()["link"], format!("{WAR}/cycle=20"));
    assert_link_reproduces_game(&mut page);
}

#[test]
fn an_invalid_link_reports_the_cause_and_leaves_the_game_unchanged() {
    let mut page = Page::at(&format!("{WAR}/cycle=5"));
    let world = page.world();
    let (long, many) = ("x".repeat(1 << 20), "do=L&".repeat(10_001));
    for (link, cause) in [
        ("antz", "unknown game 'antz'"),
        ("ants/hils=3", "unknown setting 'hils'"),
        ("ants/seed=x", "Seed: "),
        ("ants/size=99999x99999", "Size: "),
        ("ants/without=nothing", "nothing"),
        ("ants//cycle=1000001", "1000000"),
        ("ants//cycle=9&cycle=8", "cycle: "),
        ("ants//save=mine", "unknown move 'save'"),
        ("knight//cycle=1", "does not run in cycles"),
        ("knight//undo=0", "undo: "),
        ("knight//do=L%0AR", "a move is one line"),
        (&format!("knight//{many}"), "limit of 10,000"),
        (&format!("ants/{long}"), "limit of 1 MiB"),
    ] {
        let errors = troubles(&page.follow(link));
        assert!(errors.contains(cause), "{link:.40}: {errors}");
        assert!(page.world() == world, "{link:.40}");
    }
}

#[test]
fn a_links_moves_cannot_be_session_commands() {
    let mut page = Page::new();
    page.follow("knight/seed=1/do=save+mine&do=load+mine&do=quit");
    assert_eq!(page.saves(), [""; 0]);
    assert_eq!(page.view()["game"], "knight");
}

#[test]
fn a_game_that_a_link_replaces_is_saved_if_it_was_played() {
    let mut page = Page::at("knight/seed=1");
    page.follow("knight/seed=2/do=L");
    assert_eq!(page.saves(), [""; 0]);
    let world = page.world();
    page.follow("knight/seed=3");
    assert_eq!(page.ask(json!({ "for": "save", "name": "autosave" })).unwrap(), world);

    let mut page = Page::at(&format!("{WAR}/cycle=1"));
    page.follow(WAR);
    assert_eq!(page.saves(), ["autosave"]);
}

#[test]
fn a_long_replay_of_a_link_can_be_stopped() {
    let (mut page, link) = (Page::new(), "ants/seed=1&raid-odds=0/cycle=1000000");
    assert_eq!(page.begin(json!({ "to": "follow", "link": link }))["progress"]["total"], 1_000_000);
    let stopped = page.begin(json!({ "to": "stop" }));
    assert!(stopped["progress"].is_null());
    assert!((1..10_000).contains(&stopped["view"]["cycle"].as_u64().unwrap()));
    assert_link_reproduces_game(&mut page);
}

#[test]
fn a_released_link_reproduces_the_game_that_was_saved_from_it() {
    macro_rules! frozen {
        ($name:literal) => {
            (
                include_str!(concat!("../../../../tests/frozen/", $name, ".link")),
                include_str!(concat!("../../../../tests/frozen/", $name, ".json")),
            )
        };
    }
    for (link, save) in
        [frozen!("v1/trails"), frozen!("v1/groups"), frozen!("v1/puzzle"), frozen!("v1.2/ladder")]
    {
        let mut loaded = Page::new();
        loaded.order(json!({ "to": "upload", "file": { "name": "old.json", "text": save } }));
        assert_eq!(Page::at(link.trim()).world(), loaded.world(), "{link}");
    }
}

#[test]
fn any_link_is_rejected_or_starts_a_game_whose_link_reproduces_it() {
    let games = ["ants/size=9x9&", "knight/", "knight/puzzle=2&", "warriors/"];
    let settings = ["seed=1", "seed=", "rules=trails", "weapons", "without=ram", "board=%241", "%"];
    let moves = "cycle=3 cycle=9 do=L do=2(U1+F) do=run+2 do=rewind do=restart do=puzzle+3 do= \
        do=duel+ram+vs+plain undo=1 redo=2 line=Warrior+A+1 batch=Warrior+B+2 line=Battle+A+B %FF";
    let moves: Vec<_> = moves.split(' ').collect();
    let (mut page, mut dice, mut followed) = (Page::new(), Dice::new(Seed::new(1)), 0);
    for _ in 0..200 {
        let [game, setting] = [&games[..], &settings].map(|all| *dice.pick(all).unwrap());
        let moves: Vec<_> = (0..dice.below(4)).map(|_| *dice.pick(&moves).unwrap()).collect();
        if troubles(&page.follow(&format!("{game}{setting}/{}", moves.join("&")))).is_empty() {
            followed += 1;
            let (view, world) = (page.view(), page.world());
            page.follow(text(&view["link"]));
            assert_eq!(page.world(), world, "{game}{setting}/{moves:?}");
        }
    }
    assert!((20..180).contains(&followed), "both outcomes should be common");
}
