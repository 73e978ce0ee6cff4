//! Splits a file into places.

use std::fmt;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, File, ImplItem, Item, ItemImpl, ItemTrait, TraitItem, parse_quote};

use crate::layout::{print, print_members};
use crate::normalise::{normalise, split_imports, text};
use crate::tokens;

/// The places of one version of a file.
#[derive(Debug, Default, Clone)]
pub struct Design {
    pub(crate) places: Vec<Place>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// Identifies the place in both versions, as in `fn Cart::total`.
    pub name: String,
    /// The code in the standard layout, without indentation.
    pub lines: Vec<String>,
    /// The name of the `impl Trait for Type` that this place is a part of.
    pub trait_impl: Option<String>,
}

/// The reason why a text cannot be read as Rust.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// The line of the mistake, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for SyntaxError {}

impl Design {
    /// Finds the places in the text of a Rust file. The code does not have to compile.
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        with_large_stack(|| {
            let mut design = Self::default();
            design.add_items(parse_file(source)?.items, "");
            design.places.sort();
            // Several `impl` blocks for one type count as one.
            design.places.dedup_by(|a, b| a == b && a.name.starts_with("impl "));
            Ok(design)
        })
    }

    /// Returns the number of places.
    pub fn place_count(&self) -> usize {
        self.places.len()
    }

    /// Returns the number of lines of all places, in the standard layout.
    pub fn line_count(&self) -> usize {
        self.places.iter().map(|place| place.lines.len()).sum()
    }

    /// `module` is the path of the module that the items are in, such as `shop::`.
    fn add_items(&mut self, items: Vec<Item>, module: &str) {
        for item in items.into_iter().flat_map(split_imports).filter(|item| !is_test(item)) {
            let name = match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    self.add_items(items, &format!("{module}{ident}::"));
                    continue;
                }
                Item::Impl(block) => {
                    self.add_impl(block, module);
                    continue;
                }
                Item::Trait(block) => {
                    self.add_trait(block, module);
                    continue;
                }
                ref other => item_name(other, module),
            };
            self.places.push(Place { name, lines: print(item), trait_impl: None });
        }
    }

    fn add_impl(&mut self, mut block: ItemImpl, module: &str) {
        let self_type = match &*block.self_ty {
            syn::Type::Path(named) => named.path.segments.last().map(|last| last.ident.to_string()),
            _ => None,
        };
        let self_type = self_type.unwrap_or_else(|| type_text(&block.self_ty));
        let owner = match &block.trait_ {
            Some((name, _)) => format!("{} for {module}{self_type}", type_text(name)),
            None => format!("{module}{self_type}"),
        };
        let (name, members) = (format!("impl {owner}"), std::mem::take(&mut block.items));
        let trait_impl = block.trait_.is_some().then(|| name.clone());
        for member in members {
            let (kind, member_name) = match &member {
                test if is_test(test) => continue,
                ImplItem::Fn(it) => ("fn", it.sig.ident.to_string()),
                ImplItem::Const(it) => ("const", it.ident.to_string()),
                ImplItem::Type(it) => ("type", it.ident.to_string()),
                _ => ("macro", "call".into()),
            };
            let name = match &trait_impl {
                Some(block) => format!("{kind} {member_name} in {block}"),
                None => format!("{kind} {owner}::{member_name}"),
            };
            let mut wrapper: ItemImpl = parse_quote!(impl T {});
            wrapper.items.push(member);
            let lines = print_members(Item::Impl(wrapper));
            self.places.push(Place { name, lines, trait_impl: trait_impl.clone() });
        }
        self.places.push(Place { name, lines: print(Item::Impl(block)), trait_impl });
    }

    /// A trait is one place with all its signatures, as an enum is with all its variants. The body of
    /// each default method is a place of its own.
    fn add_trait(&mut self, mut block: ItemTrait, module: &str) {
        let name = format!("trait {module}{}", block.ident);
        for member in &mut block.items {
            if let TraitItem::Fn(method) = member
                && let Some(body) = method.default.take()
            {
                let name = format!("default fn {} in {name}", method.sig.ident);
                let lines = print(parse_quote!(fn f() #body)).into_iter().skip(1).collect();
                self.places.push(Place { name, lines, trait_impl: None });
            }
        }
        block.items.sort_by_cached_key(text);
        self.places.push(Place { name, lines: print(Item::Trait(block)), trait_impl: None });
    }
}

fn parse_file(source: &str) -> Result<File, SyntaxError> {
    let parse = || {
        let tokens: TokenStream = source.parse().map_err(|error: proc_macro2::LexError| {
            syn::Error::new(error.span(), "a bracket or a quote is not closed, or has no start")
        })?;
        tokens::check_depth(tokens.clone(), 0)?;
        let mut file = syn::parse2(tokens::without_docs(tokens))?;
        normalise(&mut file).map(|()| file)
    };
    parse().map_err(|error| {
        // An unexpected end of the file has no position.
        let is_at_end =
            error.span().byte_range() == (0..0) && error.to_string().contains("end of input");
        let line = if is_at_end { source.lines().count() } else { error.span().start().line };
        SyntaxError { line, message: error.to_string() }
    })
}

/// Gives `work` enough stack for the deepest code that [`tokens::check_depth`] allows.
fn with_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    let builder = std::thread::Builder::new().stack_size(512 << 20);
    std::thread::scope(|scope| match builder.spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // A browser has no threads.
        Err(_) => work(),
    })
}

/// Tests are not part of a design, so that writing them never costs anything.
fn is_test(item: &impl ToTokens) -> bool {
    let leading_attributes = |input: ParseStream<'_>| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_rest| attributes)
    };
    let attributes = leading_attributes.parse2(item.to_token_stream()).unwrap_or_default();
    let mut texts = attributes.iter().map(|it| it.meta.to_token_stream().to_string());
    texts.any(|text| ["test", "cfg (test)"].contains(&&*text))
}

fn item_name(item: &Item, module: &str) -> String {
    let (kind, name) = match item {
        Item::Const(it) => ("const", &it.ident),
        Item::Enum(it) => ("enum", &it.ident),
        Item::Fn(it) => ("fn", &it.sig.ident),
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => ("macro", name),
        Item::Static(it) => ("static", &it.ident),
        Item::Struct(it) => ("struct", &it.ident),
        Item::Type(it) => ("type", &it.ident),
        Item::Union(it) => ("union", &it.ident),
        Item::Macro(call) => {
            return format!("{module}{}!", type_text(&call.mac.path).trim_end_matches('_'));
        }
        // An import, for example, has no name of its own.
        other => {
            let first_line = print(other.clone()).into_iter().find(|line| !line.starts_with('#'));
            return format!("{module}{}", first_line.unwrap_or_default().trim_end_matches(';'));
        }
    };
    format!("{kind} {module}{name}")
}

fn type_text(name: &impl ToTokens) -> String {
    let mut alias: syn::ItemType = parse_quote!(
        type T = T;
    );
    alias.ty = parse_quote!(#name);
    print(Item::Type(alias)).join(" ").trim_start_matches("type T = ").trim_end_matches(';').into()
}
