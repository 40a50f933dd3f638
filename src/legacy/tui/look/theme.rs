//! Themes: the embedded ones, and the user's own.

use std::fs;

use super::colour::Rgb;
use crate::legacy::engine::Side;
use crate::legacy::engine::text::{excerpt, printable};
use crate::legacy::store::{Folders, files};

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
        ($name, include_str!(concat!("../../../../assets/themes/", $name, ".toml")))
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
        Theme::default().overlaid(asset!("basic").1).0
    }

    pub fn colourless() -> Theme {
        Theme::default().overlaid(asset!("none").1).0
    }

    pub fn piece(&self, side: Side) -> Rgb {
        [self.first, self.second][side.index()]
    }

    /// This theme with the colours that `text` gives, and the problems in it.
    fn overlaid(mut self, text: &str) -> (Theme, Vec<String>) {
        let at = |span| files::line_of(text, span);
        let document = match files::parse_toml(text) {
            Ok(document) => document,
            Err(problem) => return (self, vec![problem]),
        };
        let mut problems = Vec::new();
        for (key, item) in document.iter() {
            match (self.colour(key), item.as_str().and_then(Rgb::from_hex)) {
                (Some(colour), Some(given)) => *colour = given,
                (Some(_), None) => problems.push(format!(
                    "{}: {key} must be a colour such as \"#36251c\"",
                    at(item.span())
                )),
                (None, _) => {
                    problems.push(format!("{}: themes have no {}", at(item.span()), excerpt(key)))
                }
            }
        }
        (self, problems)
    }
}

pub struct Themes(Vec<(String, Theme)>);

impl Themes {
    /// Every theme, and the problems in the user's files. His own may take an embedded one's name.
    pub fn load(folders: &Folders) -> (Themes, Vec<String>) {
        let mut themes: Vec<_> = EMBEDDED
            .iter()
            .map(|&(name, text)| (name.to_owned(), Theme::default().overlaid(text).0))
            .collect();
        let (base, mut problems) = (themes[0].1, Vec::new());
        let entries = folders.config("themes").ok().and_then(|folder| fs::read_dir(folder).ok());
        let mut paths: Vec<_> =
            entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        for path in
            paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
        {
            let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
            let text = files::read_text(path);
            let (theme, found) = text.map_or_else(
                |error| (base, vec![files::cause_first(&error)]),
                |text| base.overlaid(&text),
            );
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
