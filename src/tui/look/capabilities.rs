//! What the terminal can show, as the environment tells, and stand-ins for the characters that it
//! lacks or draws two cells wide.

use std::borrow::Cow;
use std::collections::HashMap;

use termprofile::{DetectorSettings, TermProfile, TermVars};
use unicode_width::UnicodeWidthChar;

use crate::engine::text::is_terminal_control;

/// Colour depth: 24-bit, 256 colours, 16, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    Full,
    Palette,
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    pub depth: ColourDepth,
    pub charset: Charset,
    /// Whether it is worth asking. Other terminals inherit variables, so they prove nothing.
    pub may_show_images: bool,
}

impl Capabilities {
    pub fn detect() -> Capabilities {
        Capabilities::from_variables(|name| std::env::var(name).ok())
    }

    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Capabilities {
        let value = |name: &str| variable(name).unwrap_or_default().to_lowercase();
        let term = value("TERM");
        let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(value);
        let locale = locales.find(|locale| !locale.is_empty()).unwrap_or_default();
        let depth = depth(value);
        let may_show_images = may_show_images(value);
        Capabilities { depth, charset: charset(&term, &locale), may_show_images }
    }
}

fn may_show_images(value: impl Fn(&str) -> String) -> bool {
    const TERMINALS: [&str; 4] = ["kitty", "ghostty", "wezterm", "konsole"];
    const THEIR_VARIABLES: [&str; 4] =
        ["KITTY_WINDOW_ID", "GHOSTTY_RESOURCES_DIR", "WEZTERM_PANE", "KONSOLE_VERSION"];
    let names = value("TERM") + &value("TERM_PROGRAM");
    let is_named = |among: &[&str]| among.iter().any(|name| names.contains(name));
    let is_set = |among: &[&str]| among.iter().any(|name| !value(name).is_empty());
    // A multiplexer moves text about without the images on it.
    let is_multiplexed = is_named(&["tmux", "screen"]) || is_set(&["TMUX", "STY", "ZELLIJ"]);
    !is_multiplexed && (is_named(&TERMINALS) || is_set(&THEIR_VARIABLES))
}

/// Such as `vt220`, but not GNOME's `vte`.
fn is_dec_terminal(term: &str) -> bool {
    term.starts_with("vt") && !term.starts_with("vte")
}

/// termprofile decides, once it has been told of the terminals that it would misjudge.
fn depth(value: impl Fn(&str) -> String) -> ColourDepth {
    let is_set = |name| !value(name).is_empty();
    let names = ["TERM", "COLORTERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION"];
    let [term, colorterm, ..] = names.map(&value);
    let told: Vec<(&str, String)> = if is_set("NO_COLOR") || is_dec_terminal(&term) {
        return ColourDepth::None;
    } else if is_set("STY") || term.starts_with("screen") && !is_set("TMUX") {
        // GNU screen inherits the variables of the terminal outside it, but not its colours.
        vec![("TERM", "screen".into())]
    } else if is_set("TMUX") || term.starts_with("tmux") {
        // tmux converts colours for the terminal outside it.
        vec![("TERM", "xterm-256color".into()), ("COLORTERM", colorterm)]
    } else if is_set("WT_SESSION") || cfg!(windows) && term.is_empty() {
        vec![("COLORTERM", "truecolor".into())]
    } else {
        names.map(|name| (name, value(name))).into()
    };
    let mut told: HashMap<&str, &str> =
        told.iter().map(|(name, value)| (*name, &**value)).collect();
    told.insert("TTY_FORCE", "1");
    let settings = DetectorSettings::new().enable_tmux_info(false);
    match TermProfile::detect_with_vars(TermVars::from_source(&told, &std::io::stdout(), settings))
    {
        TermProfile::TrueColor => ColourDepth::Full,
        TermProfile::Ansi256 => ColourDepth::Palette,
        TermProfile::Ansi16 if term.contains("256color") => ColourDepth::Palette,
        TermProfile::Ansi16 => ColourDepth::Basic,
        TermProfile::NoColor | TermProfile::NoTty => ColourDepth::None,
    }
}

/// Nearly every terminal reads UTF-8, so it is assumed unless the locale names another encoding.
fn charset(term: &str, locale: &str) -> Charset {
    let has_unicode = match locale.split_once('.') {
        Some((_, encoding)) => encoding.starts_with("utf"),
        None => !matches!(locale, "c" | "posix"),
    };
    let language = locale.split(['_', '.']).next().unwrap_or_default();
    if term == "linux" || is_dec_terminal(term) || !has_unicode {
        Charset::Ascii
    } else if matches!(language, "ja" | "ko" | "zh") {
        Charset::Narrow
    } else {
        Charset::Unicode
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    /// No character of ambiguous East Asian width, for CJK terminals.
    Narrow,
    Ascii,
}

/// Each character that the interface uses, then its narrow and its ASCII stand-in.
const STAND_INS: &[(char, char, char)] = &[
    ('▲', '▴', 'T'),
    ('■', '▪', 'S'),
    ('●', '◉', 'x'),
    ('○', 'o', 'o'),
    ('♛', '♛', 'X'),
    ('♕', '♕', 'O'),
    ('⛂', '◉', 'x'),
    ('⛀', 'o', 'o'),
    ('⛃', '♛', 'X'),
    ('⛁', '♕', 'O'),
    ('◆', '*', '*'),
    ('◇', '+', '+'),
    ('·', '.', '.'),
    ('×', '#', '#'),
    ('–', '-', '-'),
    ('◂', '◂', '<'),
    ('…', '~', '~'),
    ('←', '<', '<'),
    ('→', '>', '>'),
    ('↑', '^', '^'),
    ('↓', 'v', 'v'),
    ('↖', '^', '^'),
    ('↗', '^', '^'),
    ('↘', 'v', 'v'),
    ('↙', 'v', 'v'),
    ('▼', '▾', 'v'),
    ('━', '-', '-'),
    ('┃', '|', '|'),
    ('┏', '.', '.'),
    ('┓', '.', '.'),
    ('‹', '‹', '<'),
    ('›', '›', '>'),
    ('»', '»', '?'),
    ('«', '«', '?'),
    ('▸', '▸', '>'),
    ('✓', '✓', '+'),
    ('•', 'o', 'o'),
    ('├', '|', '|'),
    ('└', '`', '`'),
];

impl Charset {
    /// `text` with stand-ins for what cannot be shown, and for control characters.
    pub fn adapt(self, text: &str) -> Cow<'_, str> {
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return text.into();
        }
        text.chars().map(|letter| self.stand_in(letter)).collect()
    }

    pub fn stand_in(self, letter: char) -> char {
        if is_terminal_control(letter) {
            return '?';
        } else if self == Charset::Unicode || letter.is_ascii() {
            return letter;
        }
        let listed = STAND_INS.iter().find(|&&(usual, ..)| usual == letter);
        match (self, listed) {
            (Charset::Narrow, Some(&(_, narrow, _))) => narrow,
            (Charset::Ascii, Some(&(_, _, ascii))) => ascii,
            (Charset::Narrow, None) if letter.width() != letter.width_cjk() => '?',
            (Charset::Ascii, None) if !letter.is_ascii() => '?',
            _ => letter,
        }
    }
}
