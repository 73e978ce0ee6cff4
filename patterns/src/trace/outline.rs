//! The outline of a Rust file: its `impl` blocks and traits, and the lines of each function.
//!
//! It reads tokens and not a syntax tree, which would add a large crate to every build.

use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, LineColumn, TokenStream, TokenTree};

#[derive(Debug, Default)]
pub(super) struct Outline {
    pub blocks: Vec<Block>,
    /// The lines of each function that has a body, inner ones first.
    pub functions: Vec<RangeInclusive<u32>>,
}

/// An `impl` block or a trait.
#[derive(Debug)]
pub(super) struct Block {
    /// The type that it is for. A trait's own block has none.
    pub of_type: Option<String>,
    pub of_trait: Option<String>,
    /// The modules and functions that it stands in, within its file.
    pub within: Vec<String>,
    pub lines: RangeInclusive<u32>,
    /// Each method that has a body, with the line of its `fn`.
    pub methods: Vec<(String, u32)>,
}

impl Block {
    pub fn line_of(&self, method: &str) -> Option<u32> {
        self.methods.iter().find(|(name, _)| name == method).map(|&(_, line)| line)
    }
}

impl Outline {
    /// A file that is not Rust has an empty outline.
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        outline.read(text.parse().unwrap_or_default(), &[]);
        outline
    }

    /// Reads the items between two braces, and gives the functions among them.
    fn read(&mut self, tokens: TokenStream, within: &[String]) -> Vec<(String, u32)> {
        let (mut head, mut functions) = (Vec::new(), Vec::new());
        for token in tokens {
            match token {
                TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                    let (head, end) = (std::mem::take(&mut head), line(body.span().end()));
                    functions.extend(self.read_item(&head, body.stream(), end, within));
                }
                TokenTree::Punct(mark) if mark.as_char() == ';' => head.clear(),
                token => head.push(token),
            }
        }
        functions
    }

    /// Gives the item's name and line if it is a function.
    fn read_item(
        &mut self,
        head: &[TokenTree],
        body: TokenStream,
        end: u32,
        within: &[String],
    ) -> Option<(String, u32)> {
        let words = words(head);
        let keyword = words.iter().position(|(word, _)| KEYWORDS.contains(&&**word));
        let Some([(keyword, start), rest @ ..]) = keyword.map(|at| &words[at..]) else {
            self.read(body, within);
            return None;
        };
        let names: Vec<_> = rest.iter().map(|(word, _)| word.clone()).collect();
        let (of_trait, of_type) = match &**keyword {
            "trait" => (names.first(), None),
            "impl" => match names.iter().position(|word| word == "for") {
                Some(at) => (names[..at].last(), names.last()),
                None => (None, names.last()),
            },
            _ => {
                self.read(body, &[within, names.get(..1)?].concat());
                let function = (keyword == "fn").then(|| (names[0].clone(), *start))?;
                self.functions.push(*start..=end);
                return Some(function);
            }
        };
        let (of_trait, of_type, methods) =
            (of_trait.cloned(), of_type.cloned(), self.read(body, within));
        let (within, lines) = (within.into(), *start..=end);
        self.blocks.push(Block { of_type, of_trait, within, lines, methods });
        None
    }
}

const KEYWORDS: [&str; 4] = ["impl", "trait", "mod", "fn"];

/// The words of an item's head up to any `where`, but for those in brackets, each with its line.
fn words(head: &[TokenTree]) -> Vec<(String, u32)> {
    let (mut words, mut depth, mut previous) = (Vec::new(), 0_usize, ' ');
    for token in head {
        let mark = if let TokenTree::Punct(mark) = token { mark.as_char() } else { ' ' };
        match token {
            TokenTree::Ident(word) if word == "where" => break,
            TokenTree::Ident(word) if depth == 0 => {
                words.push((word.to_string(), line(word.span().start())));
            }
            _ if mark == '<' => depth += 1,
            _ if mark == '>' && previous != '-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = mark;
    }
    words
}

fn line(place: LineColumn) -> u32 {
    place.line.try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"// impl Trap for Comment {
pub trait Fighter: Any {
    fn name(&self) -> &str;
    /// fn decoy() {}
    fn strike(&self) -> impl Display { "}" }
}
mod inner {
    #[tag(name = "fn x")]
    impl<F: Fn() -> u8> crate::Fighter<Vec<u8>> for self::Blade<F> where F: for<'a> Other {
        fn strike(
            &self,
        ) -> char { if true { '{' } else { '}' } }
    }
    fn test() { impl Blade { pub const fn new() {} } }
}"#;

    #[test]
    fn blocks_and_methods_are_found_through_comments_strings_and_parameters() {
        let outline = Outline::of(FILE);
        let blocks = outline.blocks.iter().map(|block| {
            let Block { of_type, of_trait, within, lines, methods } = block;
            format!("{of_trait:?} {of_type:?} {within:?} {lines:?} {methods:?}").replace('"', "")
        });
        assert_eq!(
            blocks.collect::<Vec<_>>(),
            [
                "Some(Fighter) None [] 2..=6 [(strike, 5)]",
                "Some(Fighter) Some(Blade) [inner] 9..=13 [(strike, 10)]",
                "None Some(Blade) [inner, test] 14..=14 [(new, 14)]",
            ]
        );
        assert_eq!(outline.functions, [5..=5, 10..=12, 14..=14, 14..=14]);
    }

    #[test]
    fn neither_an_arrow_nor_a_comma_ends_a_list_of_parameters() {
        let head = "impl<F: Fn() -> u8, T> Pair<F, T>".parse::<TokenStream>().unwrap();
        let found = words(&head.into_iter().collect::<Vec<_>>());
        assert_eq!(found, [("impl".into(), 1), ("Pair".into(), 1)]);
    }

    #[test]
    fn what_is_not_rust_has_no_outline() {
        assert!(Outline::of("impl A { fn b() { \"").blocks.is_empty());
    }
}
