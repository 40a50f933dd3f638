//! Themes, colour depths and character sets.

use std::collections::HashSet;
use std::fs;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::snapshots::{Sample, every_screen};
use super::{Driver, FULL_TERMINAL, HOT_SEAT};
use crate::engine::tests::american;
use crate::store::Folders;
use crate::store::settings::{Characters, Colours, Settings};
use crate::tui::look::{ColourDepth, Rgb, Themes};
use crate::tui::{Capabilities, Charset, Overrides, Preferences, StartScreen};

const SIZES: [(u16, u16); 4] = [(40, 12), (80, 24), (120, 36), (200, 56)];

fn rgb(colour: Color) -> Rgb {
    match colour {
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
        Color::Indexed(index) => Rgb::of_index(index),
        other => panic!("{other} is the terminal's own"),
    }
}

#[test]
fn pieces_stand_out_from_whatever_they_stand_on() {
    let (themes, _) = Themes::load(&Folders::default());
    assert_eq!(themes.names().len(), 5);
    let mut faults = Vec::new();
    for name in themes.names() {
        let theme = themes.find(&name).unwrap();
        let squares =
            [theme.dark_square, theme.cursor_square, theme.picked_square, theme.last_square];
        let men = [theme.first, theme.second]
            .into_iter()
            .flat_map(|man| squares.map(|square| (man, square)));
        let scenery = [theme.sky, theme.horizon, theme.hills, theme.water];
        let shapes = [theme.triangle, theme.square]
            .into_iter()
            .flat_map(|shape| scenery.map(|background| (shape, background)));
        for (piece, background) in men.chain(shapes) {
            let in_palette = |colour: Rgb| Rgb::of_index(colour.nearest_in_palette());
            let ratios =
                [piece.contrast(background), in_palette(piece).contrast(in_palette(background))];
            if ratios.iter().any(|&ratio| ratio < 3.0) {
                faults.push(format!("{name}: {piece:02x?} on {background:02x?}: {ratios:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Draws the screen again under changed settings. Unlike `Driver::set`, it runs no update.
fn cells_with(driver: &mut Driver, change: impl FnOnce(&mut Settings)) -> Vec<Cell> {
    change(&mut driver.app.cx.preferences.settings);
    driver.app.cx.preferences.refresh_look();
    let mut buffer = Buffer::empty(driver.buffer.area);
    driver.app.draw(&mut buffer);
    buffer.content
}

#[test]
fn every_word_and_number_can_be_read_in_every_theme() {
    let themes = Themes::load(&Folders::default()).0.names();
    let mut looks: Vec<(&String, Colours)> = themes
        .iter()
        .flat_map(|theme| [(theme, Colours::Full), (theme, Colours::Palette)])
        .collect();
    // Sixteen colours have a theme of their own, whichever is chosen.
    looks.push((&themes[0], Colours::Basic));
    let mut checked = HashSet::new();
    for Sample { name, mut driver, .. } in every_screen() {
        for (columns, rows) in SIZES {
            driver.resize(columns, rows);
            for &(theme, colours) in &looks {
                let cells = cells_with(&mut driver, |settings| {
                    (settings.theme, settings.colours) = (theme.clone(), colours)
                });
                for cell in
                    cells.iter().filter(|cell| cell.symbol().chars().all(char::is_alphanumeric))
                {
                    if checked.insert((cell.fg, cell.bg)) {
                        let contrast = rgb(cell.fg).contrast(rgb(cell.bg));
                        assert!(contrast >= 4.5, "{name} in {theme} at {columns}: {cell:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_screen_keeps_to_what_the_terminal_can_show() {
    type Check = fn(&Cell) -> bool;
    let terminals: [(Characters, Colours, Check); 3] = [
        (Characters::Ascii, Colours::Full, |cell| {
            cell.symbol().is_ascii() && cell.fg != Color::Reset && cell.bg != Color::Reset
        }),
        (Characters::Narrow, Colours::Palette, |cell| {
            cell.symbol().width_cjk() == 1 && matches!(cell.bg, Color::Indexed(16..))
        }),
        (Characters::Unicode, Colours::None, |cell| {
            (cell.fg, cell.bg) == (Color::Reset, Color::Reset)
        }),
    ];
    for Sample { name, mut driver, .. } in every_screen() {
        for (columns, rows) in SIZES {
            driver.resize(columns, rows);
            assert!(driver.focus.is_some(), "{name} gives screen readers nothing to follow");
            for (characters, colours, can_show) in terminals {
                let cells = cells_with(&mut driver, |settings| {
                    (settings.characters, settings.colours) = (characters, colours)
                });
                assert_eq!(cells.iter().find(|cell| !can_show(cell)), None, "{name} at {columns}");
            }
        }
    }
}

#[test]
fn without_colour_every_piece_and_mark_has_its_own_shape() {
    let mut driver = Driver::playing(american("W:WK3,22,32:B1,K12,18"), HOT_SEAT);
    driver.set(|settings| settings.colours = Colours::None).keys("22x15⏎←←⏎");
    for shape in [
        "( ● )",
        "( ○ )",
        "{ ♕ }",
        "▸{ ♛ }◂",
        "[  ◆  ]",
        "   ◆   ",
        "·( ○ )·",
        "   ·   ",
        "   ×   ",
    ] {
        driver.shows(shape);
    }
    driver.resize(40, 12);
    for shape in ["(●)", "(○)", "{♕}", "▸♛◂", "[◆]", " ◆ ", "·○·", " · ", " × "]
    {
        driver.shows(shape);
    }
}

#[test]
fn a_theme_of_the_first_format_keeps_its_colours_and_its_pieces_in_sight() {
    let first_walnut = include_str!("../../../tests/fixtures/format-1/theme.toml");
    let cases = [
        first_walnut,
        "dark_square = \"#202040\"",
        "first = \"#ff4040\"",
        "background = \"#fff8e8\"\ntext = \"#101010\"",
    ];
    for text in cases {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir_all(home.path().join("config/themes")).unwrap();
        fs::write(home.path().join("config/themes/mine.toml"), text).unwrap();
        let (themes, problems) = Themes::load(&Folders::under(home.path()));
        let theme = themes.find("mine").unwrap();
        assert!(problems.is_empty() && theme.min_man_contrast() >= 3.0, "{text}");
        assert!(
            [theme.triangle, theme.square].iter().all(|shape| shape.contrast(theme.horizon) >= 3.0),
            "{text}"
        );
        assert!(theme.text.contrast(theme.panel) >= 4.5, "{text}");
        if text == first_walnut {
            assert_eq!(
                [theme.first, theme.triangle, theme.stone],
                ["#ff8573", "#ff8573", "#463225"].map(|hex| Rgb::from_hex(hex).unwrap())
            );
        }
    }
}

#[test]
fn the_settings_name_what_a_flag_has_put_in_force_and_step_on_from_it() {
    let mut driver = Driver::open(StartScreen::Menu);
    let overrides = Overrides { ascii: true, theme: Some("Midnight".to_owned()) };
    let capabilities = FULL_TERMINAL;
    driver.app.cx.preferences =
        Preferences::load(&driver.app.cx.folders, overrides, capabilities).unwrap();
    driver.click("Settings").shows("< midnight >").shows("< ascii >").keys("→").shows("< paper >");
    driver.restart(StartScreen::Menu).click("Settings").shows("‹ paper ›").lacks("ascii");
}

#[test]
fn the_environment_says_what_the_terminal_can_do() {
    let cases = [
        (
            "TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8",
            ColourDepth::Full,
            Charset::Unicode,
        ),
        ("TERM=tmux-256color LANG=ja_JP.UTF-8", ColourDepth::Palette, Charset::Narrow),
        ("TERM=linux LANG=en_US.UTF-8", ColourDepth::Basic, Charset::Ascii),
        ("TERM=xterm LANG=en_US.UTF-8 LC_ALL=C", ColourDepth::Basic, Charset::Ascii),
        ("TERM=wezterm LANG=en_IN", ColourDepth::Full, Charset::Unicode),
        ("TERM=xterm-256color", ColourDepth::Palette, Charset::Unicode),
        ("TERM=xterm-256color LANG=de_DE.ISO-8859-1", ColourDepth::Palette, Charset::Ascii),
        ("TERM=xterm-256color WT_SESSION=1", ColourDepth::Full, Charset::Unicode),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", ColourDepth::Palette, Charset::Unicode),
        ("TERM=xterm-256color STY=1 COLORTERM=truecolor", ColourDepth::Palette, Charset::Unicode),
        ("TERM=screen-256color TMUX=1 COLORTERM=truecolor", ColourDepth::Full, Charset::Unicode),
        ("TERM=screen TMUX=1 STY=1 COLORTERM=truecolor", ColourDepth::Palette, Charset::Unicode),
        ("TERM=tmux-256color COLORTERM=truecolor", ColourDepth::Full, Charset::Unicode),
        ("TERM=vte-256color COLORTERM=truecolor", ColourDepth::Full, Charset::Unicode),
        ("TERM=xterm-256color-italic", ColourDepth::Palette, Charset::Unicode),
        ("TERM=vt220", ColourDepth::None, Charset::Ascii),
        ("NO_COLOR=1 COLORTERM=truecolor LC_CTYPE=C.utf8", ColourDepth::None, Charset::Unicode),
    ];
    for (environment, depth, charset) in cases {
        let variable = |name: &str| {
            environment
                .split(' ')
                .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                .map(str::to_owned)
        };
        let found = Capabilities::from_variables(variable);
        assert_eq!((found.depth, found.charset), (depth, charset), "{environment}");
    }
}

#[test]
fn a_users_theme_is_offered_previewed_at_once_and_its_faults_reported() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("config/themes")).unwrap();
    fs::write(
        home.path().join("config/themes/mine.toml"),
        "background = \"#010203\"\ntext = \"pink\"\n",
    )
    .unwrap();
    let mut driver = Driver::in_home(home, StartScreen::Menu);
    driver
        .shows("mine.toml line 2: text must be a colour")
        .click("Settings")
        .keys("←")
        .shows("‹ mine ›");
    assert_eq!(driver.buffer[(0, 0)].bg, Color::Rgb(1, 2, 3));
}
