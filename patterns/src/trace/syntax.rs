//! Reads Rust source, to find its methods and to highlight it.
//!
//! It works on tokens, because a full parser would add a large crate to every build.

use std::ops::{Range, RangeInclusive};

use proc_macro2::{Delimiter, LineColumn, TokenStream, TokenTree};

use crate::support::scene::{Span, Tint};

/// The `impl` blocks, traits and functions of a file, with their lines.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub blocks: Vec<Block>,
    /// The lines of each function that has a body, inner ones first.
    pub functions: Vec<RangeInclusive<u32>>,
}

/// An `impl` block or a trait.
#[derive(Debug)]
pub(super) struct Block {
    /// The type that an `impl` is for, or `None` for a trait definition.
    pub of_type: Option<String>,
    pub of_trait: Option<String>,
    /// The modules and functions that enclose it, within its file.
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
    /// Parses `text`. If it is not valid Rust, the outline is empty.
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        outline.read(text.parse().unwrap_or_default(), &[]);
        outline
    }

    /// Reads the items between two braces, and returns the name and line of each function.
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

    /// Reads one item. Returns its name and line if it is a function.
    fn read_item(
        &mut self,
        head: &[TokenTree],
        body: TokenStream,
        end: u32,
        within: &[String],
    ) -> Option<(String, u32)> {
        let words = words(head);
        let keyword = words.iter().position(|(word, _)| ITEM_KEYWORDS.contains(&&**word));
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

const ITEM_KEYWORDS: [&str; 4] = ["impl", "trait", "mod", "fn"];

/// Returns each identifier of an item's header with its line, skipping brackets and `where`.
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

const KEYWORD: Tint = Tint::Side(2);
const TYPE: Tint = Tint::Side(0);

const KEYWORDS: &str = "as async await break const continue crate dyn else enum false fn for if \
    impl in let loop match mod move mut pub ref return self static struct super trait true type \
    unsafe use where while";

/// Splits `text` into lines with syntax highlighting. Tabs become spaces.
pub(super) fn highlight(text: &str) -> Vec<Vec<Span>> {
    let mut tokens = Vec::new();
    collect_tokens(text.parse().unwrap_or_default(), text, &mut tokens);
    // The text between tokens is white space or comments. Without tokens, the file is not Rust.
    let between = if tokens.is_empty() { Tint::Plain } else { Tint::Faint };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (range, tint) in tokens {
        pieces.extend([(done..range.start, between), (range.clone(), tint)]);
        done = range.end;
    }
    pieces.push((done..text.len(), between));

    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for (range, tint) in pieces {
        for part in text.get(range).unwrap_or_default().split_inclusive('\n') {
            line.push(Span::new(part.trim_end_matches(['\r', '\n']).replace('\t', "    "), tint));
            if part.ends_with('\n') {
                lines.push(std::mem::take(&mut line));
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

fn collect_tokens(stream: TokenStream, text: &str, tokens: &mut Vec<(Range<usize>, Tint)>) {
    for token in stream {
        let range = token.span().byte_range();
        let written = text.get(range.clone()).unwrap_or_default();
        let tint = match token {
            // The tokenizer converts a doc comment to an attribute, which is skipped here.
            _ if written.starts_with("//") || written.starts_with("/*") => continue,
            TokenTree::Group(group) => {
                tokens.push((group.span_open().byte_range(), Tint::Plain));
                collect_tokens(group.stream(), text, tokens);
                tokens.push((group.span_close().byte_range(), Tint::Plain));
                continue;
            }
            TokenTree::Literal(_) => Tint::Good,
            _ if KEYWORDS.split(' ').any(|keyword| keyword == written) => KEYWORD,
            _ if written.starts_with(char::is_uppercase) => TYPE,
            _ => Tint::Plain,
        };
        tokens.push((range, tint));
    }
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
    fn arrows_and_commas_do_not_end_a_list_of_type_parameters() {
        let head = "impl<F: Fn() -> u8, T> Pair<F, T>".parse::<TokenStream>().unwrap();
        let found = words(&head.into_iter().collect::<Vec<_>>());
        assert_eq!(found, [("impl".into(), 1), ("Pair".into(), 1)]);
    }

    #[test]
    fn invalid_rust_has_an_empty_outline() {
        assert!(Outline::of("impl A { fn b() { \"").blocks.is_empty());
    }

    #[test]
    fn each_kind_of_token_has_its_tint_and_no_text_is_lost() {
        let text = "/// Dé fn\r\nfn f(é: Big) { \"a\n// b\" } // c\n";
        let lines = highlight(text);
        let whole =
            lines.iter().map(|line| line.iter().map(|span| &*span.text).collect::<String>());
        assert!(whole.eq(text.lines()));
        let tinted = |tint| -> Vec<_> {
            let spans = lines.iter().flatten().filter(|span| span.tint == tint);
            spans.map(|span| span.text.trim()).filter(|text| !text.is_empty()).collect()
        };
        assert_eq!((tinted(KEYWORD), tinted(TYPE)), (vec!["fn"], vec!["Big"]));
        assert_eq!(tinted(Tint::Good), ["\"a", "// b\""]);
        assert_eq!(tinted(Tint::Faint), ["/// Dé fn", "// c"]);
    }
}
