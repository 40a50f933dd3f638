//! A game under study. Every change goes through here, and can be undone.

use crate::engine::game::{GameResult, Tags};
use crate::engine::{Game, Move, Refusal, pdn};

const MOST_UNDOS: usize = 1000;
/// The tags in which a saved game keeps its terms may all start so.
const RESERVED_PREFIX: &str = "overleap";

/// Why a change is not made.
#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    Illegal(Refusal),
    /// It would change what was played in one's own game.
    WasPlayed,
    NotInVariation,
    /// The cursor is at the start.
    NoMove,
    NothingToUndo,
    NothingToRedo,
    /// With its name.
    FixedTag(String),
    BadTagName,
    BadResult,
    BadTimeControl,
}

pub struct GameEditor {
    game: Game,
    earlier: Vec<Game>,
    undone: Vec<Game>,
    /// In one's own game, the plies of the main line that were really played.
    played: Option<usize>,
    /// A move at the end of the main line continues that, rather than starting a variation.
    is_open_ended: bool,
    /// Without a review's notes, which can be made again.
    saved_work: String,
    has_new_work: bool,
    /// It goes up with every change.
    revision: u64,
}

fn work_in(game: &Game) -> String {
    let mut bare = game.clone();
    bare.go_to_main(0);
    bare.remove_signed_notes();
    pdn::write(&bare)
}

/// As the standard has them.
fn is_tag_name(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

impl GameEditor {
    pub fn new(game: Game, played: Option<usize>) -> GameEditor {
        let is_unfinished = game.result() == GameResult::Open || game.root().children.is_empty();
        GameEditor {
            saved_work: work_in(&game),
            is_open_ended: played.is_none() && is_unfinished,
            game,
            earlier: Vec::new(),
            undone: Vec::new(),
            played,
            has_new_work: false,
            revision: 0,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The game with its cursor after the last move that counts.
    pub fn to_review(&self) -> Game {
        let mut game = self.game.clone();
        game.go_to_main(self.played.unwrap_or(usize::MAX));
        game
    }

    /// Whether a person has changed anything since it was opened or saved.
    pub fn has_new_work(&self) -> bool {
        self.has_new_work
    }

    pub fn mark_saved(&mut self, saved: &Game) {
        self.saved_work = work_in(saved);
        self.has_new_work = work_in(&self.game) != self.saved_work;
    }

    /// `walk` may only move the cursor.
    pub fn walk<T>(&mut self, walk: impl FnOnce(&mut Game) -> T) -> T {
        walk(&mut self.game)
    }

    /// One step of undo, unless it comes to nothing.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let before = self.game.clone();
        let outcome = change(&mut self.game);
        if before.tags != self.game.tags || pdn::write(&before) != pdn::write(&self.game) {
            if self.earlier.len() == MOST_UNDOS {
                self.earlier.remove(0);
            }
            self.earlier.push(before);
            self.undone.clear();
            self.note_change();
        }
        outcome
    }

    fn note_change(&mut self) {
        self.revision += 1;
        self.has_new_work = work_in(&self.game) != self.saved_work;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        let earlier = self.earlier.pop().ok_or(EditError::NothingToUndo)?;
        self.undone.push(std::mem::replace(&mut self.game, earlier));
        self.note_change();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        let later = self.undone.pop().ok_or(EditError::NothingToRedo)?;
        self.earlier.push(std::mem::replace(&mut self.game, later));
        self.note_change();
        Ok(())
    }

    /// A move that is there already is only stepped on to.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), EditError> {
        let is_open_ended = self.is_open_ended;
        let add = |game: &mut Game, legal: Move| {
            let is_at_end = game.next().is_none();
            if is_open_ended && is_at_end { game.play(legal) } else { game.explore(legal) }
        };
        self.edit(|game| moves.iter().try_for_each(|&legal| add(game, legal)))
            .map_err(EditError::Illegal)
    }

    fn was_played(&self, ply: usize) -> bool {
        self.played.is_some_and(|played| ply <= played)
    }

    pub fn promote(&mut self) -> Result<(), EditError> {
        let start = self.game.variation_start().ok_or(EditError::NotInVariation)?;
        if start == self.game.main_ply() && self.was_played(start) {
            return Err(EditError::WasPlayed);
        }
        self.edit(Game::promote_variation);
        Ok(())
    }

    pub fn delete(&mut self) -> Result<(), EditError> {
        if self.game.ply() == 0 {
            return Err(EditError::NoMove);
        } else if self.game.variation_start().is_none() && self.was_played(self.game.ply()) {
            return Err(EditError::WasPlayed);
        }
        self.edit(Game::delete_from_here);
        Ok(())
    }

    /// The same words leave the comments just as they were written.
    pub fn comment(&mut self, text: &str) {
        if !text.split_whitespace().eq(self.game.current().notes.own_text().split_whitespace()) {
            self.edit(|game| game.notes_mut().set_own_text(text));
        }
    }

    pub fn cycle_sign(&mut self) -> Result<(), EditError> {
        self.game.last_turn().ok_or(EditError::NoMove)?;
        self.edit(|game| game.notes_mut().cycle_sign());
        Ok(())
    }

    /// Whether a tag of this name may be changed or added.
    pub fn check_tag(&self, name: &str) -> Result<(), EditError> {
        let is_result = name.eq_ignore_ascii_case(GameResult::TAG);
        let is_reserved = name.to_ascii_lowercase().starts_with(RESERVED_PREFIX);
        if pdn::is_structural(name) || is_reserved || (is_result && self.played.is_some()) {
            Err(EditError::FixedTag(name.to_owned()))
        } else if self.game.tags.get(name).is_none() && !is_tag_name(name) {
            Err(EditError::BadTagName)
        } else {
            Ok(())
        }
    }

    /// An empty value removes it.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        self.check_tag(name)?;
        let mut value = value.trim();
        if name.eq_ignore_ascii_case(GameResult::TAG) && !Tags::is_unknown(value) {
            value = GameResult::read(value).ok_or(EditError::BadResult)?.notation();
        }
        let fits_clock =
            value.chars().all(|letter| letter.is_ascii_digit() || "+/:*-?".contains(letter));
        if name.eq_ignore_ascii_case("TimeControl") && !fits_clock {
            return Err(EditError::BadTimeControl);
        }
        self.edit(|game| {
            if value.is_empty() {
                game.tags.take(name);
            } else {
                game.tags.set(name, value);
            }
        });
        Ok(())
    }

    /// Lets `write` put a review's notes in, with the cursor where `to_review` has it.
    pub fn write_review(&mut self, write: impl FnOnce(&mut Game)) {
        let played = self.played;
        self.edit(|game| {
            let (cursor, ply) = (game.cursor(), game.ply());
            game.go_to_main(played.unwrap_or(usize::MAX));
            write(game);
            if !game.go_to_node(cursor) {
                game.go_to_main(ply);
            }
        });
    }
}
