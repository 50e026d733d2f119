//! The shape of `src/`: which file may import which, as `docs/architecture.md` has it.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ItemMod, ItemUse, Macro, Token, UseTree, Visibility};

/// Lowest first. The last two stand side by side.
const FLOORS: [&str; 6] = ["engine", "store", "jobs", "workbench", "ui", "cli"];

/// Such as `["ui", "edit", "form"]`, for a file, or for something that a file mentions.
type Name = Vec<String>;

/// What one file mentions, apart from its unit tests.
#[derive(Default)]
struct File {
    /// What each name from a `use` stands for.
    imports: BTreeMap<String, Name>,
    /// A `pub use` only passes a name on, and so isn't among these.
    mentions: BTreeSet<Name>,
    /// How many inline modules lie around what is being read.
    depth: usize,
}

impl File {
    fn mention(&mut self, name: Name) {
        let leading_supers = name.iter().take_while(|part| *part == "super").count();
        self.mentions.insert(name[leading_supers.min(self.depth)..].to_vec());
    }

    fn import(&mut self, mut name: Name, tree: &UseTree, is_passed_on: bool) {
        let (last, alias) = match tree {
            UseTree::Path(path) => {
                if path.ident != "self" {
                    name.push(path.ident.to_string());
                }
                return self.import(name, &path.tree, is_passed_on);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(name.clone(), tree, is_passed_on);
                }
                return;
            }
            UseTree::Glob(_) => ("*".to_owned(), None),
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
        };
        if last != "self" {
            name.push(last);
        }
        if !is_passed_on {
            self.mention(name.clone());
        }
        if self.depth == 0 && name.len() > 1 {
            self.imports.insert(alias.unwrap_or_else(|| name.last().unwrap().clone()), name);
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Name::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            self.depth += 1;
            visit::visit_item_mod(self, item);
            self.depth -= 1;
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        for argument in call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

struct Crate(BTreeMap<Name, File>);

/// What a mention comes to, once every `use` on the way has been followed.
enum Target {
    /// Something that is defined in this file of ours.
    Item(Name),
    Module(Name),
    /// Something of another crate, or a local name.
    Foreign(Name),
}

impl Crate {
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut all = BTreeMap::new();
        for (path, text) in files {
            let name = path.trim_end_matches(".rs").split(['/', '\\']).filter(|&part| part != "mod" && part != "lib");
            let mut file = File::default();
            file.visit_file(&syn::parse_file(&text).unwrap());
            all.insert(name.map(str::to_owned).collect(), file);
        }
        Self(all)
    }

    fn ours() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let read = |path: std::path::PathBuf| {
            (path.strip_prefix(&root).unwrap().display().to_string(), std::fs::read_to_string(&path).unwrap())
        };
        Self::of(paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(read))
    }

    fn resolve(&self, from: &Name, mention: &[String]) -> Target {
        let mut module = from.clone();
        for (index, part) in mention.iter().enumerate() {
            let is_last = index + 1 == mention.len();
            let child = [module.as_slice(), std::slice::from_ref(part)].concat();
            // A function may have the name of its module, or of the crate that it comes from.
            let import = self.0[&module].imports.get(part).filter(|import| is_last || import[0] != *part);
            match (part.as_str(), import) {
                ("crate", _) => module.clear(),
                ("self", _) => {}
                ("super", _) => module.truncate(module.len().saturating_sub(1)),
                (_, Some(import)) => return self.resolve(&module, &[import, &mention[index + 1..]].concat()),
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return Target::Foreign(mention.to_vec()),
                _ => return Target::Item(module),
            }
        }
        Target::Module(module)
    }

    /// Each file of a floor, with what it mentions.
    fn mentions(&self) -> impl Iterator<Item = (&Name, Target)> {
        let of_floors = self.0.iter().filter(|(name, _)| floor(name).is_some());
        of_floors.flat_map(move |(name, file)| file.mentions.iter().map(move |it| (name, self.resolve(name, it))))
    }

