//! Tests of saving and loading under the trails rules.

use super::*;

#[test]
fn each_invalid_field_is_named() {
    let mut bench = field(1, &[], [&[carrying([8, 8]), guard(HOME)], &[]]);
    bench.cycle();
    let marching = |goal| json!({"marching": {"goal": goal, "ahead": 0}});
    let gathering = with(bench.saved()["hills"][0]["affairs"].take(), "gather", json!([16, 1]));
    for (pointer, value, refusal) in [
        ("/hills/0/foragers/0/state", json!(null), "hills[0].foragers[0].state: is missing"),
        ("/hills/0/foragers/0/laden", json!(false), "foragers[0].state: does not match 'laden'"),
        ("/hills/0/warriors/0/state", json!(null), "warriors[0].state: is missing"),
        ("/hills/0/warriors/0/at", json!([9, 9]), "a guard must be within 2 steps of home"),
        ("/hills/0/warriors/0/state", marching([16, 1]), "the goal is off the meadow"),
        ("/hills/0/warriors/0/state", marching(HOME), "or is its own hill"),
        ("/hills/0/warriors/0/state", json!({"holding": {"post": [1, 16]}}), "off the meadow"),
        ("/hills/0/affairs", gathering, "affairs.gather: off the meadow"),
        ("/hills/0/affairs/appetite", json!(200), "affairs.appetite: must be below 200"),
        ("/hills/0/affairs/campaign", json!({"target": 3, "sent": 1}), "campaign.target: must be"),
        ("/hills/0/affairs/campaign", json!({"target": 1, "sent": 1}), "campaign.target: must be"),
        ("/meadow/scents/0/0", json!([1, 16]), "scents[0]: (1,16) is off the meadow"),
        ("/meadow/scents/0/1", json!(3), "meadow.scents: each must belong to a hill"),
        ("/meadow/scents/0/2", json!(31), "at most 30 cycles"),
        ("/rules/set", json!("classic"), "the classic rules do not allow 'state'"),
    ] {
        let found = bench.refusal(pointer, value);
        assert!(found.contains(refusal), "{pointer}: {found}");
    }
}

#[test]
fn reloading_in_every_cycle_does_not_change_a_war() {
    for queens in ["warlike,balanced,industrious", "rung3,rung4,rung5"] {
        let settings = [("rules", "trails"), ("size", "20x30"), ("queens", queens)];
        let [mut kept, mut loaded] = [(); 2].map(|()| farm(5, &settings).unseen());
        while !kept.game.is_over() {
            kept.with(Game::step);
            loaded.with(Game::step);
            loaded.reload(|_| ()).unwrap();
        }
        assert!(kept.game.cycle.get() > 100 && kept.saved() == loaded.saved(), "{queens}");
    }
}
