//! Tests that a loaded farm continues like the original, and that an invalid save is rejected.

use super::*;

#[test]
fn reloading_in_every_cycle_does_not_change_the_game() {
    let crowded = [
        ("size", "8x8"),
        ("hills", "5"),
        ("max-ants", "30"),
        ("raid-odds", "1"),
        ("kill-odds", "10"),
    ];
    let (mut straight, mut reloaded) = (farm(3, &crowded).unseen(), farm(3, &crowded).unseen());
    for _ in 0..120 {
        straight.cycle();
        reloaded.cycle();
        reloaded.reload(|_| ()).unwrap();
    }
    assert_eq!(reloaded.saved(), straight.saved());
    assert_eq!(format!("{:?}", reloaded.game.outcome()), format!("{:?}", straight.game.outcome()));
    assert!(straight.game.hills.iter().any(|hill| hill.fall.is_some()));
}

#[test]
fn an_invalid_save_is_rejected_with_the_path_of_the_field() {
    let mut bench =
        farm_with_ants(1, &[], [&[forager([5, 5]), warrior([5, 5], &["ram"; 24]), worker()], &[]]);
    let too_deep = warrior([1, 1], &["ram"; 25])["fighter"].take();
    let workers = |count| (1..=count).map(|id| with(worker(), "id", json!(id))).collect::<Value>();
    let larders = |count| Value::from(vec![json!({"ants.larder": null}); count]);
    for (pointer, value, expected) in [
        ("/rules/max_ants", json!(82), "rules.max_ants: '82' is not a whole number from 4 to 81"),
        ("/rules/food", json!(82), "rules.food: "),
        ("/hills", json!([]), "hills: '0' is not a whole number from 2 to 9"),
        ("/meadow/size", json!("5000x9"), "size: '5000x9' is not a size"),
        ("/meadow/food", json!([[[10, 1], "1"]]), "food[0]: (10,1) is off the meadow"),
        ("/meadow/food", json!([[[2, 9], "1 1"]]), "food[0]: (2,10) is off the meadow"),
        ("/meadow/food", json!([[[2, 2], "1 -1"]]), "food[0]: '-1' is not a number of pieces"),
        ("/meadow/food", json!([[[1, 1], "1"]]), "hills[0].site: "),
        ("/perks", json!({}), "perks: "),
        ("/last_ant", json!(102), "last_ant: "),
        ("/hills/1/id", json!(1), "hills[1].id: must be 2"),
        ("/hills/1/site", json!([2, 2]), "hills[1].site: "),
        ("/hills/1/site", json!([10, 9]), "hills[1].site: "),
        ("/hills/0/name", json!("a\u{1b}"), "hills[0].name: "),
        ("/hills/0/name", json!(""), "hills[0].name: "),
        ("/hills/0/fall", json!({"cause": "raid", "cycle": 0}), "hills[0].fall: "),
        ("/hills/0/castes", json!([]), "hills[0].castes: must list"),
        ("/hills/0/castes/1/rooms", json!([]), "hills[0].castes: each needs"),
        ("/hills/0/castes/1/rooms", larders(1), "hills[0].castes: each needs"),
        ("/hills/0/castes/0/rooms", larders(39), "hills[0].castes: more rooms"),
        ("/hills/0/workers", workers(39), "hills[0].workers: "),
        ("/hills/0/workers/0/id", json!(101), "hills: two ants have the id 101"),
        ("/hills/0/workers/0/caste", json!(3), "hills[0].workers[0].caste: "),
        ("/hills/0/foragers/0/at", json!([5, 10]), "hills[0].foragers[0].at: "),
        ("/hills/0/warriors/0/at", json!([10, 5]), "hills[0].warriors[0].at: "),
        (
            "/hills/0/warriors/0/fighter",
            too_deep,
            "hills[0].warriors[0].fighter: more than 24 layers",
        ),
    ] {
        let refusal = bench.refusal(pointer, value);
        assert!(refusal.starts_with(expected), "{pointer}: {refusal}");
    }
}
