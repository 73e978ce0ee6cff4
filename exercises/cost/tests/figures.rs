//! The rules of the measure, each on a small example.

#![allow(clippy::unwrap_used, reason = "test helpers fail by panicking")]

use tiltyard_cost::{Cost, Design, diff};

/// Describes each changed place as `CHANGE NAME REOPENED/ADDED`.
fn changes(old: &str, new: &str) -> Vec<String> {
    let cost = Cost::between(&Design::parse(old).unwrap(), &Design::parse(new).unwrap());
    let places = cost.places.iter();
    places
        .map(|it| format!("{} {} {}/{}", it.change, it.name, it.lines_reopened, it.lines_added))
        .collect()
}

#[test]
fn an_edit_reopens_the_whole_place_and_new_code_reopens_nothing() {
    let old = "fn a() { x(); y(); z(); } fn b() {} const C: u8 = 1;";
    let new = "fn a() { x(); w(); z(); } struct D { e: u8 } const C: u8 = 1;";
    assert_eq!(changes(old, new), ["edited fn a 5/1", "removed fn b 1/0", "new struct D 0/3"]);
    let cost = Cost::between(&Design::parse(old).unwrap(), &Design::parse(new).unwrap());
    assert_eq!(cost.figures().to_string(), "2 places edited, 6 lines reopened, 4 lines added");
}

#[test]
fn a_function_is_one_place_even_on_one_line_or_with_functions_inside_it() {
    let old = "fn run() { fn a() { x(); } fn b() { y(); } a(); b(); }";
    assert_eq!(changes(old, &old.replace('x', "z")), ["edited fn run 10/1"]);
}

#[test]
fn an_expression_counts_as_one_line_unless_it_is_long() {
    let with_arm = |arm: &str| format!("fn f() {{ match a {{ {arm} _ => 0 }} }}");
    let arm = r#"["event", price] => Ok(Box::new(Event { price: parse_number(price)? })),"#;
    assert_eq!(changes(&with_arm(""), &with_arm(arm)), ["edited fn f 5/1"]);
    let long = format!("A => a{},", ".long_method_name()".repeat(8));
    assert_eq!(changes(&with_arm(""), &with_arm(&long)), ["edited fn f 5/10"]);
}

#[test]
fn each_method_is_a_place_whichever_block_it_is_in() {
    let old = "impl A { fn a() { x(); } } impl A { fn b() {} }";
    assert_eq!(changes(old, "impl A { fn b() {} fn a() { x(); } fn c() {} }"), ["new fn A::c 0/1"]);
    assert_eq!(changes(old, &old.replace('x', "y")), ["edited fn A::a 3/1"]);
    assert_eq!(changes("mod m { fn f() {} }", "mod m { fn f() { x } }"), ["edited fn m::f 1/3"]);
}

#[test]
fn a_new_method_reopens_a_trait_and_its_implementations_but_a_new_type_does_not() {
    let old = "trait T { fn a(); } impl T for A { fn a() { x(); } }";
    assert_eq!(changes(old, &old.replace('x', "y")), ["edited fn a in impl T for A 3/1"]);
    let new = "trait T { fn a(); fn b(); } impl T for A { fn a() { x(); } fn b() {} }";
    let expected =
        ["edited trait T 3/1", "edited impl T for A 2/0", "new fn b in impl T for A 0/1"];
    assert_eq!(changes(old, new), expected);
    let longer = |source: &str| source.replace("x();", "x(); y(); z();");
    assert_eq!(changes(&longer(old), &longer(new)), expected);
    let with_default = "trait T { fn a() { x(); y(); } }";
    let new = with_default.replace("fn a", "fn b() { z() } fn a");
    assert_eq!(
        changes(with_default, &new),
        ["edited trait T 3/1", "new default fn b in trait T 0/2"]
    );
    let new = with_default.replace('x', "z");
    assert_eq!(changes(with_default, &new), ["edited default fn a in trait T 3/1"]);
    let new = format!("{old} impl T for B {{ fn a() {{}} }}");
    assert_eq!(changes(old, &new), ["new impl T for B 0/2"]);
}

#[test]
fn places_with_similar_names_are_kept_apart() {
    let old =
        "impl From<u8> for A { fn from() { x } } impl From<i8> for A { fn from() { y } } m!(a);";
    let new = format!("m!(b); {}", old.replace('y', "z"));
    assert_eq!(changes(old, &new), ["edited fn from in impl From<i8> for A 3/1", "new m! 0/1"]);
    assert_eq!(changes("use a::{b, c};", "use a::{b, c, d};"), ["new use a::d 0/1"]);
}

