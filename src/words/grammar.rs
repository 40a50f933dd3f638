//! Lists, numbers and capitals.

/// "14", "14 or 15", "9, 14 or 15".
pub fn alternatives<T: ToString>(items: &[T]) -> String {
    joined(items, "or")
}

/// "9, 14 and 15".
pub fn listed<T: ToString>(items: &[T]) -> String {
    joined(items, "and")
}

fn joined<T: ToString>(items: &[T], conjunction: &str) -> String {
    let words: Vec<String> = items.iter().map(T::to_string).collect();
    match &words[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// "two", "12".
pub fn number(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

#[derive(Clone, Copy)]
pub struct Noun {
    pub one: &'static str,
    pub many: &'static str,
}

pub const MOVE: Noun = Noun { one: "move", many: "moves" };
pub const WIN: Noun = Noun { one: "win", many: "wins" };
pub const PIECE: Noun = Noun { one: "piece", many: "pieces" };
pub const STEP: Noun = Noun { one: "step", many: "steps" };
pub const LESSON: Noun = Noun { one: "lesson", many: "lessons" };
pub const PLY: Noun = Noun { one: "ply", many: "plies" };
pub const GAME: Noun = Noun { one: "game", many: "games" };
pub const CALL: Noun = Noun { one: "call", many: "calls" };
pub const FILE: Noun = Noun { one: "file", many: "files" };

impl Noun {
    pub fn form(self, count: usize) -> &'static str {
        if count == 1 { self.one } else { self.many }
    }

    /// "1 move", "12 moves".
    pub fn counted(self, count: usize) -> String {
        format!("{count} {}", self.form(count))
    }

    /// "one man", "two men".
    pub fn spelled(self, count: usize) -> String {
        format!("{} {}", number(count), self.form(count))
    }
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A clause, with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    format!("{}.", capitalised(clause))
}
