//! A theme's colours, and how a file gives them.

use super::colour::{Legibility, Rgb};
use crate::engine::Side;
use crate::engine::sets::Tokens;
use crate::engine::text::excerpt;
use crate::store::files;

macro_rules! theme {
    ($($key:ident),+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Theme { $(pub $key: Rgb),+ }

        impl Theme {
            fn colour(&mut self, key: &str) -> Option<&mut Rgb> {
                match key {
                    $(stringify!($key) => Some(&mut self.$key),)+
                    // As the first themes have it.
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

/// The colours that a file gives.
pub struct ThemeFile(Vec<(String, Rgb)>);

impl ThemeFile {
    /// With the problems in `text`.
    pub fn read(text: &str) -> (ThemeFile, Vec<String>) {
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

    pub(super) fn embedded(text: &str) -> Theme {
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

    /// The least contrast of a man with a square that he can stand on.
    pub fn min_man_contrast(&self) -> f32 {
        let squares = [self.dark_square, self.cursor_square, self.picked_square, self.last_square];
        let on_squares = |man: Rgb| squares.map(|square| man.contrast(square));
        [self.first, self.second].into_iter().flat_map(on_squares).fold(f32::MAX, f32::min)
    }

    /// A user's theme. What it leaves out is taken from this one, and made to suit what it gives.
    pub(super) fn customised(self, given: &ThemeFile) -> Theme {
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
