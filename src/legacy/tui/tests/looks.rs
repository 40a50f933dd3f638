//! Themes, colour depths and character sets.

use std::fs;

use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::snapshots::every_screen;
use super::{Driver, HOT_SEAT};
use crate::legacy::engine::tests::american;
use crate::legacy::store::Folders;
use crate::legacy::store::settings::{Characters, Colours};
use crate::legacy::tui::look::{Depth, Rgb, Themes};
use crate::legacy::tui::{Abilities, Charset, Opening};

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
                let ratios = [
                    ink.contrast(*ground),
                    ink.nearest_in_palette().1.contrast(ground.nearest_in_palette().1),
                ];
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
                (driver.app.cx.settings.characters, driver.app.cx.settings.colours) =
                    (characters, colours);
                driver.app.cx.refresh_look();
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
    driver.app.cx.settings.colours = Colours::None;
    driver.app.cx.refresh_look();
    driver.keys("22x15⏎⏎");
    for shape in ["(●)", "(○)", "{♔}", ">♚<", "[ ◆ ]", "  ◆  ", "·(○)·", "  ·  ", "  ×  "]
    {
        driver.shows(shape);
    }
    Driver::playing(
        crate::legacy::engine::tests::at(crate::legacy::engine::GameKind::Simple, "B:W21:B1,30"),
        HOT_SEAT,
    )
    .shows("=●=");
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
