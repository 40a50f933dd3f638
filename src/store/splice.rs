//! Changing parts of a text file, whatever its encoding and line ends, and no other byte.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE, WINDOWS_1252};

use crate::engine::text::encoding_of;

/// Each letter of `body`, with the bytes that it takes there.
fn letters<'a>(
    body: &'a [u8],
    encoding: &Encoding,
) -> Box<dyn Iterator<Item = (char, usize)> + 'a> {
    if encoding == UTF_8 {
        let latin1 = |byte: &u8| {
            let (text, _) = WINDOWS_1252.decode_without_bom_handling(std::slice::from_ref(byte));
            (text.chars().next().unwrap_or_default(), 1)
        };
        return Box::new(body.utf8_chunks().flat_map(move |chunk| {
            let valid = chunk.valid().chars().map(|letter| (letter, letter.len_utf8()));
            valid.chain(chunk.invalid().iter().map(latin1))
        }));
    }
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let units = body.chunks_exact(2).map(move |pair| unit([pair[0], pair[1]]));
    let decoded = char::decode_utf16(units).map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER));
    Box::new(decoded.map(|letter| (letter, 2 * letter.len_utf16())))
}

/// `text` as the rest of `body` is written, as far as that can hold it.
fn in_style_of(body: &[u8], encoding: &Encoding, text: &str) -> Vec<u8> {
    let mut from_first_end = letters(body, encoding)
        .map(|(letter, _)| letter)
        .skip_while(|letter| !"\r\n".contains(*letter));
    let text = match (from_first_end.next(), from_first_end.next()) {
        (Some('\r'), Some('\n')) => text.replace('\n', "\r\n"),
        (Some('\r'), _) => text.replace('\n', "\r"),
        _ => text.to_owned(),
    };
    if encoding != UTF_8 {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return text.encode_utf16().flat_map(bytes).collect();
    }
    let (latin1, _, has_lost_letters) = WINDOWS_1252.encode(&text);
    let is_latin1 = !body.is_ascii()
        && body.utf8_chunks().all(|chunk| chunk.valid().is_ascii())
        && !has_lost_letters;
    if is_latin1 { latin1.into_owned() } else { text.into_bytes() }
}

/// `changes` are in order. Their ranges are in the text that `decode` makes of `bytes`.
pub fn spliced<'a>(
    bytes: &[u8],
    changes: impl Iterator<Item = (Range<usize>, &'a str)>,
) -> Vec<u8> {
    let (encoding, mark_length) = encoding_of(bytes);
    let body = &bytes[mark_length..];
    let mut rest = letters(body, encoding).peekable();
    let (mut in_text, mut in_bytes) = (0, mark_length);
    let mut advance_to = |wanted: usize| {
        while in_text < wanted
            && let Some((letter, length)) = rest.next()
        {
            let feed = rest.next_if(|&(next, _)| letter == '\r' && next == '\n');
            in_text += letter.len_utf8();
            in_bytes += length + feed.map_or(0, |(_, length)| length);
        }
        in_bytes
    };
    let mut result = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for (range, text) in changes {
        result.extend(&bytes[copied..advance_to(range.start)]);
        result.extend(in_style_of(body, encoding, text));
        copied = advance_to(range.end);
    }
    result.extend(&bytes[copied..]);
    result
}
