//! Saved games in a list.

use super::cast::Cast;
use super::{games, moves, players};
use crate::engine::ai::Level;
use crate::engine::{Seat, Side, Who};
use crate::play::Series;
use crate::play::history::{Fortune, RUN, Rivalry, Summary};

pub const ABOUT_HELP: &str = "* and \"help\" mark games in which hints or undo were used.";
pub const ABOUT_SAVING: &str = "Every game that you play is saved here, after each move.";

/// "Triangle, move 12".
pub fn brief(summary: &Summary) -> String {
    format!("{}, {}", games::game(summary.kind).title, state(summary))
}

/// "You v Club", "Ann v Ben".
pub fn pairing(summary: &Summary) -> String {
    if summary.seats == [Who::Human; 2].map(Seat::from) {
        return "Two players".to_owned();
    }
    let cast = cast(summary);
    format!("{} v {}", cast.name(Side::First), cast.name(Side::Second))
}

fn cast(summary: &Summary) -> Cast {
    Cast::of_seats(summary.kind, &summary.seats, summary.player_one)
}

/// "2 – 1".
pub fn score(series: Series, left: Side) -> String {
    format!("{} – {}", series.wins(left), series.wins(!left))
}

/// "Ann  2 – 1  Ben". A name may end in a number too.
pub fn named_score(cast: &Cast, series: Series, left: Side) -> String {
    format!("{}  {}  {}", cast.name(left), score(series, left), cast.name(!left))
}

/// Like `named_score`, for all the games of two people.
pub fn rivalry(Rivalry { names, score: games }: &Rivalry) -> String {
    let name = |place: usize| {
        names[place].as_ref().map_or_else(|| players::numbered(place + 1), players::short_name)
    };
    format!("{}  {}  {}", name(0), score(*games, Side::First), name(1))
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
        (Some((_, Fortune::Won)), _) => "won".to_owned(),
        (Some((_, Fortune::Drawn)), _) => "drawn".to_owned(),
        (Some((_, Fortune::Lost)), _) => "lost".to_owned(),
        (None, Some(outcome)) => moves::headline(&cast(summary), outcome),
        (None, None) => format!("move {}", summary.plies / 2 + 1),
    }
}

/// "3 wins in a row. Press N to try Club."
pub fn suggestion(current: Level, suggested: Level, key: &str) -> String {
    let run = if suggested > current { "wins" } else { "losses" };
    format!("{RUN} {run} in a row. Press {key} to try {}.", players::level(suggested))
}