#[test]
fn a_byte_order_mark_costs_nothing() {
    assert_eq!(changes("fn f() {}", "\u{feff}fn f() {}"), [""; 0]);
}

#[test]
fn tests_cost_nothing() {
    let tests = "#[cfg(test)] mod tests { fn f() {} } #[test] fn g() {} \
                 #[cfg(test)] use a::b; #[cfg(test)] impl A { fn h() {} }";
    assert_eq!(changes("", tests), [""; 0]);
}

#[test]
fn the_choices_of_a_formatter_cost_nothing() {
    let pairs = [
        ("match a { | A | B => { x } C => { return; } }", "match a { A | B => x, C => return, }"),
        ("f(|a| { g(a,) },);", "f(|a| g(a));"),
        ("let a = vec!(|a| { b }, ((c)),);;", "let a = vec![|a| b, (c)];"),
        ("f(matches!(a, B { c, } if c >=-1,));", "f(matches!(a, B { c } if c >= -1));"),
        ("match a { A => { m!(b) } }", "match a { A => m!(b) }"),
        ("f(\"a \\\n    b\");", "f(\"a b\");"),
        ("use a::{self, c, b}; f();", "use a; use a::b; use a::c; f();"),
        ("#[derive(A)] #[derive(B,)] struct S;", "#[derive(B, A)] /** Doc. */ struct S;"),
    ];
    for (old, new) in pairs {
        let [old, new] = [old, new].map(|body| format!("fn f() {{ {body} }}"));
        assert_eq!(changes(&old, &new), [""; 0], "{old}");
    }
}

#[test]
fn small_changes_of_meaning_are_not_mistaken_for_layout() {
    let pairs = [
        ("\"a b\"", "\"a  b\""),
        ("\"a // b\"", "\"a // c\""),
        ("\"a\n b\"", "\"a\n  b\""),
        ("m!(if \"a\n b\")", "m!(if \"a\n  b\")"),
        ("(a,)", "(a)"),
        ("format!(\"{:?}\", (a,))", "format!(\"{:?}\", (a))"),
        ("a", "a;"),
        ("a(); b();", "b(); a();"),
        ("(a + b) * c", "a + b * c"),
        ("match a { A => 1, _ => 2 }", "match a { _ => 2, A => 1 }"),
    ];
    for (old, new) in pairs {
        let [old, new] = [old, new].map(|body| format!("fn f() {{ {body} }}"));
        assert_eq!(changes(&old, &new).len(), 1, "{old}");
    }
}

#[test]
fn an_error_names_its_line() {
    let cases = [
        ("fn a() {}\nfn b() { let }\nfn c() {}", 2),
        ("fn a() {}\n\nfn b() {", 3),
        ("\n\nstruct", 3),
        ("\nfn f() { become g() }", 2),
        ("\nfn f() { println!(\"{}\", become g()) }", 2),
        ("\nmacro_rules! m { a }", 2),
        ("\n#[a = builtin # b(c)] struct S;", 2),
        ("\nfn f() { #![a = builtin # b(c)] }", 2),
    ];
    for (source, line) in cases {
        assert_eq!(Design::parse(source).unwrap_err().line, line, "{source}");
    }
}

#[test]
fn deep_code_is_measured_or_refused_but_never_overflows_the_stack() {
    let shapes = [
        ("(", "a", ")"),
        ("{", "a", "}"),
        ("!", "a", ""),
        ("a + ", "a", ""),
        ("|a, b| ", "a", ""),
        ("if a {} else ", "{}", ""),
        ("", "a", ".b()"),
        ("A::<B, ", "C", ">"),
    ];
    for (before, middle, after) in shapes {
        let nested =
            |n| format!("fn f() {{ x = {}{middle}{} }}", before.repeat(n), after.repeat(n));
        Design::parse(&nested(500)).unwrap();
        let error = Design::parse(&nested(5000)).unwrap_err();
        assert!(error.message.contains("nested too deeply"), "{before}: {error}");
    }
    Design::parse(&format!("fn f() {{ {}a{} }}", "(".repeat(2990), ")".repeat(2990))).unwrap();
}

#[test]
fn a_diff_shows_the_text_as_it_was_written() {
    assert_eq!(diff("a\n b\n", "a\n c"), "@@ -1,2 +1,2 @@\n a\n- b\n+ c\n");
}