    /// Each set of files that import each other in a circle.
    fn circles(&self) -> Vec<Vec<String>> {
        let mut graph = petgraph::Graph::<&Name, ()>::new();
        let nodes: BTreeMap<&Name, _> = self.0.keys().map(|name| (name, graph.add_node(name))).collect();
        for (file, target) in self.mentions() {
            if let Target::Item(other) = target {
                graph.update_edge(nodes[file], nodes[&other], ());
            }
        }
        let mut circles = Vec::new();
        for files in petgraph::algo::tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1) {
            let names: BTreeSet<String> = files.into_iter().map(|node| graph[node].join("::")).collect();
            circles.push(Vec::from_iter(names));
        }
        circles
    }

    /// Where a file of one of `floors` mentions something that starts with one of `names`.
    fn uses_of(&self, names: &[&str], floors: &[&str]) -> Vec<String> {
        let mut found = Vec::new();
        for (file, target) in self.mentions().filter(|(file, _)| floors.contains(&file[0].as_str())) {
            let Target::Foreign(name) = target else { continue };
            let name = name.join("::");
            if names.iter().any(|start| name.starts_with(start)) {
                found.push(format!("{} uses {name}", file.join("::")));
            }
        }
        found
    }
}

fn floor(name: &Name) -> Option<usize> {
    FLOORS.iter().position(|floor| name.first().is_some_and(|first| first == floor))
}

#[test]
fn floors_import_downward_only() {
    let mut upward = Vec::new();
    for (file, target) in Crate::ours().mentions() {
        let (Target::Item(other) | Target::Module(other)) = target else { continue };
        let is_sideways = file[0] == "cli" && other.first().is_some_and(|first| first == "ui");
        if floor(&other) > floor(file) || is_sideways {
            upward.push(format!("{} imports {}", file.join("::"), other.join("::")));
        }
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn the_published_page_stands_on_the_engine_alone() {
    let ours = Crate::ours();
    let mut others = Vec::new();
    for (name, file) in ours.0.iter().filter(|(name, _)| name.first().is_some_and(|first| first == "web")) {
        for mention in &file.mentions {
            let (Target::Item(other) | Target::Module(other)) = ours.resolve(name, mention) else { continue };
            if floor(&other).is_some_and(|floor| FLOORS[floor] != "engine") {
                others.push(format!("{} imports {}", name.join("::"), other.join("::")));
            }
        }
    }
    assert_eq!(others, [""; 0]);
}

#[test]
fn no_files_above_the_engine_import_each_other_in_a_circle() {
    let mut circles = Crate::ours().circles();
    circles.retain(|files| !files[0].starts_with("engine"));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_the_window_knows_egui() {
    let others = ["engine", "store", "jobs", "workbench", "cli"];
    assert_eq!(Crate::ours().uses_of(&["egui", "eframe", "rfd::"], &others), [""; 0]);
}

#[test]
fn the_engine_touches_no_file_process_or_environment() {
    let system = ["std::fs", "std::process", "std::env", "std::net", "tempfile::", "walkdir::", "notify::"];
    assert_eq!(Crate::ours().uses_of(&system, &["engine"]), [""; 0]);
}

#[test]
fn these_checks_see_through_re_exports_and_macros() {
    let files = [
        ("lib.rs", ""),
        ("engine/mod.rs", "mod a; mod b; mod c; pub use a::A; pub use self::c::C;"),
        ("engine/a.rs", "use super::b; pub struct A; fn f() { println!(\"{}\", b::B); }"),
        ("engine/b.rs", "use super::A; pub struct B;"),
        ("engine/c.rs", "use std::{fs as files}; use super::A; fn f() { files::read(\"\"); }"),
    ];
    let example = Crate::of(files.map(|(path, text)| (path.to_owned(), text.to_owned())));
    assert_eq!(example.circles(), [["engine::a", "engine::b"]]);
    assert!(example.uses_of(&["std::fs"], &["engine"]).contains(&"engine::c uses std::fs::read".to_owned()));
}
