//! From any game to a new session.

use super::fields;
use super::load::{Terms, take_format};
use crate::engine::ai::Level;
use crate::engine::game::{GameResult, Tags};
use crate::engine::{Game, Seat, Side};
use crate::play::session::{Series, Session};

/// Of a game that nobody has given another.
pub const USUAL_EVENT: &str = "Overleap game";

impl Session {
    /// The players take `game` over at its cursor. All that is written in it stays.
    pub fn new(game: Game, seats: [Seat; 2]) -> Session {
        let mut game = game.into_play();
        let tags = &mut game.tags;
        remove_earlier_session(tags);
        while let Some(result) = tags.take(GameResult::TAG) {
            fields::keep_earlier_result(tags, &result);
        }
        let today = jiff::Zoned::now().strftime(fields::DATE_FORM).to_string();
        tags.fill("Event", USUAL_EVENT);
        tags.fill("Date", &today);
        for side in Side::BOTH {
            let name =
                tags.player(side).map_or_else(|| name_of(&seats[side.index()]), str::to_owned);
            tags.fill(Tags::name_of(side), name);
        }
        let played_on = (tags.get("Date") != Some(&today)).then_some(today);
        Session { played_on, ..Session::of(game, seats) }
    }

    /// The same start with the sides swapped. With a `level`, the computer plays at that one,
    /// and a new series begins unless the level is the one that suits the person.
    pub fn rematch(&self, level: Option<Level>) -> Session {
        let seats = [Side::Second, Side::First].map(|side| match level {
            Some(level) if !self.seat(side).is_human() => Seat::Computer(level),
            _ => self.seat(side).clone(),
        });
        let session = Session::new(self.game.first_plies(self.given_plies), seats)
            .with_seed(self.seed.map(|seed| seed.wrapping_add(1)))
            .with_clock(self.clock.as_ref().map(|clock| clock.control));
        let earlier_games = if level.is_some() && !self.is_suited {
            Series::default()
        } else {
            self.series().swapped()
        };
        Session {
            guests: [Side::Second, Side::First].map(|side| self.guests[side.index()].clone()),
            needs_permission: self.needs_permission,
            is_suited: self.is_suited,
            player_one: !self.player_one,
            earlier_games,
            ..session
        }
    }
}

/// A game that we saved has tags that tell of its own session, and that no person wrote.
fn remove_earlier_session(tags: &mut Tags) {
    let Ok(format) = take_format(tags) else { return };
    if tags.get(GameResult::TAG).and_then(GameResult::read) == Some(GameResult::Open) {
        fields::TERMINATION.take_spare(tags);
    } else {
        fields::TERMINATION.take(tags).ok();
    }
    if let Ok(terms) = Terms::take(tags, format) {
        for side in Side::BOTH {
            if tags.get(Tags::name_of(side)) == Some(&name_of(&terms.seats[side.index()])) {
                tags.take(Tags::name_of(side));
            }
        }
    }
}

/// A player's name in the file: a person's or a program's own, or else `Human` or `Computer (Club)`.
fn name_of(seat: &Seat) -> String {
    if let Some(name) = seat.own_name() {
        return name.to_string();
    }
    let mut name = seat.to_string();
    name[..1].make_ascii_uppercase();
    match seat.level().map(Level::name) {
        Some(Some(_)) => format!("Computer ({name})"),
        Some(None) => format!("Computer (Level {name})"),
        None => name,
    }
}
