//! Rust source as lines of tinted text.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

use crate::support::scene::{Span, Tint};

const KEYWORD: Tint = Tint::Side(2);
const TYPE: Tint = Tint::Side(0);

const KEYWORDS: &str = "as async await break const continue crate dyn else enum false fn for if \
    impl in let loop match mod move mut pub ref return self static struct super trait true type \
    unsafe use where while";

/// The lines of `text`, which together hold every character of it.
pub fn highlighted(text: &str) -> Vec<Vec<Span>> {
    // A listing may stop before its last blocks have closed.
    let stream = ["", "}", "}}"].iter().find_map(|end| format!("{text}\n{end}").parse().ok());
    let mut tokens = Vec::new();
    gather(stream.unwrap_or_default(), text, &mut tokens);
    tokens.retain(|(range, _)| range.end <= text.len());
    // What lies between two tokens is space or a comment. With no token, the file is not Rust.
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

fn gather(stream: TokenStream, text: &str, tokens: &mut Vec<(Range<usize>, Tint)>) {
    for token in stream {
        let range = token.span().byte_range();
        let written = text.get(range.clone()).unwrap_or_default();
        let tint = match token {
            // A doc comment comes as the tokens of an attribute.
            _ if written.starts_with("//") || written.starts_with("/*") => continue,
            TokenTree::Group(group) => {
                tokens.push((group.span_open().byte_range(), Tint::Plain));
                gather(group.stream(), text, tokens);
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

    #[test]
    fn each_kind_of_token_has_its_tint_and_no_text_is_lost() {
        let text = "/// Dé fn\r\nfn f(é: Big) { \"a\n// b\" } // c\n";
        let lines = highlighted(text);
        let whole =
            lines.iter().map(|line| line.iter().map(|span| &*span.text).collect::<String>());
        assert!(whole.eq(text.lines()));
        let tinted = |tint| -> Vec<_> {
            let spans = lines.iter().flatten().filter(|span| span.tint == tint);
            spans.map(|span| span.text.trim()).filter(|text| !text.is_empty()).collect()
        };
        assert_eq!((tinted(KEYWORD), tinted(TYPE)), (vec!["fn"], vec!["Big"]));
        let unclosed = highlighted("impl Big {\n    fn f() {}");
        assert!(unclosed.len() == 2 && unclosed[1].contains(&Span::new("fn", KEYWORD)));
        assert_eq!(tinted(Tint::Good), ["\"a", "// b\""]);
        assert_eq!(tinted(Tint::Faint), ["/// Dé fn", "// c"]);
    }
}
