//! Making sense of a pasted position or game.

use super::browser;
use crate::legacy::engine::text::decode;
use crate::legacy::engine::{GameKind, Position, pdn};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::screen::Flow;

/// Reads a position of `kind`, or else of the game that it fits.
fn read_position(text: &str, kind: GameKind) -> Result<Position, String> {
    let position = match (text.matches(':').count(), kind) {
        (..=1, _) => Position::parse(GameKind::Triangle, text),
        (_, GameKind::Simple) => {
            Position::parse(kind, text).or_else(|_| Position::parse(GameKind::American, text))
        }
        _ => Position::parse(GameKind::American, text),
    };
    position.map_err(|error| format!("Not a position: {error}."))
}

/// Hands a position to `take`, opens games in the viewer, and warns of anything else.
pub fn open(
    text: &str,
    kind: GameKind,
    cx: &mut Context,
    take: impl FnOnce(Position) -> Flow,
) -> Flow {
    let text = decode(text.as_bytes());
    let bare = text.trim().trim_matches('"');
    let problem = if bare.chars().nth(1) == Some(':') {
        match read_position(bare, kind) {
            Ok(position) => return take(position),
            Err(problem) => problem,
        }
    } else if pdn::read(&text).next().is_some() {
        return browser::open("Pasted text".to_owned(), text, cx);
    } else {
        "That is neither a position nor a game.".to_owned()
    };
    cx.warn(problem);
    Flow::Stay
}
