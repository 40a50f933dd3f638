//! Writes a game as PDN.

use super::header::{self, FEN, GAME_TYPE, VARIANT};
use super::word::comment_end;
use crate::engine::board::Side;
use crate::engine::game::{Comment, Game, GameResult, Node, Step, Tags};
use crate::engine::sets::Position;

const LINE_WIDTH: usize = 79;
const EVENT: &str = "Event";
const ORIGINAL_FEN: &str = "OriginalFEN";

/// What people wrote is in it to the letter, so it is not safe to show as it is.
pub fn write(game: &Game) -> String {
    write_closed_by(game, "*")
}

/// Like `write`, with another `terminator` after the moves. The standard writes only `*`, but older
/// files repeat the result there.
pub fn write_closed_by(game: &Game, terminator: &str) -> String {
    let mut writer = Writer::default();
    for comment in &game.heading {
        writer.comment(comment);
        writer.end_line();
    }
    for tag in header(game).iter() {
        let value = tag.value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', " ");
        writer.whole_line(&format!("[{} \"{value}\"]", with_capital(&tag.name)));
    }
    writer.whole_line("");
    writer.comments(&game.root().notes.after);
    if let Some(&first) = game.root().children.first() {
        write_line(&mut writer, game, game.root(), game.node(first), 0);
    }
    writer.word(terminator);
    writer.end_line();
    writer.comments(&game.afterword);
    writer.end_line();
    writer.text
}

/// The standard has no tag that starts with a small letter.
fn with_capital(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// The tags that every file has, those that give the game and its start, and then the rest.
fn header(game: &Game) -> Tags {
    let mut rest = game.tags.clone();
    let mut tags = Tags::default();
    let player = |side| (Tags::name_of(side), game.tags.player(side).unwrap_or("?"));
    // After a FEN, a second event would start another game.
    while let Some(event) = rest.take(EVENT) {
        tags.add(EVENT, event);
    }
    tags.fill(EVENT, "?");
    for (name, default) in [("Date", "????.??.??"), player(Side::First), player(Side::Second)] {
        tags.add(name, rest.take(name).unwrap_or_else(|| default.to_owned()));
    }
    // Other games give two points for a win. What is no result at all stays as it was written.
    let written = rest.take(GameResult::TAG).filter(|_| game.result() == GameResult::Open);
    tags.add(GameResult::TAG, written.unwrap_or_else(|| game.result().notation().to_owned()));

    let kind = game.kind();
    if let Some(number) = kind.profile().game_type {
        tags.add(
            GAME_TYPE,
            rest.take(GAME_TYPE)
                .filter(|value| !Tags::is_unknown(value))
                .unwrap_or_else(|| number.to_string()),
        );
    } else if rest.get(VARIANT).is_some_and(|value| header::variant(value) == Ok(Some(kind))) {
        tags.add(VARIANT, rest.take(VARIANT).unwrap_or_default());
    } else {
        tags.add(VARIANT, kind.to_string());
    }
    // A FEN that leaves the side to move open may not mean the same once the moves have changed.
    let start = game.start();
    let is_usual_start = kind.profile().widths.is_none() && *start == Position::start(kind);
    let gives_start = |fen: &str| {
        if Tags::is_unknown(fen) {
            is_usual_start
        } else {
            Position::parse(kind, fen).as_ref() == Ok(start)
        }
    };
    match rest.take(FEN) {
        Some(fen) if gives_start(&fen) => tags.add(FEN, fen),
        Some(fen) => {
            tags.add(FEN, start.to_string());
            tags.add(ORIGINAL_FEN, fen);
        }
        None if is_usual_start => {}
        None => tags.add(FEN, start.to_string()),
    }

    for tag in rest.iter() {
        tags.add(&tag.name, &tag.value);
    }
    tags
}

/// Writes `first`, which is one of `parent`'s children, and the line that it leads.
///
/// Moves are paired from the game's first, whoever makes it, and the second of a pair has a number
/// only at the start of a variation. Some readers manage nothing else.
fn write_line(writer: &mut Writer, game: &Game, parent: &Node, first: &Node, moves_before: usize) {
    let mut parent = parent;
    let mut moves_before = moves_before;
    for (index, node) in game.line_from(first).enumerate() {
        let number = moves_before / 2 + 1;
        let step = match node.step {
            Step::SetUp => format!("/FEN \"{}\"/", node.position),
            Step::Move(legal) if moves_before.is_multiple_of(2) => {
                format!("{number}. {}", parent.position.short_form(legal))
            }
            Step::Move(legal) if index == 0 => {
                format!("{number}... {}", parent.position.short_form(legal))
            }
            Step::Move(legal) => parent.position.short_form(legal),
        };
        write_step(writer, step, node);
        if std::ptr::eq(node, game.node(parent.children[0])) {
            for &variation in &parent.children[1..] {
                writer.open_variation();
                write_line(writer, game, parent, game.node(variation), moves_before);
                writer.close_variation();
            }
        }
        moves_before += usize::from(node.played().is_some());
        parent = node;
    }
}

fn write_step(writer: &mut Writer, mut step: String, node: &Node) {
    let mut glyphs = node.notes.glyphs.iter().peekable();
    if let Some(sign) = glyphs.next_if(|glyph| !glyph.is_numbered()) {
        step.push_str(&sign.0);
    }
    writer.comments(&node.notes.before);
    writer.word(&step);
    for glyph in glyphs {
        writer.word(&glyph.0);
    }
    writer.comments(&node.notes.after);
}

/// Text that wraps between words. A comment is one word, so its own lines stay as they are.
#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
    /// A `(` is waiting for the next word.
    is_opening: bool,
}

impl Writer {
    fn end_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
            self.column = 0;
        }
    }

    fn whole_line(&mut self, line: &str) {
        if self.is_opening {
            self.word("");
        }
        self.end_line();
        self.text.push_str(line);
        self.text.push('\n');
    }

    fn word(&mut self, word: &str) {
        let opener = if std::mem::take(&mut self.is_opening) { "(" } else { "" };
        let width = |line: Option<&str>| line.unwrap_or_default().chars().count();
        let first_width = opener.len() + width(word.split('\n').next());
        if self.column + 1 + first_width > LINE_WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(opener);
        self.text.push_str(word);
        self.column = match word.rsplit_once('\n') {
            Some((_, last_line)) => width(Some(last_line)),
            None => self.column + first_width,
        };
    }

    fn open_variation(&mut self) {
        self.is_opening = true;
    }

    fn close_variation(&mut self) {
        self.text.push(')');
        self.column += 1;
    }

    /// Text that braces cannot hold goes on `%` lines, which can hold anything.
    fn comment(&mut self, comment: &Comment) {
        let braced = format!("{{{}}}", comment.text);
        if !comment.is_own_line && comment_end(&braced) == Some(braced.len() - 1) {
            self.word(&braced);
        } else {
            for line in comment.text.split('\n') {
                self.whole_line(&format!("%{line}"));
            }
        }
    }

    fn comments(&mut self, comments: &[Comment]) {
        for comment in comments {
            self.comment(comment);
        }
    }
}
