//! Text from outside: decoding it, and making it safe to show.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8, UTF-16 or else Latin-1, and gives every line a plain line feed.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, skipped) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, ..] => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let text = encoding.decode_without_bom_handling(&bytes[skipped..]).0;
    let text = text.trim_end_matches('\x1a');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// Whether a terminal would obey `letter`, or reorder the line for it, rather than show it.
pub fn is_command(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line with single spaces, and with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.extend(
            word.chars().map(|letter| if is_command(letter) { '\u{fffd}' } else { letter }),
        );
    }
    line
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    printable(&text.chars().take(40).collect::<String>())
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
