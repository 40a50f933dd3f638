//! Turns a game's written items into a tree of legal moves.

use super::header::{self, FEN, GAME_TYPE, VARIANT};
use super::item::{Item, Kind, Location, WrittenGame, WrittenMove, written_moves};
use super::moves::MoveReader;
use super::problem::{Cause, Problem};
use crate::engine::game::{Comment, Game, GameResult, Glyph};
use crate::engine::sets::{GameKind, Position};
use crate::engine::text::excerpt;

const MAX_WARNINGS: usize = 20;

pub struct Resolved {
    /// With the cursor at the end of the main line.
    pub game: Game,
    pub is_playable: bool,
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

pub fn resolve(text: &str, written: &WrittenGame) -> Resolved {
    let mut resolver = Resolver {
        text,
        location: written.location,
        warnings: Vec::new(),
        moves: MoveReader::default(),
    };
    let start = resolver.start(written);
    let is_playable = start.is_ok();
    let mut game = Game::recorded(*start.as_ref().unwrap_or(&Position::start(GameKind::STANDARD)));
    for (tag, _) in &written.tags {
        game.tags.add(tag.name, &tag.value);
    }
    if let Some(result) = terminator(&written.items) {
        game.tags.fill(GameResult::TAG, result.notation());
    }

    let failure =
        start.and_then(|_| resolver.line(&written.items, &mut game, LineState::main())).err();
    if let Some(failure) = &failure {
        let unread = text[failure.offset..written.end].trim_end();
        game.notes_mut().after.push(Comment::inline(unread));
    }
    let error = failure.map(|failure| resolver.located(failure.offset, failure.cause));
    Resolved { game, is_playable, error, warnings: resolver.warnings }
}

fn terminator(items: &[Item]) -> Option<GameResult> {
    items.iter().rev().find_map(|item| match item.kind {
        Kind::Result(result) => Some(result),
        _ => None,
    })
}

struct Misreading {
    offset: usize,
    cause: Cause,
}

/// How far the reading of the main line or of a variation has got.
#[derive(Default)]
struct LineState {
    is_main: bool,
    steps: usize,
    /// Comments at the start of a variation, or just after one, which wait for the next step.
    waiting_comments: Vec<Comment>,
    is_past_variation: bool,
    /// Prose since the last step has had its warning.
    is_in_prose: bool,
    is_past_result: bool,
}

impl LineState {
    fn main() -> LineState {
        LineState { is_main: true, ..LineState::default() }
    }

    fn keep(&mut self, comment: Comment, game: &mut Game) {
        if self.is_past_result {
            game.afterword.push(comment);
        } else if self.is_past_variation || (self.steps == 0 && !self.is_main) {
            self.waiting_comments.push(comment);
        } else {
            game.notes_mut().after.push(comment);
        }
    }

    fn has_stepped(&mut self, game: &mut Game) {
        game.notes_mut().before = std::mem::take(&mut self.waiting_comments);
        self.steps += 1;
        self.is_in_prose = false;
        self.is_past_variation = false;
    }
}

struct Resolver<'a> {
    text: &'a str,
    location: Location,
    warnings: Vec<Problem>,
    moves: MoveReader,
}

