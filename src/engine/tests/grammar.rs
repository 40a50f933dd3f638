//! A check of text against PDN 3.0's grammar for writing. It shares no code with the reader.

fn is_square(text: &str) -> bool {
    text.parse().is_ok_and(|number: u8| (1..100).contains(&number) && number.to_string() == text)
}

fn is_move(word: &str) -> bool {
    let squares = word.trim_end_matches(['!', '?']);
    match squares.split_once('-') {
        Some((from, to)) => is_square(from) && is_square(to),
        None => squares.contains('x') && squares.split('x').all(is_square),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_tag(line: &str) -> bool {
    let inside = line.strip_prefix('[').and_then(|rest| rest.strip_suffix("\"]"));
    let Some((name, value)) = inside.and_then(|inside| inside.split_once(" \"")) else {
        return false;
    };
    let fits_value = match name {
        "Result" => ["1-0", "0-1", "1/2-1/2", "*"].contains(&value),
        "TimeControl" => value.split('+').all(is_digits),
        _ => !value.replace("\\\\", "").replace("\\\"", "").contains('"'),
    };
    fits_value
        && name.starts_with(|letter: char| letter.is_ascii_uppercase())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// The first part of one game's text that the grammar does not allow.
pub fn first_breach(text: &str) -> Option<String> {
    let (header, mut rest) = text.split_once("\n\n").unwrap_or((text, ""));
    if let Some(line) = header.lines().find(|line| !is_tag(line)) {
        return Some(line.to_owned());
    }
    let (mut depth, mut needs_move, mut is_empty) = (0, false, false);
    loop {
        rest = rest.trim_start();
        let length = match rest.chars().next() {
            Some('{') => rest.find('}').map_or(0, |end| end + 1),
            Some('%') => rest.find('\n').unwrap_or(0),
            Some('/') => rest[1..].find('/').map_or(0, |end| end + 2),
            Some('(' | ')') => 1,
            _ => rest.find([' ', '\n', ')']).unwrap_or(rest.len()),
        };
        let (word, after) = rest.split_at(length);
        let is_number = word.strip_suffix("...").or(word.strip_suffix('.')).is_some_and(is_digits);
        let is_allowed = match word {
            _ if needs_move => is_move(word),
            "*" if depth == 0 && after.trim().is_empty() => return None,
            "(" => true,
            ")" => depth > 0 && !is_empty,
            _ => {
                is_number
                    || is_move(word)
                    || word.starts_with(['{', '%', '/'])
                    || word.strip_prefix('$').is_some_and(is_digits)
            }
        };
        if !is_allowed {
            return Some(rest.chars().take(30).collect());
        }
        depth += i32::from(word == "(") - i32::from(word == ")");
        (needs_move, is_empty, rest) = (is_number, word == "(", after);
    }
}

#[test]
fn the_check_knows_what_the_grammar_forbids() {
    let game = "[Event \"a \\\"b\\\"\"]\n\n1. 11-15! $7 {c} (1. 9-13 22x15x6) 22-18 *\n";
    assert_eq!(first_breach(game), None);
    for (good, bad) in [
        ("Event", "event"),
        ("Event \"a \\\"b\\\"\"", "TimeControl \"30+0.5\""),
        ("Event \"a \\\"b\\\"\"", "Result \"2-0\""),
        ("15!", "15 !"),
        ("15!", "15*"),
        ("9-13", "09-13"),
        ("(1. 9-13 22x15x6)", "()"),
        ("22-18 *", "22-18 1-0"),
        ("1. 11", "1. {d} 11"),
    ] {
        assert!(first_breach(&game.replace(good, bad)).is_some(), "{bad}");
    }
}
