//! The import graph of both crates, read from their source. A name leads to the file that defines
//! it, through any number of re-exports. Code that only tests use is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

use crate::support::{files, project};

/// A path such as `tiltyard::session::chain`, in parts.
pub type Path = Vec<String>;

/// Who uses whom.
pub type Graph = BTreeMap<Path, BTreeSet<Path>>;

pub fn path(text: &str) -> Path {
    text.split("::").map(String::from).collect()
}

#[derive(Default)]
pub struct Module {
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Path>,
    /// Every path that it uses, as written. A re-export is no use.
    pub paths: BTreeSet<Path>,
    /// The types to which it adds methods of their own.
    pub extended: Vec<String>,
    /// What it re-exports to everyone.
    pub exports: BTreeSet<String>,
}

/// Every module, by its path. Each is one file.
pub struct Sources(pub BTreeMap<Path, Module>);

impl Sources {
    pub fn of_the_project() -> Self {
        let crates = [("tiltyard", "src"), ("tiltyard_patterns", "patterns/src")];
        let modules = crates.into_iter().flat_map(|(name, folder)| {
            files(&project(folder), ".rs").into_iter().map(move |file| {
                let below = file.strip_prefix(project(folder)).unwrap().with_extension("");
                let parts = below.iter().map(|part| part.to_string_lossy().into_owned());
                let parts = parts.filter(|part| part != "lib");
                let module: Path = [name.into()].into_iter().chain(parts).collect();
                (module.join("::"), read_to_string(file).unwrap())
            })
        });
        let is_for_tests = |module: &str| {
            module.split("::").any(|part| ["tests", "fixtures", "workbench"].contains(&part))
        };
        Self::new(modules.filter(|(module, _)| !is_for_tests(module)))
    }

    pub fn new(modules: impl Iterator<Item = (String, String)>) -> Self {
        let read = |(name, code): (String, String)| {
            let mut module = Module::default();
            syn::parse_file(&code).unwrap().items.iter().for_each(|item| module.read(item));
            (path(&name), module)
        };
        Self(modules.map(read).collect())
    }

    /// For each file, the other files that it uses.
    pub fn graph(&self) -> Graph {
        let used_by = |(name, module): (&Path, &Module)| {
            let homes = module.paths.iter().filter_map(|path| self.home(name, path));
            (name.clone(), homes.filter(|home| home != name).collect())
        };
        self.0.iter().map(used_by).collect()
    }

    /// The module that defines what `path` names in `module`. `None` if another crate does.
    pub fn home(&self, module: &Path, path: &[String]) -> Option<Path> {
        let whole = self.absolute(module, path);
        (1..=whole.len()).rev().map(|len| whole[..len].to_vec()).find(|up| self.0.contains_key(up))
    }

    /// `path` from the root of its crate, with every import on the way followed.
    pub fn absolute(&self, module: &Path, path: &[String]) -> Path {
        let is_local = |name: &String| {
            self.0[module].imports.get(name).is_some_and(|target| target[0] != *name)
                || self.0.contains_key(&[&module[..], &path[..1]].concat())
        };
        let (mut here, rest) = match &*path[0] {
            "crate" => (module[..1].to_vec(), &path[1..]),
            "self" | "super" => (module.clone(), path),
            _ if is_local(&path[0]) => (module.clone(), path),
            _ => (path[..1].to_vec(), &path[1..]),
        };
        for name in rest {
            let child = [&here[..], std::slice::from_ref(name)].concat();
            let import = self.0.get(&here).and_then(|module| module.imports.get(name));
            match (name.as_str(), import) {
                ("self", _) => {}
                ("super", _) => _ = here.pop(),
                (_, Some(target)) if !self.0.contains_key(&child) => {
                    here = self.absolute(&here, target);
                }
                _ => here = child,
            }
        }
        here
    }
}