impl Resolver<'_> {
    fn located(&self, offset: usize, cause: Cause) -> Problem {
        Problem { line: self.location.advanced(self.text, offset).line, cause }
    }

    fn warn(&mut self, offset: usize, cause: Cause) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(self.located(offset, cause)),
            MAX_WARNINGS => self.warnings.push(self.located(offset, Cause::TooManyWarnings)),
            _ => {}
        }
    }

    fn start(&mut self, written: &WrittenGame) -> Result<Position, Misreading> {
        let mut kind = GameKind::STANDARD;
        let mut fen = None;
        for &(ref tag, offset) in &written.tags {
            let failure = |cause| Misreading { offset, cause };
            if tag.is_broken {
                self.warn(offset, Cause::BrokenTag(excerpt(tag.name)));
            }
            if tag.is_named(GAME_TYPE) {
                header::game_type(&tag.value).map_err(failure)?;
            } else if tag.is_named(VARIANT) {
                kind = header::variant(&tag.value).map_err(failure)?.unwrap_or(kind);
            } else if tag.is_named(FEN) && !tag.value.trim().is_empty() {
                fen = Some((&tag.value, offset));
            }
        }
        match fen {
            Some((fen, offset)) => self.position(kind, fen, offset, &written.items),
            None => Ok(Position::start(kind)),
        }
    }

    fn position(
        &mut self,
        kind: GameKind,
        fen: &str,
        offset: usize,
        ahead: &[Item],
    ) -> Result<Position, Misreading> {
        let first_number = written_moves(ahead).next().map(|(_, written)| written.numbers[0]);
        let (position, doubts) = header::position(kind, fen, first_number)
            .map_err(|cause| Misreading { offset, cause })?;
        for doubt in doubts {
            self.warn(offset, doubt);
        }
        Ok(position)
    }

    /// Adds the items to `game` from its cursor, as far as they are legal.
    fn line(
        &mut self,
        items: &[Item],
        game: &mut Game,
        mut line: LineState,
    ) -> Result<(), Misreading> {
        let added = self.add_items(items, game, &mut line);
        if line.steps > 0 {
            game.notes_mut().after.extend(line.waiting_comments);
        }
        added
    }

    fn add_items(
        &mut self,
        items: &[Item],
        game: &mut Game,
        line: &mut LineState,
    ) -> Result<(), Misreading> {
        // The later hops of a chain that was written hop by hop end here.
        let mut joined_until = 0;
        for (index, item) in items.iter().enumerate() {
            let ahead = &items[index + 1..];
            match &item.kind {
                Kind::Move(_) if index < joined_until => {}
                Kind::Move(written) => {
                    joined_until = index + 1 + self.play(item, written, ahead, game, line)?;
                    line.has_stepped(game);
                }
                Kind::SetUp(fen) => {
                    game.set_up(self.position(game.kind(), fen, item.offset, ahead)?);
                    line.has_stepped(game);
                }
                Kind::Fault(cause) => {
                    return Err(Misreading { offset: item.offset, cause: cause.clone() });
                }
                _ => self.annotate(item, game, line),
            }
        }
        Ok(())
    }

    /// Returns how many of the items `ahead` were part of the move.
    fn play(
        &mut self,
        item: &Item,
        written: &WrittenMove,
        ahead: &[Item],
        game: &mut Game,
        line: &LineState,
    ) -> Result<usize, Misreading> {
        let illegal = |refusal| Misreading {
            offset: item.offset,
            cause: Cause::IllegalMove { ply: line.steps + 1, text: excerpt(item.text), refusal },
        };
        let found = self.moves.read(game.position(), written, ahead).map_err(illegal)?;
        game.branch(found.legal).map_err(illegal)?;
        if let Some(other) = found.rival {
            let text = excerpt(item.text);
            self.warn(item.offset, Cause::TwoRoutes { text, taken: found.legal, other });
        }
        Ok(found.joined)
    }

    /// Whatever has no better place is kept as a comment.
    fn annotate(&mut self, item: &Item, game: &mut Game, line: &mut LineState) {
        match &item.kind {
            Kind::Glyph if line.steps > 0 => {
                game.notes_mut().glyphs.push(Glyph(item.text.to_owned()));
                return;
            }
            Kind::LineComment => {
                line.keep(Comment::own_line(item.text), game);
                return;
            }
            Kind::Variation(items) if line.steps > 0 => {
                let waiting_comments = std::mem::take(&mut line.waiting_comments);
                let variation = LineState {
                    waiting_comments: waiting_comments.clone(),
                    ..LineState::default()
                };
                match game.add_variation(|game| self.line(items, game, variation)) {
                    Ok(()) => {
                        line.is_past_variation = true;
                        return;
                    }
                    Err(Misreading { offset, cause }) => {
                        game.notes_mut().after.extend(waiting_comments);
                        line.is_past_variation = false;
                        self.warn(offset, Cause::BadVariation(Box::new(cause)));
                    }
                }
            }
            &Kind::Result(result) if line.is_main => {
                line.is_past_result = true;
                if result == GameResult::Open || result == game.result() {
                    return;
                }
            }
            Kind::Prose if !line.is_in_prose => {
                line.is_in_prose = true;
                let first_word = item.text.split_whitespace().next().unwrap_or_default();
                self.warn(item.offset, Cause::Prose(excerpt(first_word)));
            }
            _ => {}
        }
        line.keep(Comment::inline(item.text), game);
    }
}
