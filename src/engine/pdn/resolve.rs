//! Turns a game's written items into a tree of legal moves.

use super::header::{self, FEN, GAME_TYPE, Numbering, VARIANT};
use super::item::{Cause, Item, Kind, Location, Problem, WrittenGame, WrittenMove, written_moves};
use super::moves::MoveReader;
use crate::engine::game::{Comment, Game, GameResult, Glyph, Tags};
use crate::engine::sets::{GameKind, Position};
use crate::engine::text::excerpt;

const MAX_WARNINGS: usize = 20;

pub struct Resolved {
    /// The game, with the cursor at the end of its main line.
    pub game: Game,
    pub is_playable: bool,
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

/// What to assume about a record.
#[derive(Clone, Copy)]
pub struct ReadDefaults {
    /// The game of a record that names none.
    pub kind: GameKind,
    /// Whether we wrote the record, so that its squares are numbered as usual whatever its tags
    /// say.
    pub is_ours: bool,
}

pub fn resolve(text: &str, written: &WrittenGame, defaults: ReadDefaults) -> Resolved {
    let ReadDefaults { kind, is_ours } = defaults;
    let declared = written.tags.iter().find(|(tag, _)| tag.is_named(GAME_TYPE) && !is_ours);
    let as_numbered = |numbering| resolve_as(text, written, kind, numbering);
    let Some((tag, offset)) = declared else { return as_numbered(Numbering::default()) };
    let line = written.location.advanced(text, *offset).line;
    let unfit = Problem { line, cause: Cause::UnfitAttributes(excerpt(&tag.value)) };
    let (numbering, mut doubt) = match Numbering::read(&tag.value) {
        Ok(None) => (Numbering::default(), Some(unfit.clone())),
        other => (other.ok().flatten().unwrap_or_default(), None),
    };
    let mut resolved = as_numbered(numbering);
    // Some programs write attributes that do not match their numbering, so try the usual one too.
    if !numbering.is_usual() && resolved.error.is_some() {
        let usual = as_numbered(Numbering::default());
        if usual.game.ply() > resolved.game.ply() {
            (resolved, doubt) = (usual, Some(unfit));
        }
    }
    if doubt.is_some() {
        header::renumber(&mut resolved.game.tags, Numbering::default());
    }
    resolved.warnings.splice(0..0, doubt.filter(|_| resolved.is_playable));
    resolved
}

fn resolve_as(text: &str, written: &WrittenGame, kind: GameKind, numbering: Numbering) -> Resolved {
    let mut resolver = Resolver {
        text,
        location: written.location,
        warnings: Vec::new(),
        moves: MoveReader::new(numbering),
    };
    if written.may_be_part {
        resolver.warn(written.location.offset, Cause::LinesAsGames);
    }
    let start = resolver.start(written, kind);
    let is_playable = start.is_ok();
    let mut game = Game::recorded(*start.as_ref().unwrap_or(&Position::start(GameKind::STANDARD)));
    for (tag, _) in &written.tags {
        game.tags.add(tag.name, &tag.value);
    }
    if !resolver.moves.numbering.is_usual() {
        header::renumber(&mut game.tags, numbering);
    }
    if let Some(result) = terminator(&written.items)
        && game.tags.known(GameResult::TAG).is_none()
    {
        game.tags.set(GameResult::TAG, result.notation());
    }

    let failure =
        start.and_then(|_| resolver.line(&written.items, &mut game, LineState::main())).err();
    match &failure {
        Some(failure) => {
            let unread = text[failure.offset..written.end].trim_end();
            game.notes_mut().after.push(Comment::inline(unread));
        }
        None => resolver.check_result(written, &game),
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

struct ReadError {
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

    fn start(&mut self, written: &WrittenGame, usual: GameKind) -> Result<Position, ReadError> {
        let mut named = None;
        let mut fen = None;
        for &(ref tag, offset) in &written.tags {
            let failure = |cause| ReadError { offset, cause };
            if tag.is_broken {
                self.warn(offset, Cause::BrokenTag(excerpt(tag.name)));
            }
            if Tags::is_unknown(&tag.value) {
                continue;
            } else if tag.is_named(GAME_TYPE) {
                named = named.or(Some(header::game_type(&tag.value).map_err(failure)?));
                Numbering::read(&tag.value).map_err(failure)?;
            } else if tag.is_named(VARIANT) {
                named = header::variant(&tag.value).map_err(failure)?.or(named);
            } else if tag.is_named(FEN) {
                fen = Some((&tag.value, offset));
            }
        }
        let by_position = || fen.map(|(fen, _)| header::kind_of_position(fen, usual));
        let kind = named.or_else(by_position).unwrap_or(usual);
        if kind.profile().game_type.is_none() {
            self.moves.numbering = Numbering::default();
        }
        match fen {
            Some((fen, offset)) => self.position(kind, fen, offset, &written.items),
            None => Ok(Position::start(kind)),
        }
    }

    /// Warns of a result that the last position contradicts. The cursor is at the main line's end.
    fn check_result(&mut self, record: &WrittenGame, game: &Game) {
        let written = game.result();
        let Some(last) = record.items.iter().rfind(|item| item.is_step()) else { return };
        if let Some(winner) = game.position().outcome().and_then(|outcome| outcome.winner)
            && ![GameResult::Open, GameResult::Won(winner)].contains(&written)
        {
            self.warn(last.offset, Cause::WrongResult { written, winner, kind: game.kind() });
        }
    }

    fn position(
        &mut self,
        kind: GameKind,
        fen: &str,
        offset: usize,
        ahead: &[Item],
    ) -> Result<Position, ReadError> {
        let first_number = written_moves(ahead).next().map(|(_, written)| written.numbers[0]);
        let (position, doubts) = header::position(kind, fen, self.moves.numbering, first_number)
            .map_err(|cause| ReadError { offset, cause })?;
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
    ) -> Result<(), ReadError> {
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
    ) -> Result<(), ReadError> {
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
                    return Err(ReadError { offset: item.offset, cause: cause.clone() });
                }
                _ => self.annotate(item, game, line),
            }
        }
        Ok(())
    }

    /// Plays `written`, and returns how many of the items `ahead` were part of the move.
    fn play(
        &mut self,
        item: &Item,
        written: &WrittenMove,
        ahead: &[Item],
        game: &mut Game,
        line: &LineState,
    ) -> Result<usize, ReadError> {
        let illegal = |refusal| ReadError {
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

    /// Adds a glyph, a variation or a note. Whatever has no better place is kept as a comment.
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
                    Err(ReadError { offset, cause }) => {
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
                self.warn(item.offset, Cause::TwoResults([game.result(), result]));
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
