//! What the environment says that the terminal can do.

use super::charset::Charset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Full,
    Palette,
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    pub depth: Depth,
    pub charset: Charset,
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
        let depth = if value("NO_COLOR").is_empty() {
            depth(&term, &value("COLORTERM"))
        } else {
            Depth::None
        };
        Capabilities { depth, charset: charset(&term, &locale) }
    }
}

fn depth(term: &str, colorterm: &str) -> Depth {
    const WITH_PALETTES: [&str; 5] = ["256", "kitty", "alacritty", "foot", "ghostty"];
    if term.starts_with("vt1") || term.starts_with("vt2") {
        Depth::None
    } else if matches!(colorterm, "truecolor" | "24bit") || term.ends_with("-direct") {
        Depth::Full
    } else if WITH_PALETTES.iter().any(|name| term.contains(name)) {
        Depth::Palette
    } else if cfg!(windows) {
        Depth::Full
    } else {
        Depth::Basic
    }
}

fn charset(term: &str, locale: &str) -> Charset {
    let has_unicode = cfg!(windows) || locale.contains("utf-8") || locale.contains("utf8");
    let language = locale.split(['_', '.']).next().unwrap_or_default();
    if term == "linux" || !has_unicode {
        Charset::Ascii
    } else if matches!(language, "ja" | "ko" | "zh") {
        Charset::Narrow
    } else {
        Charset::Unicode
    }
}
