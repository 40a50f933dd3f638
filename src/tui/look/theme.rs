//! Colour themes: the embedded ones, and those in the user's files.

use std::fs;
use std::path::PathBuf;

use super::colour::{Legibility, Rgb};
use crate::engine::Side;
use crate::engine::sets::Tokens;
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
                    // The key's name in themes of the first format.
                    "alternate_square" => Some(&mut self.stone),
                    _ => None,
                }
            }
        }
    };
}

theme!(
    background,
    panel,
    faint,
    text,
    muted,
    accent,
    good,
    bad,
    selection,
    frame,
    light_square,
    dark_square,
    cursor_square,
    picked_square,
    last_square,
    number,
    marker,
    good_arrow,
    bad_arrow,
    first,
    second,
    crown,
    sky,
    horizon,
    hills,
    water,
    stone,
    triangle,
    square
);

/// The keys and colours that a theme file sets.
struct ThemeFile(Vec<(String, Rgb)>);

impl ThemeFile {
    /// Returns the valid colours, and a message for each problem.
    fn read(text: &str) -> (ThemeFile, Vec<String>) {
        let mut colours = ThemeFile(Vec::new());
        let document = match files::parse_toml(text) {
            Ok(document) => document,
            Err(error) => {
                return (colours, vec![format!("line {}: {}", error.line, error.message)]);
            }
        };
        let mut problems = Vec::new();
        for (key, item) in document.iter() {
            let problem =
                match (Theme::default().colour(key), item.as_str().and_then(Rgb::from_hex)) {
                    (Some(_), Some(given)) => {
                        colours.0.push((key.to_owned(), given));
                        continue;
                    }
                    (Some(_), None) => format!("{key} must be a colour such as \"#36251c\""),
                    (None, _) => format!("themes have no {}", excerpt(key)),
                };
            problems.push(format!("line {}: {problem}", files::line_of(text, item.span())));
        }
        (colours, problems)
    }

    fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|(key, _)| key == wanted)
    }
}

impl Theme {
    pub fn basic() -> Theme {
        Theme::embedded(include_str!("../../../assets/themes/basic.toml"))
    }

    pub fn colourless() -> Theme {
        Theme::embedded(include_str!("../../../assets/themes/none.toml"))
    }

    fn embedded(text: &str) -> Theme {
        Theme::default().with(&ThemeFile::read(text).0)
    }

    pub fn piece(&self, tokens: Tokens, side: Side) -> Rgb {
        match tokens {
            Tokens::Discs => [self.first, self.second][side.index()],
            Tokens::Shapes => [self.triangle, self.square][side.index()],
        }
    }

    fn with(mut self, colours: &ThemeFile) -> Theme {
        for (key, given) in &colours.0 {
            if let Some(colour) = self.colour(key) {
                *colour = *given;
            }
        }
        self
    }

    /// The lowest contrast between a man and any square that he can stand on.
    pub fn min_man_contrast(&self) -> f32 {
        let squares = [self.dark_square, self.cursor_square, self.picked_square, self.last_square];
        let on_squares = |man: Rgb| squares.map(|square| man.contrast(square));
        [self.first, self.second].into_iter().flat_map(on_squares).fold(f32::MAX, f32::min)
    }

    /// A user's theme. Colours that it leaves out come from `self`, adjusted to suit those given.
    fn customised(self, given: &ThemeFile) -> Theme {
        let mut theme = self.with(given);
        if theme.min_man_contrast() < Legibility::Shape.contrast() {
            let (dark_board, _) =
                ThemeFile::read(include_str!("../../../assets/themes/dark-board.toml"));
            let other = self.with(&dark_board).with(given);
            if other.min_man_contrast() > theme.min_man_contrast() {
                theme = other;
            }
        }
        if given.has("background") {
            theme.follow_background();
        }
        if given.has("first") {
            theme.triangle = theme.first;
        }
        if given.has("second") {
            theme.square = theme.second;
        }
        // The sky may be the user's own, and the pieces have to show against that.
        let horizon = theme.with(given).horizon;
        for piece in [&mut theme.triangle, &mut theme.square] {
            *piece = piece.adjusted_for(horizon, |colour| {
                colour.contrast(horizon) >= Legibility::Shape.contrast()
            });
        }
        theme.with(given)
    }

    fn follow_background(&mut self) {
        let page = self.background;
        let opposite = page.opposite();
        self.panel = page.blend(opposite, 0.05);
        self.selection = page.blend(opposite, 0.12);
        self.faint = page.blend(opposite, 0.17);
        self.sky = page.blend(self.square, 0.06);
        self.horizon = page.blend(self.triangle, 0.14);
        self.hills = page.blend(opposite, 0.07);
        self.water = page.blend(self.square, 0.18);
    }
}

macro_rules! asset {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../assets/themes/", $name, ".toml")))
    };
}

/// The first is the base of every user's theme.
const EMBEDDED: [(&str, &str); 5] = [
    asset!("walnut"),
    asset!("tournament"),
    asset!("midnight"),
    asset!("paper"),
    asset!("contrast"),
];

enum ThemeSource {
    /// Parsed only when chosen, since start-up needs just one.
    Embedded(&'static str),
    User(ThemeFile),
}

fn user_theme_files(folders: &Folders) -> Vec<PathBuf> {
    let Ok(Ok(entries)) = folders.config("themes").map(fs::read_dir) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    paths
}

pub struct Themes(Vec<(String, ThemeSource)>);

impl Themes {
    /// Every theme, and the problems in the user's files. A user's theme replaces an embedded one
    /// of the same name.
    pub fn load(folders: &Folders) -> (Themes, Vec<String>) {
        let mut themes =
            Vec::from(EMBEDDED.map(|(name, text)| (name.to_owned(), ThemeSource::Embedded(text))));
        let mut problems = Vec::new();
        for path in user_theme_files(folders) {
            let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
            let (colours, found) = match files::read_text(&path) {
                Ok(text) => ThemeFile::read(&text),
                Err(error) => (ThemeFile::read("").0, vec![files::cause_first(&error)]),
            };
            problems.extend(found.iter().map(|problem| format!("{name}.toml {problem}")));
            match themes.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
                Some((_, embedded)) => *embedded = ThemeSource::User(colours),
                None => themes.push((name, ThemeSource::User(colours))),
            }
        }
        (Themes(themes), problems)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn find(&self, name: &str) -> Option<Theme> {
        let (_, source) = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(match source {
            ThemeSource::Embedded(text) => Theme::embedded(text),
            ThemeSource::User(colours) => Theme::embedded(EMBEDDED[0].1).customised(colours),
        })
    }
}
