//! Themes: the embedded ones, and the user's own.

use std::fs;
use std::path::PathBuf;

use super::colour::Rgb;
use crate::engine::Side;
use crate::engine::text::{excerpt, printable};
use crate::store::{Folders, files};

macro_rules! theme {
    ($($key:ident),+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Theme { $(pub $key: Rgb),+ }

        impl Theme {
            fn colour(&mut self, key: &str) -> Option<&mut Rgb> {
                match key {
                    $(stringify!($key) => Some(&mut self.$key),)+
                    _ => None,
                }
            }
        }
    };
}

theme!(
    background,
    text,
    muted,
    accent,
    good,
    bad,
    selection,
    frame,
    light_square,
    number,
    dark_square,
    alternate_square,
    cursor_square,
    picked_square,
    last_square,
    marker,
    first,
    second,
    crown
);

macro_rules! asset {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../assets/themes/", $name, ".toml")))
    };
}

const EMBEDDED: [(&str, &str); 5] = [
    asset!("walnut"),
    asset!("tournament"),
    asset!("midnight"),
    asset!("paper"),
    asset!("contrast"),
];

impl Theme {
    pub fn basic() -> Theme {
        Theme::embedded(include_str!("../../../assets/themes/basic.toml"))
    }

    pub fn colourless() -> Theme {
        Theme::embedded(include_str!("../../../assets/themes/none.toml"))
    }

    pub fn piece(&self, side: Side) -> Rgb {
        [self.first, self.second][side.index()]
    }

    /// This theme with the colours that `text` gives, and the problems in it.
    fn overlaid(mut self, text: &str) -> (Theme, Vec<String>) {
        let document = match files::parse_toml(text) {
            Ok(document) => document,
            Err(error) => return (self, vec![format!("line {}: {}", error.line, error.message)]),
        };
        let mut problems = Vec::new();
        for (key, item) in document.iter() {
            let problem = match (self.colour(key), item.as_str().and_then(Rgb::from_hex)) {
                (Some(colour), Some(given)) => {
                    *colour = given;
                    continue;
                }
                (Some(_), None) => format!("{key} must be a colour such as \"#36251c\""),
                (None, _) => format!("themes have no {}", excerpt(key)),
            };
            problems.push(format!("line {}: {problem}", files::line_of(text, item.span())));
        }
        (self, problems)
    }

    fn embedded(text: &str) -> Theme {
        let (theme, _) = Theme::default().overlaid(text);
        theme
    }
}

fn users_files(folders: &Folders) -> Vec<PathBuf> {
    let Ok(Ok(entries)) = folders.config("themes").map(fs::read_dir) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    paths
}

pub struct Themes(Vec<(String, Theme)>);

impl Themes {
    /// Every theme, and the problems in the user's files. His own may take an embedded one's name.
    pub fn load(folders: &Folders) -> (Themes, Vec<String>) {
        let mut themes =
            EMBEDDED.map(|(name, text)| (name.to_owned(), Theme::embedded(text))).to_vec();
        let (_, base) = themes[0];
        let mut problems = Vec::new();
        for path in users_files(folders) {
            let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
            let (theme, found) = match files::read_text(&path) {
                Ok(text) => base.overlaid(&text),
                Err(error) => (base, vec![files::cause_first(&error)]),
            };
            problems.extend(found.iter().map(|problem| format!("{name}.toml {problem}")));
            match themes.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
                Some((_, embedded)) => *embedded = theme,
                None => themes.push((name, theme)),
            }
        }
        (Themes(themes), problems)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn find(&self, name: &str) -> Option<Theme> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, theme)| theme)
    }
}
