//! Turns a game's written items into legal moves.

use arrayvec::ArrayVec;

use super::record::{Entry, Play, Record, Sequence};
use super::scan::{Item, Kind, Place, RawGame, Written};
use super::{Reading, header};
use crate::legacy::engine::checkers::squares::SQUARES;
use crate::legacy::engine::text::excerpt;
use crate::legacy::engine::{GameKind, Move, Position, Refusal, Square};

const MAX_WARNINGS: usize = 20;
/// How many moves are tried in all to tell one route of an ambiguous capture from another.
const LOOK_AHEAD: usize = 400;

type Path = ArrayVec<Square, { Move::MAX_SQUARES }>;
/// Where, and why.
type Failure = (usize, String);

/// `None` if `raw` is only a title or some other text between games.
pub fn resolve(text: &str, raw: &RawGame) -> Option<Reading> {
    let mut resolver = Resolver { text, place: raw.place, warnings: Vec::new(), is_turned: None };
    let mut record = Record {
        tags: Vec::new(),
        start: Position::start(GameKind::American),
        main: Sequence::default(),
    };
    let header = resolver.header(raw, &mut record);
    let is_playable = header.is_ok();
    let failure =
        header.and_then(|()| resolver.sequence(&raw.items, record.start, &mut record.main)).err();

    let mut kinds =
        raw.items.iter().map(|item| &item.kind).filter(|kind| !matches!(kind, Kind::Comment));
    let opens_as_game = matches!(kinds.next(), Some(Kind::Move(_) | Kind::SetUp | Kind::Fault(_)));
    if raw.tags.is_empty() && record.main.entries.is_empty() && !opens_as_game {
        return None;
    }
    let terminator =
        raw.items.iter().rev().find_map(|item| {
            if let Kind::Result(result) = item.kind { Some(result) } else { None }
        });
    if record.tag("Result").is_none() {
        record.set_tag("Result", terminator.map(str::to_owned));
    }
    let error = failure.map(|failure| resolver.located(failure));
    Some(Reading { record, place: raw.place, is_playable, error, warnings: resolver.warnings })
}

struct Resolver<'a> {
    text: &'a str,
    place: Place,
    warnings: Vec<String>,
    /// Whether algebraic squares put the first mover on ranks 1 to 3. The first such move decides.
    is_turned: Option<bool>,
}

fn written_moves<'a>(items: &'a [Item]) -> impl Iterator<Item = (usize, &'a Written)> {
    let until_set_up =
        items.iter().enumerate().take_while(|(_, item)| !matches!(item.kind, Kind::SetUp));
    until_set_up.filter_map(|(index, item)| {
        if let Kind::Move(written) = &item.kind { Some((index, written)) } else { None }
    })
}

