//! Removes from a syntax tree the differences that a formatter makes, such as optional braces.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Arm, Attribute, Block, Expr, ExprArray, ExprClosure, File, ForeignItem, ImplItem, Item,
    ItemUse, LitStr, Macro, MacroDelimiter, Meta, Pat, PatOr, ReturnType, Stmt, Token, TraitItem,
    Type, TypeParamBound, UseTree, parse_quote,
};

use crate::tokens;

/// The macros whose arguments are expressions, and which often span several lines.
const STANDARD_MACROS: [&str; 12] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "eprint",
    "eprintln",
    "format",
    "panic",
    "print",
    "println",
    "vec",
    "write",
    "writeln",
];

/// Fails if the file has syntax that stable Rust does not accept, because that cannot be printed.
pub fn normalise(file: &mut File) -> syn::Result<()> {
    let mut normaliser = Normaliser { error: None };
    normaliser.visit_file_mut(file);
    normaliser.error.map_or(Ok(()), Err)
}

/// Turns `use a::{b, c};` into `use a::b;` and `use a::c;`. Other items stay as they are.
pub fn split_imports(item: Item) -> Vec<Item> {
    let Item::Use(import) = item else { return vec![item] };
    let with_tree = |tree| Item::Use(ItemUse { tree, ..import.clone() });
    paths(&import.tree).into_iter().map(with_tree).collect()
}

fn paths(tree: &UseTree) -> Vec<UseTree> {
    match tree {
        UseTree::Group(group) => group.items.iter().flat_map(paths).collect(),
        UseTree::Path(syn::UsePath { ident, tree, .. }) => {
            let join = |rest| match rest {
                UseTree::Name(name) if name.ident == "self" => parse_quote!(#ident),
                rest => parse_quote!(#ident::#rest),
            };
            paths(tree).into_iter().map(join).collect()
        }
        other => vec![other.clone()],
    }
}

struct Normaliser {
    error: Option<syn::Error>,
}

impl Normaliser {
    fn refuse(&mut self, tokens: &TokenStream) {
        self.error.get_or_insert(syn::Error::new(tokens.span(), "this is not stable Rust"));
    }
}

/// Defines a visitor's method that refuses the nodes which the parser could only keep as tokens.
macro_rules! refuse_verbatim {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &mut $node) {
            match node {
                $node::Verbatim(tokens) => self.refuse(tokens),
                node => visit_mut::$method(self, node),
            }
        }
    )*};
}

impl VisitMut for Normaliser {
    refuse_verbatim!(
        visit_expr_mut: Expr,
        visit_foreign_item_mut: ForeignItem,
        visit_impl_item_mut: ImplItem,
        visit_item_mut: Item,
        visit_pat_mut: Pat,
        visit_trait_item_mut: TraitItem,
        visit_type_mut: Type,
        visit_type_param_bound_mut: TypeParamBound
    );

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let mut derived = Vec::new();
        for mut attribute in mem::take(attributes) {
            visit_mut::visit_attribute_mut(self, &mut attribute);
            if let Meta::List(list) = &mut attribute.meta {
                list.tokens = tokens::without_layout(list.tokens.clone());
                let names =
                    list.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
                if let (true, Ok(names)) = (list.path.is_ident("derive"), names) {
                    derived.extend(names);
                    continue;
                }
            }
            attributes.push(attribute);
        }
        if !derived.is_empty() {
            derived.sort_by_cached_key(text);
            attributes.insert(0, parse_quote!(#[derive(#(#derived),*)]));
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        // The parser represents an extra `;` as an expression without tokens.
        block.stmts.retain(|it| !matches!(it, Stmt::Expr(Expr::Verbatim(it), _) if it.is_empty()));
        visit_mut::visit_block_mut(self, block);

        let (mut items, mut statements) = (Vec::new(), Vec::new());
        for statement in mem::take(&mut block.stmts) {
            match statement {
                Stmt::Item(item) => items.extend(split_imports(item)),
                Stmt::Expr(jump @ (Expr::Return(_) | Expr::Break(_) | Expr::Continue(_)), _) => {
                    statements.push(Stmt::Expr(jump, None));
                }
                Stmt::Expr(repeat @ (Expr::ForLoop(_) | Expr::While(_)), _) => {
                    statements.push(Stmt::Expr(repeat, None));
                }
                other => statements.push(other),
            }
        }
        items.sort_by_cached_key(text);
        block.stmts = items.into_iter().map(Stmt::Item).chain(statements).collect();
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        visit_mut::visit_arm_mut(self, arm);
        remove_braces(&mut arm.body);
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        visit_mut::visit_expr_closure_mut(self, closure);
        if matches!(closure.output, ReturnType::Default) {
            remove_braces(&mut closure.body);
        }
    }

    fn visit_expr_paren_mut(&mut self, outer: &mut syn::ExprParen) {
        visit_mut::visit_expr_paren_mut(self, outer);
        if let Expr::Paren(inner) = &*outer.expr {
            *outer = inner.clone();
        }
    }

    fn visit_pat_or_mut(&mut self, pattern: &mut PatOr) {
        pattern.leading_vert = None;
        visit_mut::visit_pat_or_mut(self, pattern);
    }

    /// A string can be continued on the next line without changing its value.
    fn visit_lit_str_mut(&mut self, string: &mut LitStr) {
        *string = LitStr::new(&string.value(), string.span());
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let arguments = &call.tokens;
        let parsed = syn::parse2::<Expr>(quote!([#arguments]));
        let Some(name) = call.path.segments.last_mut().map(|last| &mut last.ident) else { return };
        if name == "macro_rules" {
            call.tokens = tokens::without_layout(arguments.clone());
            if !tokens::are_macro_rules(call.tokens.clone()) {
                self.refuse(&call.tokens);
            }
            return;
        }
        if name == "vec" {
            call.delimiter = MacroDelimiter::Bracket(syn::token::Bracket::default());
        }
        let mut parsed = parsed.ok();
        if let Some(list) = &mut parsed {
            self.visit_expr_mut(list);
        }
        // The printer lays out the standard macros, and prints the others token by token.
        let is_standard = parsed.is_some() && STANDARD_MACROS.iter().any(|it| name == it);
        let arguments = match parsed {
            Some(Expr::Array(ExprArray { elems, .. })) => {
                let elements = elems.iter();
                quote!(#(#elements),*)
            }
            Some(Expr::Repeat(syn::ExprRepeat { expr, len, .. })) => quote!(#expr; #len),
            _ => arguments.clone(),
        };
        if is_standard {
            call.tokens = arguments;
        } else {
            // Under another name, the printer cannot meet syntax that has not been checked here.
            *name = format_ident!("{name}_");
            call.tokens = tokens::without_layout(arguments);
        }
    }
}

/// Turns `{ x }` into `x`.
fn remove_braces(body: &mut Expr) {
    while let Expr::Block(syn::ExprBlock { attrs, label: None, block }) = body
        && attrs.is_empty()
    {
        *body = match block.stmts.as_slice() {
            [Stmt::Expr(inner, None)] => inner.clone(),
            [Stmt::Macro(syn::StmtMacro { attrs, mac, semi_token: None })] => {
                Expr::Macro(syn::ExprMacro { attrs: attrs.clone(), mac: mac.clone() })
            }
            _ => return,
        };
    }
}

/// Returns a key for sorting, which does not depend on the layout.
pub fn text(node: &impl ToTokens) -> String {
    tokens::without_layout(node.to_token_stream()).to_string()
}
