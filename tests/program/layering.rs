//! The rules of `docs/architecture.md`, checked against the source.

use std::collections::BTreeSet;

use crate::source::Source;

/// Each may use those after it.
const LAYERS: [&str; 8] = ["lab", "api", "cli", "tui", "words", "play", "store", "engine"];
const ENGINE_LAYERS: [&str; 12] = [
    "coach", "seat", "terms", "ai", "pdn", "openings", "game", "notation", "sets", "search",
    "board", "text",
];

/// Every import that goes up `layers`, which are the modules in `parent`.
fn upward_imports(source: &Source, parent: &str, layers: &[&str]) -> Vec<String> {
    let rank = |module: &str| {
        let name = module.strip_prefix(parent)?.strip_prefix("::")?.split("::").next()?;
        Some(
            layers
                .iter()
                .position(|&layer| layer == name)
                .unwrap_or_else(|| panic!("{module} has no layer")),
        )
    };
    let mut found = Vec::new();
    for module in source.modules() {
        for used in source.modules_used_by(module) {
            if rank(module).zip(rank(&used)).is_some_and(|(user, used)| used < user) {
                found.push(format!("{module} uses {used}"));
            }
        }
    }
    found
}

/// The modules that are in a circle of imports, or that lead into one.
fn entangled(source: &Source) -> BTreeSet<&str> {
    let mut left: BTreeSet<&str> = source.modules().collect();
    let uses_none_of = |left: &BTreeSet<&str>, module| {
        source.modules_used_by(module).iter().all(|used| !left.contains(used.as_str()))
    };
    while let Some(&leaf) = left.iter().find(|&&module| uses_none_of(&left, module)) {
        left.remove(leaf);
    }
    left
}

/// The modules with a path that `is_banned`, but for those in or under `allowed`.
fn offenders<'a>(
    source: &'a Source,
    allowed: &[&str],
    is_banned: impl Fn(&[&str]) -> bool,
) -> Vec<&'a str> {
    let is_allowed = |module: &str| {
        allowed.iter().any(|name| format!("{module}::").starts_with(&format!("crate::{name}::")))
    };
    let offends = |module: &&str| {
        !is_allowed(module)
            && source
                .paths(module)
                .iter()
                .any(|path| is_banned(&path.split("::").collect::<Vec<_>>()))
    };
    source.modules().filter(offends).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn imports_run_one_way_with_no_circles() {
    let source = Source::of_this_crate();
    assert!(
        source.modules_used_by("crate::play::table::turns").contains("crate::engine::game::tree")
    );
    assert_eq!(upward_imports(&source, "crate", &LAYERS), NONE);
    assert_eq!(upward_imports(&source, "crate::engine", &ENGINE_LAYERS), NONE);
    assert_eq!(entangled(&source), BTreeSet::new());
}

#[test]
fn each_thing_is_known_only_where_it_belongs() {
    let source = Source::of_this_crate();
    let check = |what: &str, allowed: &[&str], is_banned: fn(&[&str]) -> bool| {
        assert_ne!(offenders(&source, &[], is_banned), NONE, "nothing at all is {what}");
        assert_eq!(offenders(&source, allowed, is_banned), NONE, "{what}");
    };
    check("the terminal", &["tui"], |path| matches!(path, ["ratatui" | "crossterm", ..]));
    check("a key", &["tui::keymap"], |path| path.contains(&"KeyCode"));
    check(
        "input or output",
        &[
            "lab",
            "cli",
            "store",
            "play::outside",
            "tui::terminal",
            "tui::events",
            "tui::look::themes",
            "tui::screens::file_picker",
        ],
        |path| matches!(path, ["std", "fs" | "io", ..] | ["println" | "eprintln"]),
    );
    check(
        "one game",
        &["engine::sets", "words::games", "words::triangle", "words::checkers", "api", "lab"],
        |path| {
            matches!(
                path,
                [.., "Triangle" | "Simple" | "American"]
                    | [.., "sets", "triangle" | "checkers" | "simple" | "american", _]
            )
        },
    );
    check("a static", &["api::best", "tui::terminal::signals"], |path| {
        matches!(path, ["static"] | ["thread_local"])
    });
    check("sleeping", &["lab"], |path| matches!(path, [.., "sleep"]));
    check(
        "a thread",
        &[
            "play::workers",
            "play::outside::process",
            "play::matches::runner",
            "tui::terminal",
            "engine::search::threads",
            "engine::sets::american::tables::solver",
            "cli::hub::server",
            "lab",
        ],
        |path| matches!(path, [.., "thread", "spawn" | "Builder" | "scope"]),
    );
    let gated =
        offenders(&source, &["engine::sets::checkers::net", "lab"], |path| path == ["feature"]);
    assert_eq!(gated, ["crate", "crate::api"], "a feature has bent the product");
}

#[test]
fn the_checks_see_through_groups_renames_re_exports_and_macros_but_not_comments() {
    let source = Source::of([
        ("crate", "mod engine; mod tui;"),
        ("crate::engine", "mod a; mod b; mod c; pub use a::A;"),
        (
            "crate::engine::a",
            "use super::{b::{self as other}}; fn f() { format!(\"{}\", other::g()); }",
        ),
        ("crate::engine::b", "use crate::{engine::A, tui::Screen};"),
        ("crate::engine::c", "/// See crate::tui.\nconst TEXT: &str = \"crate::tui::Screen\";"),
        ("crate::tui", "pub struct Screen;"),
    ]);
    assert_eq!(upward_imports(&source, "crate", &LAYERS), ["crate::engine::b uses crate::tui"]);
    assert_eq!(entangled(&source), ["crate::engine::a", "crate::engine::b"].into());
}
