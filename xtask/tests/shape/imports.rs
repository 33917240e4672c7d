//! Arrows between the modules of a crate point one way, and so do those between its folders.
//!
//! A module depends on the one that defines a name that it uses. A re-export is no dependency, and
//! test code has none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// The names from the crate's root down to a module or an item.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each `use` brings in.
    imports: BTreeMap<String, Names>,
    /// The paths in its code and in its private `use`s.
    paths: Vec<Names>,
}

impl Module {
    fn import(&mut self, tree: &syn::UseTree, mut path: Names, private: bool) {
        let (name, item) = match tree {
            syn::UseTree::Path(next) => {
                path.push(next.ident.to_string());
                return self.import(&next.tree, path, private);
            }
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(tree, path.clone(), private);
                }
                return;
            }
            syn::UseTree::Name(it) if it.ident == "self" => (path.last().unwrap().clone(), None),
            syn::UseTree::Name(it) => (it.ident.to_string(), Some(it.ident.to_string())),
            syn::UseTree::Rename(it) => (it.rename.to_string(), Some(it.ident.to_string())),
            syn::UseTree::Glob(_) => ("*".to_owned(), Some("*".to_owned())),
        };
        path.extend(item);
        self.paths.extend(private.then(|| path.clone()));
        // A path that starts with the name that it defines is another crate's, or a child's.
        if path[0] != name || path.len() > 1 {
            self.imports.insert(name, path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let private = matches!(item.vis, syn::Visibility::Inherited);
        self.import(&item.tree, Vec::new(), private);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    /// `pub(super)` names a module without using it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|part| part.ident.to_string());
        self.paths.push(names.collect());
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn add(&mut self, name: Names, source: &str) {
        let module = self.0.entry(name).or_default();
        module.visit_file(&syn::parse_file(source).unwrap());
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = match stem {
                "tests" | "testing" | "planting" => continue,
                "lib" | "main" | "mod" => parent.to_vec(),
                _ => [parent, &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.add_folder(&path, &name);
            } else if path.extension().is_some_and(|it| it == "rs") {
                self.add(name, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    /// The module that defines the item at `path`, as seen from the module `from`.
    fn definer(&self, from: &[String], path: &[String], hops: usize) -> Option<Names> {
        let mut at = from.to_vec();
        for (i, name) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(name)].concat();
            let import = self.0.get(&at)?.imports.get(name);
            match (name.as_str(), import) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                // A function may share its module's name.
                _ if self.0.contains_key(&child) && (i + 1 < path.len() || import.is_none()) => {
                    at = child;
                }
                (_, Some(import)) => {
                    let path = [import, &path[i + 1..]].concat();
                    return self.definer(&at, &path, hops.checked_sub(1)?);
                }
                (_, None) => return (i > 0).then_some(at),
            }
        }
        None
    }

    /// Every arrow that lies on a circle of modules, or of folders that stand side by side.
    fn circles(&self) -> BTreeSet<String> {
        let modules = BTreeSet::from_iter(self.0.iter().flat_map(|(from, module)| {
            let used = module
                .paths
                .iter()
                .filter_map(|path| self.definer(from, path, 10));
            used.filter(move |to| to != from)
                .map(|to| (from.clone(), to))
        }));
        let folders = BTreeSet::from_iter(modules.iter().filter_map(|(from, to)| {
            let parting = from.iter().zip(to).position(|(one, other)| one != other)?;
            Some((from[..=parting].to_vec(), to[..=parting].to_vec()))
        }));
        on_circles(&modules).chain(on_circles(&folders)).collect()
    }
}

fn on_circles(arrows: &BTreeSet<(Names, Names)>) -> impl Iterator<Item = String> {
    let reaches = |start: &Names, end: &Names| {
        let (mut waiting, mut seen) = (vec![start], BTreeSet::new());
        while let Some(next) = waiting.pop() {
            let ahead = arrows.iter().filter(|(from, _)| from == next);
            waiting.extend(ahead.map(|(_, to)| to).filter(|&to| seen.insert(to)));
        }
        seen.contains(end)
    };
    let show = |name: &Names| [&["crate".to_owned()], &name[..]].concat().join("::");
    (arrows.iter().filter(move |(from, to)| reaches(to, from)))
        .map(move |(from, to)| format!("{} -> {}", show(from), show(to)))
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let crates = crate::root().join("crates").read_dir().unwrap();
    let mut found = Vec::new();
    for folder in crates
        .map(|entry| entry.unwrap().path())
        .chain([crate::root().join("xtask")])
    {
        let mut modules = Crate::default();
        modules.add_folder(&folder.join("src"), &[]);
        let name = folder.file_name().unwrap().display();
        found.extend(modules.circles().iter().map(|it| format!("{name}: {it}")));
    }
    assert!(found.is_empty(), "on circles:\n{}", found.join("\n"));
}

#[test]
fn a_circle_is_seen_through_a_re_export() {
    let circles = |second: &str| {
        let mut modules = Crate::default();
        modules.add(vec![], "mod a; mod b; pub use a::A; pub use b::b;");
        modules.add(vec!["a".into()], "use crate::b; pub struct A;");
        modules.add(vec!["b".into()], second);
        Vec::from_iter(modules.circles())
    };
    let both = ["crate::a -> crate::b", "crate::b -> crate::a"];
    assert_eq!(circles("pub fn b(_: super::A) {}"), both);
    assert!(circles("pub fn b() {} mod tests { use crate::A; }").is_empty());
}

#[test]
fn a_circle_of_folders_is_seen_where_no_modules_make_one() {
    let mut modules = Crate::default();
    for (name, source) in [
        ("", ""),
        ("a", ""),
        ("a high", "use crate::b::B;"),
        ("a low", "pub struct A;"),
        ("b", "use crate::a::low::A; pub struct B;"),
    ] {
        modules.add(name.split_whitespace().map(Into::into).collect(), source);
    }
    let both = ["crate::a -> crate::b", "crate::b -> crate::a"];
    assert_eq!(Vec::from_iter(modules.circles()), both);
}
