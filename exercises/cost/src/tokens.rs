//! The work that is done on tokens: before parsing, and inside macros that cannot be parsed.

use proc_macro2::{Delimiter, Group, Literal, Punct, Spacing, TokenStream, TokenTree};

/// Parsing is recursive, so code that nests more deeply than this could overflow the stack.
const MAX_DEPTH: usize = 3000;

/// The pairs of characters that belong to one operator.
const JOINED: [&str; 21] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "..", ".=", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "<<", ">>",
];

/// Fails at the first token whose syntax tree could be deeper than [`MAX_DEPTH`].
///
/// Each bracket, operator or keyword can add a level, until its statement or list element ends.
pub fn check_depth(tokens: TokenStream, outer_depth: usize) -> syn::Result<()> {
    // A comma does not end the levels that `<` and `|` open, as in `A<B, C<D>>` and `|a, b| c`.
    let (mut depth, mut depth_after_comma) = (outer_depth, outer_depth);
    let mut follows_block = false;
    for token in tokens {
        let starts_item = match &token {
            TokenTree::Ident(word) => !["as", "else", "in"].iter().any(|it| word == it),
            TokenTree::Punct(punct) => punct.as_char() == '#',
            TokenTree::Literal(_) => true,
            TokenTree::Group(_) => false,
        };
        if follows_block && starts_item {
            (depth, depth_after_comma) = (outer_depth, outer_depth);
        }
        follows_block =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        depth += 1;
        if depth > MAX_DEPTH {
            let message = "this code is nested too deeply, or its expression is too long";
            return Err(syn::Error::new(token.span(), message));
        }
        match token {
            TokenTree::Group(group) => check_depth(group.stream(), depth)?,
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => (depth, depth_after_comma) = (outer_depth, outer_depth),
                ',' => depth = depth_after_comma,
                '<' | '|' => depth_after_comma += 1,
                _ => {}
            },
            TokenTree::Ident(_) | TokenTree::Literal(_) => {}
        }
    }
    Ok(())
}

/// Removes doc comments, which reach the parser as `#[doc = "..."]` attributes.
pub fn without_docs(tokens: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            kept.push(token);
            continue;
        };
        let attribute_start = match kept.as_slice() {
            [.., hash] if is_punct(hash, '#') => Some(kept.len() - 1),
            [.., hash, bang] if is_punct(hash, '#') && is_punct(bang, '!') => Some(kept.len() - 2),
            _ => None,
        };
        let first = group.stream().into_iter().next();
        match (attribute_start, first) {
            (Some(start), Some(TokenTree::Ident(name))) if name == "doc" => kept.truncate(start),
            _ => kept.push(map_group(&group, without_docs)),
        }
    }
    kept.into_iter().collect()
}

/// Removes trailing commas, and joins two characters exactly if they form an operator.
pub fn without_layout(tokens: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    tokens.pop_if(|last| is_punct(last, ','));
    let respace = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => map_group(group, without_layout),
        TokenTree::Punct(punct) => {
            let is_joined = match tokens.get(index + 1) {
                Some(TokenTree::Punct(next)) => JOINED.contains(&&*format!("{punct}{next}")),
                _ => punct.as_char() == '\'',
            };
            let spacing = if is_joined { Spacing::Joint } else { Spacing::Alone };
            Punct::new(punct.as_char(), spacing).into()
        }
        // Printed lines are trimmed, so a string must not span several.
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(string) => Literal::string(&string.value()).into(),
            _ => token.clone(),
        },
        TokenTree::Ident(_) => token.clone(),
    };
    tokens.iter().enumerate().map(respace).collect()
}

/// Returns whether `tokens` has the form `(...) => {...}; ...`, as the body of a `macro_rules!` must.
pub fn are_macro_rules(tokens: TokenStream) -> bool {
    tokens.into_iter().collect::<Vec<_>>().chunks(5).all(|rule| match rule {
        [TokenTree::Group(_), equals, arrow, TokenTree::Group(_), end @ ..] => {
            is_punct(equals, '=') && is_punct(arrow, '>') && end.iter().all(|it| is_punct(it, ';'))
        }
        _ => false,
    })
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn map_group(group: &Group, map: fn(TokenStream) -> TokenStream) -> TokenTree {
    let mut mapped = Group::new(group.delimiter(), map(group.stream()));
    mapped.set_span(group.span());
    mapped.into()
}
