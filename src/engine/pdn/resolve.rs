//! Turns a game's written items into a tree of legal moves.

use super::header::{self, FEN, GAME_TYPE, Numbering, VARIANT};
use super::item::{Cause, Item, Kind, Location, Problem, WrittenGame, WrittenMove};
use super::moves::{Found, MoveReader};
use super::read::Reading;
use crate::engine::game::{Comment, Game, GameResult, Glyph, Tags};
use crate::engine::sets::{GameKind, Position};
use crate::engine::text::excerpt;

const MAX_WARNINGS: usize = 20;

/// `kind` is the game of a record that names none. One that `is_saved` by us has its squares numbered
/// as usual, whatever its tags say. The cursor is left at the end of the main line.
pub fn resolve(text: &str, written: &WrittenGame, kind: GameKind, is_saved: bool) -> Reading {
    let declared = written.tag(GAME_TYPE).filter(|_| !is_saved);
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

fn resolve_as(text: &str, written: &WrittenGame, kind: GameKind, numbering: Numbering) -> Reading {
    let (location, moves) = (written.location, MoveReader { is_turned: None, numbering });
    let own_text = &text[location.offset..written.end.offset];
    let has_dots = own_text.contains("..") || !own_text.is_ascii();
    let mut resolver = Resolver { text, location, has_dots, warnings: Vec::new(), moves };
    written.doubts.iter().for_each(|(offset, cause)| resolver.warn(*offset, cause.clone()));
    let start = resolver.start(written, kind);
    let is_playable = start.is_ok();
    let mut game = Game::recorded(*start.as_ref().unwrap_or(&Position::start(GameKind::STANDARD)));
    game.reserve(written.items.len());
    for (tag, _) in &written.tags {
        game.tags.add(tag.name, &tag.value);
    }
    if !resolver.moves.numbering.is_usual() {
        header::renumber(&mut game.tags, numbering);
    }
    let result = written
        .items
        .iter()
        .filter_map(Item::result)
        .max_by_key(|&result| result != GameResult::Open);
    if let Some(result) = result.filter(|_| game.tags.known(GameResult::TAG).is_none()) {
        game.tags.set(GameResult::TAG, result.notation());
    }

    let span = location.offset..text[..written.end.offset].trim_end().len();
    let main = LineState { is_main: true, ..LineState::default() };
    let failure = start.and_then(|_| resolver.line(&written.items, &mut game, main)).err();
    if let Some((offset, _)) = failure {
        // In columns, the moves that follow may stand higher up.
        let unplayed = written.items.iter().map(|item| item.offset).skip_while(|&at| at < offset);
        game.notes_mut()
            .after
            .push(Comment::inline(&text[unplayed.fold(offset, usize::min)..span.end]));
    } else {
        resolver.check_result(written, &game);
    }
    let error = failure.map(|(offset, cause)| resolver.located(offset, cause));
    let is_closed_by_result = result.is_some_and(|result| result != GameResult::Open);
    let warnings = resolver.warnings;
    Reading { game, location, span, is_playable, is_closed_by_result, error, warnings }
}

/// Where in the text, and why.
type ReadError = (usize, Cause);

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
    /// Most games have none, and then no move need be looked at for them.
    has_dots: bool,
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
            let failure = |cause| (offset, cause);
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
        let read = header::position(kind, fen, self.moves.numbering, ahead);
        let (position, doubts) = read.map_err(|cause| (offset, cause))?;
        doubts.into_iter().for_each(|doubt| self.warn(offset, doubt));
        Ok(position)
    }

    /// Adds the items to `game` from its cursor, as far as they are legal.
    fn line(
        &mut self,
        items: &[Item],
        game: &mut Game,
        mut line: LineState,
    ) -> Result<(), ReadError> {
        // The later hops of a chain that was written hop by hop end here.
        let mut joined_until = 0;
        let added = items.iter().zip(1..).try_for_each(|(item, next)| {
            match &item.kind {
                Kind::Move(_) if next <= joined_until => return Ok(()),
                // Most moves are steps, for which one look at the legal moves is enough.
                Kind::Move(written)
                    if !self.has_dots
                        && self
                            .moves
                            .as_step(game.position(), item, written)
                            .is_some_and(|step| game.branch(step).is_ok()) => {}
                Kind::Move(written) => {
                    let found =
                        self.find(item, written, &items[next..], game.position(), line.steps + 1)?;
                    game.branch(found.legal).expect("it was found among the legal moves");
                    joined_until = next + found.joined;
                }
                Kind::SetUp(fen) => {
                    let given = self.position(game.kind(), fen, item.offset, &items[next..])?;
                    let is_null_move = fen.trim_end_matches('.').ends_with("::");
                    let passed = game.position().with_side(given.side());
                    game.set_up(if is_null_move { passed } else { given });
                }
                Kind::Fault(cause) => return Err((item.offset, cause.clone())),
                _ => {
                    self.annotate(item, game, &mut line);
                    return Ok(());
                }
            }
            line.has_stepped(game);
            Ok(())
        });
        if line.steps > 0 {
            game.notes_mut().after.extend(line.waiting_comments);
        }
        added
    }

    /// Where dots just before `item` stand for an unknown move: they come twice running, or `item` is
    /// legal only out of turn.
    fn unknown_move(&self, item: &Item, is_out_of_turn: impl FnOnce() -> bool) -> Option<usize> {
        let is_layout = |letter: char| letter.is_ascii_digit() || " \n.…".contains(letter);
        let before = self.has_dots.then(|| &self.text[self.location.offset..item.offset])?;
        let gap = &before[before.trim_end_matches(is_layout).len()..];
        let at = item.offset - gap.len() + gap.find('…').or(gap.find("..."))?;
        (gap.replace('…', "...").contains("... ...") || is_out_of_turn()).then_some(at)
    }

    fn find(
        &mut self,
        item: &Item,
        written: &WrittenMove,
        ahead: &[Item],
        position: &Position,
        ply: usize,
    ) -> Result<Found, ReadError> {
        let found = self.moves.read(position, written, ahead);
        let is_out_of_turn = || {
            let passed = position.with_side(!position.side());
            found.is_err() && self.moves.clone().read(&passed, written, ahead).is_ok()
        };
        if let Some(offset) = self.unknown_move(item, is_out_of_turn) {
            return Err((offset, Cause::UnknownMove));
        }
        let text = || excerpt(item.text);
        let found = found
            .map_err(|refusal| (item.offset, Cause::IllegalMove { ply, text: text(), refusal }))?;
        if let Some(other) = found.rival {
            self.warn(item.offset, Cause::TwoRoutes { text: text(), taken: found.legal, other });
        }
        Ok(found)
    }

    /// Adds a glyph, a variation or a note. Whatever has no better place is kept as a comment.
    fn annotate(&mut self, item: &Item, game: &mut Game, line: &mut LineState) {
        match &item.kind {
            Kind::Glyph if line.steps > 0 => {
                let glyph = if item.is_star_mark() { Glyph::ONLY_MOVE } else { item.text };
                return game.notes_mut().glyphs.push(Glyph(glyph.to_owned()));
            }
            Kind::LineComment => return line.keep(Comment::own_line(item.text), game),
            Kind::Variation(items) if line.steps > 0 => {
                let waiting_comments = std::mem::take(&mut line.waiting_comments);
                let variation = LineState {
                    waiting_comments: waiting_comments.clone(),
                    ..LineState::default()
                };
                let added = game.add_variation(|game| self.line(items, game, variation));
                line.is_past_variation = added.is_ok();
                let Err((offset, cause)) = added else { return };
                game.notes_mut().after.extend(waiting_comments);
                self.warn(offset, Cause::BadVariation(Box::new(cause)));
            }
            &Kind::Result(result) if line.is_main => {
                line.is_past_result = true;
                if result == GameResult::Open || result == game.result() {
                    return;
                }
                self.warn(item.offset, Cause::TwoResults([game.result(), result]));
                if item.text.is_empty() {
                    return;
                }
            }
            // A title or an afterword is expected, but words among the moves may be a mistyped one.
            Kind::Prose if !line.is_in_prose && line.steps > 0 && !line.is_past_result => {
                line.is_in_prose = true;
                let first_word = item.text.split_whitespace().next().unwrap_or_default();
                self.warn(item.offset, Cause::Prose(excerpt(first_word)));
            }
            _ => {}
        }
        line.keep(Comment::inline(item.text), game);
    }
}
