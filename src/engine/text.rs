//! Text from outside: decoding it, and making it safe to show.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// What a word processor makes of a hyphen.
pub const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// The text with its byte-order mark and line ends as they are, and its encoding.
pub fn decode_verbatim(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Lines of ASCII tell it nothing, and would cost a large file seconds.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(b"", true);
    // Without a Western country as a hint, one Latin-1 name can pass for Baltic or Czech.
    let guess = detector.guess(Some(b"us"), Utf8Detection::Allow);
    let encoding = Encoding::for_bom(bytes).map_or(guess, |(marked, _)| marked);
    (encoding.decode_without_bom_handling(bytes).0.into_owned(), encoding)
}

/// A file's text, `normalised`.
pub fn decode(bytes: &[u8]) -> String {
    normalised(&decode_verbatim(bytes).0)
}

/// `text` with plain line feeds, and without a byte-order mark or a final Ctrl-Z.
pub fn normalised(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).trim_end_matches('\x1a');
    text.replace("\r\n", "\n").replace('\r', "\n")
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
