//! Text from outside: decoding it, and making it safe to show.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// What a word processor makes of a hyphen.
pub const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// With the length of the mark that says so, if there is one. Latin-1 passes for UTF-8.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Reads UTF-8, UTF-16 or Latin-1, and gives every line a plain line feed.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark_length) = encoding_of(bytes);
    let body = &bytes[mark_length..];
    let mut text = if encoding == UTF_8 {
        utf8_or_latin1(body)
    } else {
        encoding.decode_without_bom_handling(body).0.into_owned()
    };
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// A file that two editors have worked on can hold both.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// Whether a terminal would obey `letter`, or reorder the line for it, rather than show it.
pub fn is_terminal_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its lines and tabs, but no other control character. It may end up in a terminal, but
/// is not for our own screen, so the marks that right-to-left writing needs can stay.
pub fn without_controls(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n' && letter != '\t', "\u{fffd}")
}

/// `line` with nothing that a terminal would obey, but for tabs.
pub fn sanitized(line: &str) -> String {
    line.replace(|letter| is_terminal_control(letter) && letter != '\t', "\u{fffd}")
}

/// `text` on one line with single spaces, and with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    sanitized(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LETTERS: usize = 40;
    printable(&text.chars().take(LETTERS).collect::<String>())
}
