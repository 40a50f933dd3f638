//! The crate's own source, parsed far enough to tell which file uses what. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, and its path as written.
    imports: BTreeMap<String, String>,
    /// Every path in it as written, but for re-exports. A lone word counts as one.
    paths: BTreeSet<String>,
}

/// By the path of each file's module.
pub struct Source(BTreeMap<String, Module>);

impl Source {
    pub fn of_this_crate() -> Source {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = Vec::new();
        add_files(&root, "crate", &mut files);
        Source::of(files.iter().map(|(module, text)| (module.as_str(), text.as_str())))
    }

    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Source {
        Source(files.into_iter().map(|(module, text)| (module.to_owned(), parse(text))).collect())
    }

    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn paths(&self, module: &str) -> &BTreeSet<String> {
        &self.0[module].paths
    }

    /// The other modules in which the things that `module` names are defined.
    pub fn modules_used_by(&self, module: &str) -> BTreeSet<String> {
        let qualified = self.paths(module).iter().filter(|path| path.contains("::"));
        qualified.map(|path| self.home_of(module, path)).filter(|home| home != module).collect()
    }

    /// Follows `path` from `module` as far as it leads through modules and imports. What belongs to
    /// another crate, or to `module` itself, leads nowhere.
    fn home_of(&self, module: &str, path: &str) -> String {
        let (first, rest) = path.split_once("::").unwrap_or((path, "self"));
        let next = match first {
            "self" if rest == "self" => return module.to_owned(),
            "self" => module.to_owned(),
            "crate" => first.to_owned(),
            "super" => module.rsplit_once("::").unwrap().0.to_owned(),
            _ if self.0.contains_key(&format!("{module}::{first}")) => format!("{module}::{first}"),
            _ => {
                return match self.0[module].imports.get(first) {
                    Some(import) if import.split("::").next() != Some(first) => {
                        self.home_of(module, &format!("{import}::{rest}"))
                    }
                    _ => module.to_owned(),
                };
            }
        };
        self.home_of(&next, rest)
    }
}

fn add_files(folder: &Path, module: &str, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let read = || fs::read_to_string(&path).unwrap();
        match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "main" => {}
            "mod" | "lib" => files.push((module.to_owned(), read())),
            name if path.is_dir() => add_files(&path, &format!("{module}::{name}"), files),
            name => files.push((format!("{module}::{name}"), read())),
        }
    }
}

fn parse(text: &str) -> Module {
    let mut module = Module::default();
    for item in syn::parse_file(text).unwrap().items {
        match item {
            Item::Use(import) => {
                let mut imports = Vec::new();
                flatten(&import.tree, "", &mut imports);
                if matches!(import.vis, Visibility::Inherited) {
                    module.paths.extend(imports.iter().map(|(_, path)| path.clone()));
                }
                module.imports.extend(imports);
            }
            Item::Mod(inner) if inner.ident == "tests" => {}
            other => add_paths(other.to_token_stream(), &mut module.paths),
        }
    }
    module
}

fn flatten(tree: &UseTree, prefix: &str, imports: &mut Vec<(String, String)>) {
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &format!("{prefix}{}::", path.ident), imports),
        UseTree::Group(group) => {
            for item in &group.items {
                flatten(item, prefix, imports);
            }
        }
        UseTree::Name(name) if name.ident == "self" => {
            let last = prefix.trim_end_matches("::").rsplit("::").next().unwrap();
            imports.push((last.to_owned(), format!("{prefix}self")));
        }
        UseTree::Name(name) => {
            imports.push((name.ident.to_string(), format!("{prefix}{}", name.ident)))
        }
        UseTree::Rename(name) => {
            imports.push((name.rename.to_string(), format!("{prefix}{}", name.ident)))
        }
        UseTree::Glob(_) => imports.push(("*".to_owned(), format!("{prefix}self"))),
    }
}

/// Works on tokens, so that it sees inside macros.
fn add_paths(tokens: TokenStream, paths: &mut BTreeSet<String>) {
    let mut path = String::new();
    let end_path = |path: &mut String, paths: &mut BTreeSet<String>| {
        paths.insert(std::mem::take(path).trim_end_matches(':').to_owned());
    };
    for token in tokens {
        match token {
            // A lifetime is no path, though `'static` looks like one.
            TokenTree::Ident(word) if path.ends_with("::") || path == "'" => {
                path += &word.to_string()
            }
            TokenTree::Punct(mark) if mark.as_char() == ':' && !path.is_empty() => path.push(':'),
            other => {
                end_path(&mut path, paths);
                match other {
                    TokenTree::Ident(word) => path = word.to_string(),
                    TokenTree::Punct(mark) if mark.as_char() == '\'' => path.push('\''),
                    TokenTree::Group(group) => add_paths(group.stream(), paths),
                    _ => {}
                }
            }
        }
    }
    end_path(&mut path, paths);
}
