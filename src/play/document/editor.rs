//! The edits that a person can make to a game under study, and undoing them.

use std::collections::VecDeque;

use crate::engine::game::{Comment, GameResult, Patch, Tags};
use crate::engine::{Game, Move, Refusal, pdn};

const MOST_UNDOS: usize = 1000;
/// Any of the tags in which a saved game keeps its session may start with this.
const RESERVED_PREFIX: &str = "overleap";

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
    /// The tag of this name cannot be set by hand.
    FixedTag(String),
    BadTagName,
    BadResult,
    BadTimeControl,
}

/// What people have put into a game: its PDN without a review's notes, which can be made again.
#[derive(PartialEq)]
pub(super) struct UserContent(String);

impl UserContent {
    pub fn of(game: &Game) -> UserContent {
        let mut bare = game.clone();
        bare.go_to_main(0);
        bare.remove_signed_notes();
        UserContent(pdn::write(&bare))
    }
}

#[derive(Default)]
pub(super) struct EditHistory {
    pub undo: VecDeque<Patch>,
    pub redo: Vec<Patch>,
    /// As the game was opened or last saved. `None` until the first edit.
    saved: Option<UserContent>,
    pub has_new_work: bool,
    pub revision: u64,
}

impl EditHistory {
    pub fn mark_saved(&mut self, saved: UserContent, game: &Game) {
        self.has_new_work = UserContent::of(game) != saved;
        self.saved = Some(saved);
    }
}

/// A `Document`'s game, open for editing. Each method that changes it is one step of undo.
pub struct GameEditor<'a> {
    pub(super) game: &'a mut Game,
    pub(super) history: &'a mut EditHistory,
    /// In one's own game, the plies of the main line that were really played.
    pub(super) played: Option<usize>,
    /// A move at the end of the main line continues that, and does not start a variation.
    pub(super) is_open_ended: bool,
}

impl GameEditor<'_> {
    pub fn undo(&mut self) -> Result<(), EditError> {
        let patch = self.history.undo.pop_back().ok_or(EditError::NothingToUndo)?;
        self.history.redo.push(self.game.apply(patch));
        self.note_change();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        let patch = self.history.redo.pop().ok_or(EditError::NothingToRedo)?;
        self.history.undo.push_back(self.game.apply(patch));
        self.note_change();
        Ok(())
    }

    /// Makes `edit` and undoes it, so that a redo brings it back. False if it changed nothing.
    pub fn set_aside(&mut self, edit: impl FnOnce(&mut Self)) -> bool {
        let revision = self.history.revision;
        edit(self);
        self.history.revision != revision && self.undo().is_ok()
    }

    /// A move that is in the tree already is only stepped on to.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), EditError> {
        let is_open_ended = self.is_open_ended;
        let add = |game: &mut Game, legal: Move| {
            let is_at_end = game.next().is_none();
            if is_open_ended && is_at_end { game.play(legal) } else { game.explore(legal) }
        };
        self.change(|game| moves.iter().try_for_each(|&legal| add(game, legal)))
            .map_err(EditError::Illegal)
    }

    pub fn promote(&mut self) -> Result<(), EditError> {
        let start = self.game.variation_start().ok_or(EditError::NotInVariation)?;
        if start == self.game.main_ply() && self.was_played(start) {
            return Err(EditError::WasPlayed);
        }
        self.change(Game::promote_variation);
        Ok(())
    }

    pub fn delete(&mut self) -> Result<(), EditError> {
        if self.game.ply() == 0 {
            return Err(EditError::NoMove);
        } else if self.game.variation_start().is_none() && self.was_played(self.game.ply()) {
            return Err(EditError::WasPlayed);
        }
        self.change(Game::delete_from_here);
        Ok(())
    }

    /// Replaces the last comment that a person wrote at the cursor.
    pub fn comment(&mut self, text: &str) {
        if text != self.game.current().notes.own_text() {
            self.change(|game| game.notes_mut().set_own_text(text));
        }
    }

    pub fn cycle_sign(&mut self) -> Result<(), EditError> {
        self.game.last_turn().ok_or(EditError::NoMove)?;
        self.change(|game| game.notes_mut().cycle_sign());
        Ok(())
    }

    /// An empty value removes the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        check_tag(self.game, self.played.is_some(), name)?;
        let on_one_line = value.replace('\n', " ");
        let mut value = on_one_line.trim();
        if name.eq_ignore_ascii_case(GameResult::TAG) && !Tags::is_unknown(value) {
            value = GameResult::read(value).ok_or(EditError::BadResult)?.notation();
        }
        let fits_clock =
            value.chars().all(|letter| letter.is_ascii_digit() || "+/:*-?".contains(letter));
        if name.eq_ignore_ascii_case("TimeControl") && !fits_clock {
            return Err(EditError::BadTimeControl);
        }
        self.change(|game| {
            if value.is_empty() {
                game.tags.take(name);
            } else {
                game.tags.set(name, value);
            }
        });
        Ok(())
    }

    /// Adds a comment at the cursor, after those that are there.
    pub fn add_comment(&mut self, text: &str) {
        self.change(|game| game.notes_mut().after.push(Comment::inline(text)));
    }

    /// Lets `write` add a review's notes, with the cursor after the last move that was played.
    pub fn write_review(&mut self, write: impl FnOnce(&mut Game)) {
        let played = self.played;
        self.change(|game| {
            let (cursor, ply) = (game.cursor(), game.ply());
            game.go_to_main(played.unwrap_or(usize::MAX));
            write(game);
            if !game.go_to_node(cursor) {
                game.go_to_main(ply);
            }
        });
    }

    fn was_played(&self, ply: usize) -> bool {
        self.played.is_some_and(|played| ply <= played)
    }

    /// The copy of the game lasts only until the patch has been taken from it.
    fn change<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.history.saved.get_or_insert_with(|| UserContent::of(self.game));
        let before = self.game.clone();
        let outcome = change(self.game);
        if let Some(patch) = self.game.patch_to(before) {
            if self.history.undo.len() == MOST_UNDOS {
                self.history.undo.pop_front();
            }
            self.history.undo.push_back(patch);
            self.history.redo.clear();
            self.note_change();
        }
        outcome
    }

    fn note_change(&mut self) {
        self.history.revision += 1;
        self.history.has_new_work = self.history.saved != Some(UserContent::of(self.game));
    }
}

/// The tags that say which game it is are fixed, and so is the result of one's own game.
pub(super) fn check_tag(game: &Game, is_own: bool, name: &str) -> Result<(), EditError> {
    let is_result = name.eq_ignore_ascii_case(GameResult::TAG);
    let is_reserved = name.to_ascii_lowercase().starts_with(RESERVED_PREFIX);
    let is_standard_name = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if pdn::is_structural(name) || is_reserved || (is_result && is_own) {
        Err(EditError::FixedTag(name.to_owned()))
    } else if game.tags.get(name).is_none() && !is_standard_name {
        Err(EditError::BadTagName)
    } else {
        Ok(())
    }
}
