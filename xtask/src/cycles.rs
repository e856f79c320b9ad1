//! Finds source files of a crate that depend on each other in a circle.
//!
//! A file depends on the file that defines an item which it names. Declaring a module or
//! re-exporting a name is no dependency. Method calls are not followed, since that takes types.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

use crate::tools::Outcome;

/// The segments of a Rust path.
type Segments = Vec<String>;
/// For each file, the files that it depends on, each with one path that causes it.
type Graph<'a> = BTreeMap<&'a Path, BTreeMap<&'a Path, String>>;

pub fn check(root: &Path) -> Outcome {
    let mut packages = vec![root.join("xtask")];
    for entry in fs::read_dir(root.join("crates"))? {
        packages.push(entry?.path());
    }
    packages.sort();
    let mut cycles = Vec::new();
    for file in packages.iter().flat_map(|it| [it.join("src/lib.rs"), it.join("src/main.rs")]) {
        if file.exists() {
            let read = |path: &Path| fs::read_to_string(root.join(path)).ok();
            cycles.extend(of_crate(file.strip_prefix(root)?, &read)?);
        }
    }
    if cycles.is_empty() {
        return Ok(());
    }
    Err(format!("these files depend on each other in a circle\n\n{}", cycles.join("\n")).into())
}

/// Describes the shortest cycle through each file that is on one.
fn of_crate(root_file: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Outcome<Vec<String>> {
    let mut modules = Modules::default();
    let text = read(root_file).ok_or("the crate's root cannot be read")?;
    let folder = root_file.with_file_name("");
    modules.add(Vec::new(), root_file, &folder, &parse(root_file, &text)?, read)?;
    let graph = modules.graph();
    let cycles = graph.keys().filter_map(|file| shortest_cycle(&graph, file));
    let describe = |files: Vec<&Path>| {
        let steps = files.iter().zip(files.iter().cycle().skip(1));
        steps.map(|(from, to)| format!("{} uses {}\n", from.display(), graph[from][to])).collect()
    };
    Ok(cycles.collect::<BTreeSet<_>>().into_iter().map(describe).collect())
}

fn parse(file: &Path, text: &str) -> Outcome<Vec<Item>> {
    Ok(syn::parse_file(text).map_err(|error| format!("{}: {error}", file.display()))?.items)
}

/// The cycle begins with its first file by name, so that it is the same from any start.
fn shortest_cycle<'a>(graph: &Graph<'a>, start: &'a Path) -> Option<Vec<&'a Path>> {
    let (mut routes, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(mut route) = routes.pop_front() {
        for &next in graph[route.last()?].keys() {
            if next == start {
                let first = (0..route.len()).min_by_key(|&index| route[index])?;
                route.rotate_left(first);
                return Some(route);
            } else if seen.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    imports: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    used: BTreeSet<Segments>,
}

/// The modules of one crate, by their paths from its root.
#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

enum Target {
    Module(Segments),
    ItemOf(Segments),
}

impl Modules {
    /// Adds a module and those in it, whose files are in `folder`.
    fn add(
        &mut self,
        path: Segments,
        file: &Path,
        folder: &Path,
        items: &[Item],
        read: &dyn Fn(&Path) -> Option<String>,
    ) -> Outcome {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            let Item::Mod(child) = item else {
                module.defined.extend(name_of(item));
                module.visit_item(item);
                continue;
            };
            if child.attrs.iter().any(|it| *it == syn::parse_quote!(#[cfg(test)])) {
                continue;
            }
            let name = child.ident.to_string();
            let (folder, path) = (folder.join(&name), [&path[..], &[name]].concat());
            if let Some((_, items)) = &child.content {
                self.add(path, file, &folder, items, read)?;
            } else {
                let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                let found = files.iter().find_map(|file| Some((file, read(file)?)));
                let (file, text) = found.ok_or(format!("cannot read {}", files[0].display()))?;
                self.add(path, file, &folder, &parse(file, &text)?, read)?;
            }
        }
        self.0.insert(path, module);
        Ok(())
    }

    fn graph(&self) -> Graph<'_> {
        let mut graph = Graph::new();
        for (path, module) in &self.0 {
            let dependencies = graph.entry(&module.file).or_default();
            for used in &module.used {
                if let Some(Target::ItemOf(owner)) = self.resolve(path, used, true, &[])
                    && self.0[&owner].file != module.file
                {
                    dependencies.entry(&self.0[&owner].file).or_insert_with(|| used.join("::"));
                }
            }
        }
        graph
    }

    /// What `path` means in the module `from`, or `None` if it leads out of the crate. A module and
    /// a function may share a name, and `is_whole` says that no more segments follow. `followed`
    /// has the imports that led here, since globs may import each other.
    fn resolve<'a>(
        &'a self,
        from: &[String],
        path: &[String],
        is_whole: bool,
        followed: &[&'a Segments],
    ) -> Option<Target> {
        let Some((name, rest)) = path.split_first() else {
            return Some(Target::Module(from.to_vec()));
        };
        let (module, child) = (&self.0[from], [from, &path[..1]].concat());
        let follow = |import: &'a Segments, more: &[String]| {
            let is_new = !followed.iter().any(|it| std::ptr::eq(*it, import));
            let (path, followed) = ([import, more].concat(), [followed, &[import]].concat());
            is_new.then(|| self.resolve(from, &path, is_whole, &followed))?
        };
        let is_item = module.defined.contains(name) || module.imports.contains_key(name);
        let next = match name.as_str() {
            "crate" => &[],
            "self" => from,
            "super" => from.split_last()?.1,
            _ if self.0.contains_key(&child) && !(is_item && is_whole && rest.is_empty()) => &child,
            _ if module.defined.contains(name) => return Some(Target::ItemOf(from.to_vec())),
            _ if is_item => return follow(&module.imports[name], rest),
            _ => {
                return module.globs.iter().find_map(|glob| {
                    let is_new = !followed.iter().any(|it| std::ptr::eq(*it, glob));
                    let followed = [followed, &[glob]].concat();
                    match is_new.then(|| self.resolve(from, glob, false, &followed))?? {
                        Target::Module(source) => self.resolve(&source, path, is_whole, &followed),
                        Target::ItemOf(_) => None,
                    }
                });
            }
        };
        self.resolve(next, rest, is_whole, followed)
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn import(&mut self, mut path: Segments, tree: &UseTree, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.import(path, &it.tree, is_reexport);
            }
            UseTree::Group(it) => {
                return it.items.iter().for_each(|it| self.import(path.clone(), it, is_reexport));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.used.extend((!is_reexport).then(|| path.clone()));
        self.imports.extend(alias.or_else(|| path.last().cloned()).map(|name| (name, path)));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree, item.vis != Visibility::Inherited);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.insert(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// The arguments of a macro have no known grammar, so names joined by `::` count as a path.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens.clone() {
            match &token {
                TokenTree::Punct(it) if it.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(it) if colons == 2 => path.push(it.to_string()),
                TokenTree::Ident(it) => path = vec![it.to_string()],
                TokenTree::Group(it) => self.visit_token_stream(&it.stream()),
                _ => path.clear(),
            }
            self.used.extend((path.len() > 1).then(|| path.clone()));
            colons = 0;
        }
    }
}

#[test]
fn a_cycle_is_found_through_reexports_globs_and_macros_but_not_through_tests() {
    let cycles = |last: &str| {
        let files = BTreeMap::from([
            ("lib.rs", "mod a; mod b; pub use a::A; pub use b::*; pub struct Root;"),
            ("a.rs", "use crate::{B, Root}; pub struct A(B, Root);"),
            ("b/mod.rs", "mod c; pub struct B; fn f() { println!(\"{}\", c::g()) }"),
            ("b/c.rs", last),
        ]);
        let read = |path: &Path| files.iter().find(|it| path == *it.0).map(|it| it.1.to_string());
        of_crate(Path::new("lib.rs"), &read).unwrap().concat().replace('\\', "/")
    };
    assert_eq!(
        cycles("pub fn g() { super::super::A::new() }"),
        "a.rs uses B\nb/mod.rs uses c::g\nb/c.rs uses super::super::A::new\n"
    );
    assert_eq!(cycles("pub fn g() {} #[cfg(test)] mod tests { use crate::A; }"), "");
}