impl Module {
    fn read(&mut self, item: &Item) {
        let code = item.to_token_stream();
        if code.to_string().starts_with("# [cfg (test)]") {
            return;
        }
        match item {
            Item::Use(import) => self.import(&import.tree, Vec::new(), &import.vis),
            Item::Mod(_) => {}
            _ => self.scan(code),
        }
        if let Item::Impl(block) = item
            && block.trait_.is_none()
        {
            let name = block.self_ty.to_token_stream().into_iter().next().unwrap();
            self.extended.push(name.to_string());
        }
    }

    fn import(&mut self, tree: &UseTree, mut path: Path, visibility: &Visibility) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, visibility);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(tree, path.clone(), visibility));
            }
            UseTree::Glob(_) => panic!("a glob would hide what {path:?} is used for"),
            UseTree::Name(last) if last.ident == "self" => (None, path.last().unwrap().clone()),
            UseTree::Name(last) => (Some(&last.ident), last.ident.to_string()),
            UseTree::Rename(last) => (Some(&last.ident), last.rename.to_string()),
        };
        path.extend(name.map(ToString::to_string));
        match visibility {
            Visibility::Inherited => _ = self.paths.insert(path.clone()),
            Visibility::Public(_) => _ = self.exports.insert(alias.clone()),
            Visibility::Restricted(_) => {}
        }
        self.imports.insert(alias, path);
    }

    /// Notes each name and each `a::b::c` in `code`, inside macros too.
    fn scan(&mut self, code: TokenStream) {
        let (mut path, mut colons) = (Path::new(), 0);
        for token in code {
            match &token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) if colons == 2 && !path.is_empty() => {
                    path.push(name.to_string());
                    colons = 0;
                }
                _ => {
                    self.note(std::mem::take(&mut path));
                    match &token {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        TokenTree::Group(group) => self.scan(group.stream()),
                        _ => {}
                    }
                    colons = 0;
                }
            }
        }
        self.note(path);
    }

    /// A lone word in lower case may be a variable, so it counts only where it was imported.
    fn note(&mut self, path: Path) {
        let is_type = |name: &String| name.starts_with(char::is_uppercase);
        if path.len() > 1 || path.first().is_some_and(is_type) {
            self.paths.insert(path);
        }
    }
}

/// The same graph with the modules below `parent` merged into its children.
pub fn among_children(graph: &Graph, parent: &Path) -> Graph {
    let child =
        |of: &Path| of.get(..=parent.len()).filter(|_| of.starts_with(parent)).map(Vec::from);
    let mut merged = Graph::new();
    for (from, used) in graph {
        let Some(from) = child(from) else { continue };
        let used: Vec<_> = used.iter().filter_map(child).filter(|to| *to != from).collect();
        merged.entry(from).or_default().extend(used);
    }
    merged
}

/// The modules that are part of a circle, or lie between two.
pub fn circles(mut graph: Graph) -> Vec<String> {
    loop {
        let used: BTreeSet<_> = graph.values().flatten().cloned().collect();
        let (users, before): (BTreeSet<_>, _) = (graph.keys().cloned().collect(), graph.len());
        graph.retain(|name, uses| used.contains(name) && !uses.is_disjoint(&users));
        if graph.len() == before {
            return graph.keys().map(|name| name.join("::")).collect();
        }
    }
}

#[test]
fn a_circle_is_found_through_re_exports_aliases_and_macros() {
    let circles_with = |c: &str| {
        let modules = [
            ("k", "mod a; mod b; pub use b::B as Bee;"),
            ("k::a", "use crate::{Bee, std_like::X}; pub fn f() {}"),
            ("k::b", "mod c; mod d; pub use c::B;"),
            ("k::b::c", c),
            ("k::b::d", "pub struct D;"),
        ];
        let graph =
            Sources::new(modules.iter().map(|&(name, code)| (name.into(), code.into()))).graph();
        (circles(graph.clone()), circles(among_children(&graph, &path("k"))))
    };
    assert_eq!(
        circles_with("pub struct B(super::d::D); #[cfg(test)] use crate::a::f;"),
        (vec![], vec![])
    );
    let (files, folders) = circles_with("pub struct B; fn g() { assert!(super::super::a::f()) }");
    assert_eq!((files.join(" "), folders.join(" ")), ("k::a k::b::c".into(), "k::a k::b".into()));
}
