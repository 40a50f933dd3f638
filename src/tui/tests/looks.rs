//! Themes, colour depths and character sets.

use std::fs;

use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::snapshots::every_screen;
use super::{Driver, HOT_SEAT};
use crate::engine::sets::GameKind;
use crate::engine::tests::{american, at};
use crate::store::Folders;
use crate::store::settings::{Characters, Colours};
use crate::tui::look::{Depth, Rgb, Themes};
use crate::tui::{Abilities, Charset, Opening};

/// The WCAG contrast ratio, from 1 to 21.
fn contrast(one: Rgb, other: Rgb) -> f32 {
    let luminance = |colour: Rgb| {
        let linear = |part: f32| {
            if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
        };
        let [red, green, blue] = colour.0.map(|channel| linear(f32::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
}

/// How `colour` looks on a terminal of 256 colours.
fn in_palette(colour: Rgb) -> Rgb {
    let shown = anstyle_lossy::xterm_to_rgb(
        colour.nearest_in_palette().into(),
        anstyle_lossy::palette::VGA,
    );
    Rgb([shown.r(), shown.g(), shown.b()])
}

#[test]
fn pieces_and_text_have_enough_contrast_on_whatever_they_stand_on() {
    let (themes, _) = Themes::load(&Folders::default());
    assert!(themes.names().len() >= 4);
    let mut faults = Vec::new();
    for name in themes.names() {
        let theme = themes.find(&name).unwrap();
        let squares = [
            theme.dark_square,
            theme.alternate_square,
            theme.cursor_square,
            theme.picked_square,
            theme.last_square,
        ];
        let groups: [(&[Rgb], &[Rgb]); 3] = [
            (&[theme.first, theme.second, theme.crown, theme.marker], &squares),
            (
                &[theme.text, theme.muted, theme.accent, theme.good, theme.bad],
                &[theme.background, theme.selection],
            ),
            (&[theme.number], &[theme.light_square]),
        ];
        for (inks, grounds) in groups {
            for (ink, ground) in
                inks.iter().flat_map(|ink| grounds.iter().map(move |ground| (ink, ground)))
            {
                let ratios =
                    [contrast(*ink, *ground), contrast(in_palette(*ink), in_palette(*ground))];
                faults.extend(
                    ratios
                        .iter()
                        .any(|&ratio| ratio < 4.5)
                        .then(|| format!("{name}: {ink:02x?} on {ground:02x?}: {ratios:?}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_keeps_to_what_the_terminal_can_show() {
    for (name, mut driver) in every_screen() {
        for (columns, rows) in [(40, 12), (80, 24), (140, 44)] {
            let mut cells = |characters, colours| {
                (
                    driver.app.cx.preferences.settings.characters,
                    driver.app.cx.preferences.settings.colours,
                ) = (characters, colours);
                driver.app.cx.preferences.refresh_look();
                driver.resize(columns, rows).buffer.content.clone()
            };
            assert!(
                cells(Characters::Ascii, Colours::Full).iter().all(|cell| cell.symbol().is_ascii()
                    && cell.fg != Color::Reset
                    && cell.bg != Color::Reset),
                "{name}"
            );
            assert!(
                cells(Characters::Narrow, Colours::Palette).iter().all(|cell| cell
                    .symbol()
                    .width_cjk()
                    == 1
                    && matches!(cell.bg, Color::Indexed(16..))),
                "{name}"
            );
            assert!(
                cells(Characters::Unicode, Colours::None)
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
                "{name}"
            );
            assert!(driver.focus.is_some(), "{name} gives screen readers nothing to follow");
        }
    }
}

#[test]
fn without_colour_every_piece_and_mark_has_its_own_shape() {
    let mut driver = Driver::playing(american("W:WK3,22,32:B1,K12,18"), HOT_SEAT);
    driver.app.cx.preferences.settings.colours = Colours::None;
    driver.app.cx.preferences.refresh_look();
    driver.keys("22x15⏎⏎");
    for shape in ["(●)", "(○)", "{♔}", ">♚<", "[ ◆ ]", "  ◆  ", "·(○)·", "  ·  ", "  ×  "]
    {
        driver.shows(shape);
    }
    Driver::playing(at(GameKind::Simple, "B:W21:B1,30"), HOT_SEAT).shows("=●=");
}

#[test]
fn the_environment_says_what_the_terminal_can_do() {
    let cases = [
        ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", Depth::Full, Charset::Unicode),
        ("TERM=tmux-256color LANG=ja_JP.UTF-8", Depth::Palette, Charset::Narrow),
        ("TERM=linux LANG=en_US.UTF-8", Depth::Basic, Charset::Ascii),
        ("TERM=xterm LANG=en_US.UTF-8 LC_ALL=C", Depth::Basic, Charset::Ascii),
        ("NO_COLOR=1 COLORTERM=truecolor LC_CTYPE=C.utf8", Depth::None, Charset::Unicode),
    ];
    for (environment, depth, charset) in cases.into_iter().filter(|_| cfg!(unix)) {
        let variable = |name: &str| {
            environment
                .split(' ')
                .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                .map(str::to_owned)
        };
        assert_eq!(
            Abilities::from_variables(variable),
            Abilities { depth, charset },
            "{environment}"
        );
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
    let mut driver = Driver::in_home(home, Opening::Menu);
    driver
        .shows("mine.toml line 2: text must be a colour")
        .click("Settings")
        .keys("←")
        .shows("‹ mine ›");
    assert_eq!(driver.buffer[(0, 0)].bg, Color::Rgb(1, 2, 3));
}
