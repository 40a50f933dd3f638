//! Saved games in a list.

use super::grammar::WIN;
use super::players::{self, PlayerNames};
use super::{games, moves};
use crate::engine::{Seat, Side};
use crate::play::Series;
use crate::play::history::{PlayerResult, Rivalry, Summary};
use crate::play::rating::Rating;

pub const ABOUT_HELP: &str = "* and \"help\" mark games in which hints or undo were used.";
pub const ABOUT_SAVING: &str = "Every game that you play is saved here, after each move.";

/// "Triangle, move 12".
pub fn brief(summary: &Summary) -> String {
    format!("{}, {}", games::game(summary.kind).title, state(summary))
}

/// "You v Level 13", "Ann v Ben".
pub fn pairing(summary: &Summary, room: usize) -> String {
    if summary.seats == [Seat::HUMAN; 2] {
        return "Two players".to_owned();
    }
    player_names(summary).pairing(room)
}

fn player_names(summary: &Summary) -> PlayerNames {
    PlayerNames::of_seats(summary.kind, &summary.seats, summary.player_one)
}

/// "2 – 1".
pub fn score(series: Series, left: Side) -> String {
    format!("{} – {}", series.wins(left), series.wins(!left))
}

/// "Ann  2 – 1  Ben". A name may end in a number too.
pub fn named_score(player_names: &PlayerNames, series: Series, left: Side, room: usize) -> String {
    players::side_by_side(
        [player_names.name(left), player_names.name(!left)],
        &format!("  {}  ", score(series, left)),
        room,
    )
}

/// Like `named_score`, for all the games of two people.
pub fn rivalry(Rivalry { names, score: games }: &Rivalry, room: usize) -> String {
    let [left, right] = [0, 1].map(|place| players::person(names[place].as_ref(), place));
    players::side_by_side([&left, &right], &format!("  {}  ", score(*games, Side::First)), room)
}

/// "2 wins".
pub fn wins(count: u32) -> String {
    WIN.counted(count as usize)
}

/// "game 4".
pub fn game_number(number: u32) -> String {
    format!("game {number}")
}

/// "2 drawn"; `None` if none was.
pub fn draws(series: Series) -> Option<String> {
    (series.draws > 0).then(|| format!("{} drawn", series.draws))
}

/// "won", "Dark wins", "move 12".
pub fn state(summary: &Summary) -> String {
    match (summary.against, summary.outcome) {
        (Some((_, PlayerResult::Won)), _) => "won".to_owned(),
        (Some((_, PlayerResult::Drawn)), _) => "drawn".to_owned(),
        (Some((_, PlayerResult::Lost)), _) => "lost".to_owned(),
        (None, Some(outcome)) => moves::headline(&player_names(summary), outcome),
        (None, None) => format!("move {}", summary.plies / 2 + 1),
    }
}

/// Like `state`, for a narrow column: the winner goes by side.
pub fn short_state(summary: &Summary) -> String {
    match (summary.against, summary.outcome) {
        (None, Some(outcome)) => moves::headline(&PlayerNames::of_sides(summary.kind), outcome),
        _ => state(summary),
    }
}

/// "Level 7 suits you."
pub fn suited(rating: &Rating) -> String {
    format!("{} suits you.", players::level(rating.suited_level()))
}

/// "Rating 1240: 3 won, 1 drawn, 4 lost."
pub fn rating(rating: &Rating) -> String {
    let Some(points) = rating.points() else {
        return "Finish a game against the computer, with no hint or undo, to get a rating."
            .to_owned();
    };
    let results = [PlayerResult::Won, PlayerResult::Drawn, PlayerResult::Lost]
        .map(|player_result| format!("{} {player_result}", rating.count(player_result)));
    format!("Rating {points:.0}: {}.", results.join(", "))
}

/// "Your rating is now 1240. Next: Level 7.", after a rated game.
pub fn new_rating(rating: &Rating, is_suited: bool) -> String {
    match rating.games.last().filter(|_| rating.was_foregone) {
        Some((_, PlayerResult::Won)) => {
            "A win over a far weaker level leaves your rating as it is.".to_owned()
        }
        Some(_) => "A loss to a far stronger level leaves your rating as it is.".to_owned(),
        None => {
            let next = format!(" Next: {}.", players::level(rating.suited_level()));
            let points = rating.points().unwrap_or_default();
            format!("Your rating is now {points:.0}.{}", if is_suited { &next } else { "" })
        }
    }
}