impl Resolver<'_> {
    fn located(&self, (offset, cause): Failure) -> String {
        format!("line {}: {cause}", self.place.advanced(self.text, offset).line)
    }

    fn warn(&mut self, offset: usize, cause: String) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(self.located((offset, cause))),
            MAX_WARNINGS => self.warnings.push("further warnings are left out".to_owned()),
            _ => {}
        }
    }

    fn header(&mut self, raw: &RawGame, record: &mut Record) -> Result<(), Failure> {
        let (mut kind, mut fen) = (Ok(GameKind::American), None);
        for &(ref tag, offset) in &raw.tags {
            if tag.is_broken {
                self.warn(
                    offset,
                    format!("the {} tag lacks a quote or a bracket", excerpt(tag.name)),
                );
            }
            let is_named = |name: &str| tag.name.eq_ignore_ascii_case(name);
            let named_kind = match () {
                () if is_named("GameType") => header::game_type(&tag.value).map(|_| None),
                () if is_named("Variant") => header::variant(&tag.value),
                () => Ok(None),
            };
            match named_kind {
                Ok(Some(named)) => kind = kind.map(|_| named),
                Err(cause) => kind = Err((offset, cause)),
                Ok(None) if is_named("FEN") => {
                    fen = Some((tag.value.as_str(), offset)).filter(|(fen, _)| !fen.is_empty())
                }
                Ok(None) if is_named("GameType") => {}
                Ok(None) => record.tags.push((tag.name.to_owned(), tag.value.clone())),
            }
        }
        let kind = kind?;
        record.start = match fen {
            Some((fen, offset)) => self.position(kind, fen, offset, &raw.items)?,
            None => Position::start(kind),
        };
        Ok(())
    }

    fn position(
        &mut self,
        kind: GameKind,
        fen: &str,
        offset: usize,
        ahead: &[Item],
    ) -> Result<Position, Failure> {
        let first_number = written_moves(ahead).next().map(|(_, written)| written.numbers[0]);
        let (position, is_unsettled) =
            header::start(kind, fen, first_number).map_err(|cause| (offset, cause))?;
        if is_unsettled {
            self.warn(
                offset,
                "nothing says whose turn it is, so it is taken to be Dark's".to_owned(),
            );
        }
        if let Some(oddity) = position.oddity() {
            self.warn(offset, format!("{oddity}; he is kept as written"));
        }
        Ok(position)
    }

    /// Fills `sequence` as far as the items are legal.
    fn sequence(
        &mut self,
        items: &[Item],
        mut position: Position,
        sequence: &mut Sequence,
    ) -> Result<(), Failure> {
        let mut before = position;
        // The later hops of a chain that was written hop by hop end here.
        let mut joined_until = 0;
        let mut is_in_prose = false;
        for (index, item) in items.iter().enumerate() {
            let ahead = &items[index + 1..];
            let play = match &item.kind {
                Kind::Move(_) if index < joined_until => continue,
                Kind::Move(written) => {
                    let (legal, joined) =
                        self.legal_move(&position, item, written, ahead).map_err(|refusal| {
                            (
                                item.offset,
                                format!(
                                    "ply {}, {}: {refusal}",
                                    sequence.entries.len() + 1,
                                    excerpt(item.text)
                                ),
                            )
                        })?;
                    joined_until = index + 1 + joined;
                    Play::Move(legal)
                }
                Kind::SetUp => {
                    let fen = item.text[4..].trim_matches(|letter: char| {
                        letter.is_whitespace() || "/\"“”".contains(letter)
                    });
                    Play::SetUp(self.position(position.kind(), fen, item.offset, ahead)?)
                }
                Kind::Fault(cause) => return Err((item.offset, cause.clone())),
                Kind::Prose => {
                    if !std::mem::replace(&mut is_in_prose, true) {
                        self.warn(
                            item.offset,
                            format!(
                                "\"{}\" is not a move, and is kept as a comment",
                                excerpt(item.text)
                            ),
                        );
                    }
                    sequence.remark(item.text);
                    continue;
                }
                _ => {
                    self.annotate(item, before, sequence);
                    continue;
                }
            };
            (before, position, is_in_prose) = (position, play.after(&position), false);
            sequence.entries.push(Entry::new(play));
        }
        Ok(())
    }

    fn annotate(&mut self, item: &Item, before: Position, sequence: &mut Sequence) {
        match (&item.kind, sequence.entries.last_mut()) {
            (Kind::Glyph(glyph), Some(entry)) => entry.glyphs.push(*glyph),
            (Kind::Variation(items), Some(entry)) => {
                let mut variation = Sequence::default();
                match self.sequence(items, before, &mut variation) {
                    Ok(()) => entry.variations.push(variation),
                    Err((offset, cause)) => {
                        self.warn(
                            offset,
                            format!("a variation is kept as a comment because of its {cause}"),
                        );
                        sequence.remark(item.text);
                    }
                }
            }
            (Kind::Comment | Kind::Variation(_), _) => sequence.remark(item.text),
            _ => {}
        }
    }

    fn path(&self, position: &Position, written: &Written) -> Result<Path, Refusal> {
        let is_turned = written.is_algebraic && self.is_turned == Some(true);
        let square = |&number| {
            position
                .square_numbered(number)
                .map(|square| if is_turned { SQUARES - 1 - square % SQUARES } else { square })
        };
        written.numbers.iter().map(square).collect()
    }

    /// The move, and how many of the items `ahead` it used up.
    fn legal_move(
        &mut self,
        position: &Position,
        item: &Item,
        written: &Written,
        ahead: &[Item],
    ) -> Result<(Move, usize), Refusal> {
        if written.is_algebraic && self.is_turned.is_none() && position.shape().squares() == SQUARES
        {
            let origin = position.square_numbered(written.numbers[0])?;
            let is_own =
                |square| position.piece(square).is_some_and(|piece| piece.side == position.side());
            self.is_turned = Some(!is_own(origin) && is_own(SQUARES - 1 - origin));
        }
        let (path, joined) = self.joined_path(position, written, ahead)?;
        let routes = match attempt(position, &path) {
            Err(Refusal::Ambiguous(routes)) => routes,
            other => return Ok((other?, joined)),
        };
        let reach = |&route: &Move| {
            self.reach(&Play::Move(route).after(position), &ahead[joined..], &mut { LOOK_AHEAD })
        };
        let reaches: Vec<usize> = routes.iter().map(reach).collect();
        let furthest = reaches.iter().max();
        let best: Vec<Move> = routes
            .iter()
            .zip(&reaches)
            .filter(|&(_, reach)| Some(reach) == furthest)
            .map(|(&route, _)| route)
            .collect();
        if let [first, second, ..] = best[..] {
            self.warn(
                item.offset,
                format!(
                    "{} could be {first} or {second}, and the first is taken",
                    excerpt(item.text)
                ),
            );
        }
        Ok((best[0], joined))
    }

    /// Some sites write each hop of a chain as a move of its own.
    fn joined_path(
        &self,
        position: &Position,
        written: &Written,
        ahead: &[Item],
    ) -> Result<(Path, usize), Refusal> {
        let (mut path, mut joined) = (self.path(position, written)?, 0);
        for (index, next) in written_moves(ahead) {
            let Ok(hops) = self.path(position, next) else { break };
            let goes_on = || {
                position.moves().iter().any(|legal| {
                    legal.squares().len() > path.len() && legal.squares().starts_with(&path)
                })
            };
            if hops.len() < 2
                || path.last() != hops.first()
                || !goes_on()
                || path.try_extend_from_slice(&hops[1..]).is_err()
            {
                break;
            }
            joined = index + 1;
        }
        Ok((path, joined))
    }

    /// How many of the moves in `items` can be played from `position`.
    fn reach(&self, position: &Position, items: &[Item], budget: &mut usize) -> usize {
        let Some((index, written)) = written_moves(items).next().filter(|_| *budget > 0) else {
            return 0;
        };
        *budget -= 1;
        let Ok((path, joined)) = self.joined_path(position, written, &items[index + 1..]) else {
            return 0;
        };
        let routes = match attempt(position, &path) {
            Ok(legal) => vec![legal],
            Err(Refusal::Ambiguous(routes)) => routes,
            Err(_) => return 0,
        };
        let onward = |route| {
            1 + self.reach(&Play::Move(route).after(position), &items[index + 1 + joined..], budget)
        };
        routes.into_iter().map(onward).max().unwrap_or(0)
    }
}

fn attempt(position: &Position, path: &[Square]) -> Result<Move, Refusal> {
    if let [square] = *path { position.placement(square) } else { position.resolve(path) }
}
