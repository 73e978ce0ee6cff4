//! Reformatting, commenting and reordering any program of the built-in course cost nothing.

#![allow(clippy::unwrap_used, reason = "test helpers fail by panicking")]

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRng};
use quote::ToTokens;
use syn::Item;
use tiltyard_cost::{Cost, Design};
use tiltyard_learn::course::Course;

static PROGRAMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let course = Course::open(None).unwrap();
    let designs = course.challenges.into_iter().flat_map(|it| it.debrief.unwrap().designs);
    let solutions = course.exercises.into_iter().filter_map(|it| it.solution);
    designs.flat_map(|design| design.versions).chain(solutions).collect()
});

fn program() -> impl Strategy<Value = &'static String> {
    any::<Index>().prop_map(|index| index.get(&PROGRAMS))
}

fn rng() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

fn random_below(limit: usize, rng: &mut TestRng) -> usize {
    rng.next_u32() as usize % limit
}

fn changed_places(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|source| Design::parse(source).unwrap());
    Cost::between(&old, &new).places.into_iter().map(|place| place.name).collect()
}

/// Writes the tokens with a random one of `gaps` wherever Rust allows white space.
fn with_gaps(tokens: TokenStream, gaps: &[&str], rng: &mut TestRng) -> String {
    let mut text = String::new();
    for token in tokens {
        match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    _ => ("{", "}"),
                };
                text.extend([open, &with_gaps(group.stream(), gaps, rng), close]);
            }
            other => text += &other.to_string(),
        }
        if !matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint) {
            text += gaps[random_below(gaps.len(), rng)];
        }
    }
    text
}

fn shuffle<T>(items: &mut [T], rng: &mut TestRng) {
    items.sort_by_cached_key(|_| rng.next_u32());
}

fn reorder(items: &mut [Item], rng: &mut TestRng) {
    shuffle(items, rng);
    for item in items {
        match item {
            Item::Impl(block) => shuffle(&mut block.items, rng),
            Item::Trait(block) => shuffle(&mut block.items, rng),
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => reorder(items, rng),
            _ => {}
        }
    }
}

fn rustfmt(source: &str, settings: &str) -> String {
    let mut command = Command::new("rustfmt");
    command.args(["--edition=2024", "--config", settings]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn white_space_and_comments_cost_nothing(program in program(), mut rng in rng()) {
        let gaps = [" ", " ", "\t", "\r\n\n", " /* } /* \" */ */ ", " // fn f() {\n"];
        let changed = with_gaps(program.parse().unwrap(), &gaps, &mut rng);
        prop_assert_eq!(changed_places(program, &changed), [""; 0]);
    }

    #[test]
    fn doc_comments_cost_nothing(program in program(), mut rng in rng()) {
        let mut changed = String::from("//! A new title.\n");
        for line in program.lines().filter(|line| !line.trim_start().starts_with("//")) {
            if line.contains("fn ") && random_below(2, &mut rng) == 0 {
                changed += "/// A new comment.\n";
            }
            changed.extend([line, "\n"]);
        }
        prop_assert_eq!(changed_places(program, &changed), [""; 0]);
    }

    #[test]
    fn the_order_of_items_costs_nothing(program in program(), mut rng in rng()) {
        let mut file = syn::parse_file(program).unwrap();
        reorder(&mut file.items, &mut rng);
        prop_assert_eq!(changed_places(program, &file.to_token_stream().to_string()), [""; 0]);
    }

    #[test]
    fn no_setting_of_rustfmt_costs_anything(
        program in program(),
        width in 40..200,
        heuristics in select(["Off", "Default", "Max"].as_slice()),
        pipes in select(["Always", "Never"].as_slice()),
        has_commas: bool,
    ) {
        let settings = format!(
            "max_width={width},use_small_heuristics={heuristics},\
             match_arm_leading_pipes={pipes},match_block_trailing_comma={has_commas}"
        );
        prop_assert_eq!(changed_places(program, &rustfmt(program, &settings)), [""; 0]);
    }

    /// Without this property, a measure that ignored everything would have all the others.
    #[test]
    fn a_new_statement_edits_exactly_one_place(program in program(), index: Index) {
        let is_function = |line: &&str| line.contains("fn ") && line.ends_with('{');
        let functions: Vec<_> = program.lines().filter(is_function).collect();
        let header = index.get(&functions);
        let changed = program.replacen(header, &format!("{header} extra();"), 1);
        prop_assert_eq!(changed_places(program, &changed).len(), 1);
    }
}
