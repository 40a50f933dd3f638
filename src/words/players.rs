//! Players, levels and clocks.

use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::games;
use super::grammar::{capitalised, listed};
use crate::engine::ai::Level;
use crate::engine::seat::BadSeat;
use crate::engine::{Game, GameKind, Name, Program, Seat, Side};
use crate::play::Session;

pub const BAD_CLOCK: &str =
    "a clock is minutes for the game, a plus, and seconds added for each move, as in 5+3";
pub const ABOUT_SEATS: &str = "Two people share the keys; two computers play for you to watch.";
pub const ABOUT_RANDOM: &str = "Makes any legal move.";
pub const COMPUTER: &str = "Computer";
pub const YOU: &str = "You";

/// The most columns of a name in a sentence, so that the rest of the sentence stays in sight.
const LONGEST_NAME: usize = 16;

/// `text`, cut to `most` columns with an ellipsis if it is longer.
pub fn shortened(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.to_owned();
    }
    let mut columns = 1;
    let fits = |letter: &char| {
        columns += letter.width().unwrap_or(0);
        columns <= most
    };
    let start: String = text.chars().take_while(fits).collect();
    format!("{}…", start.trim_end())
}

pub fn short_name(name: &Name) -> String {
    shortened(name.as_str(), LONGEST_NAME)
}

/// One of two people: by name, or else by `place`, which counts from 0.
pub fn person(name: Option<&Name>, place: usize) -> String {
    name.map_or_else(|| numbered(place + 1), short_name)
}

/// Two names with `between` them, shortened evenly to fit in `most_columns`.
pub fn side_by_side([left, right]: [&str; 2], between: &str, most_columns: usize) -> String {
    let most_columns = most_columns.saturating_sub(between.width());
    let half = most_columns / 2;
    // Names that differ only near their ends lose their starts instead.
    let shared = left.chars().zip(right.chars()).take_while(|(one, other)| one == other).count();
    if left != right && shortened(left, half) == shortened(right, half) && shared > 1 {
        let end = |name: &str| {
            shortened(
                &['…']
                    .into_iter()
                    .chain(name.chars().skip(shared.saturating_sub(half / 2)))
                    .collect::<String>(),
                half,
            )
        };
        return [end(left), end(right)].join(between);
    }
    let left = shortened(left, half.max(most_columns.saturating_sub(right.width())));
    format!("{left}{between}{}", shortened(right, most_columns.saturating_sub(left.width())))
}

/// "Level 12, Club", "Level 13".
pub fn level(level: Level) -> String {
    let name = level.name().map(|name| format!(", {}", capitalised(name))).unwrap_or_default();
    short_level(level) + &name
}

fn short_level(level: Level) -> String {
    format!("Level {}", level.number())
}

/// "12 (club)", "13".
pub fn step(level: Level) -> String {
    level.name().map_or_else(|| level.to_string(), |name| format!("{} ({name})", level.number()))
}

pub fn level_description(level: Level) -> &'static str {
    let from = [
        (Level::MASTER, "Holds nothing back."),
        (Level::EXPERT, "Misses only what is deep."),
        (Level::CLUB, "Sees most shots, and knows the endings."),
        (Level::CASUAL, "Gives nothing away, but can be tricked."),
        (Level::NOVICE, "Has a plan, but overlooks captures."),
        (Level::BEGINNER, "Knows the rules, and little else."),
    ];
    let gentlest = if level == Level::GENTLEST {
        "Helps a small child to win."
    } else {
        "Hardly looks ahead."
    };
    from.into_iter()
        .find(|&(first, _)| level >= first)
        .map_or(gentlest, |(_, description)| description)
}

/// For plain mode: "Human", "Ann", "Computer (Level 12, Club)", "game.py".
pub fn title(seat: &Seat, opponent: &Seat) -> String {
    match seat {
        Seat::Human(None) => "Human".to_owned(),
        Seat::Computer(_) => format!("Computer ({})", short_title(seat, opponent)),
        _ => short_title(seat, opponent),
    }
}

/// "Person", "Ann", "Level 12, Club", "game.py".
pub fn short_title(seat: &Seat, opponent: &Seat) -> String {
    match (seat.own_name(opponent), seat) {
        (Some(name), _) => name.to_string(),
        (None, Seat::Human(_)) => "Person".to_owned(),
        (None, &Seat::Computer(own)) => level(own),
        (None, other) => capitalised(&other.to_string()),
    }
}

/// What a match calls each of its players, who were typed as given. No two are called the same.
pub fn entrants(typed: &[(String, Seat)]) -> Vec<String> {
    let programs: Vec<Program> =
        typed.iter().filter_map(|(_, seat)| seat.program().cloned()).collect();
    let name = |(text, seat): &(String, Seat)| {
        seat.program().map_or_else(|| text.clone(), |program| program.title_among(&programs))
    };
    numbered_namesakes(typed.iter().map(name).collect())
}

/// "novice (1)" and "novice (2)".
pub fn numbered_namesakes(names: Vec<String>) -> Vec<String> {
    let numbered = |(place, name): (usize, &String)| {
        let namesakes = |among: &[String]| {
            among.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).count()
        };
        if namesakes(&names) > 1 {
            format!("{name} ({})", namesakes(&names[..=place]))
        } else {
            name.clone()
        }
    };
    names.iter().enumerate().map(numbered).collect()
}

/// "Player 1".
pub fn numbered(number: usize) -> String {
    format!("Player {number}")
}

fn levels() -> String {
    format!("1 to {}, {}", Level::MASTER.number(), listed(&Level::named()))
}

pub fn unknown_level() -> String {
    format!("the levels are {}", levels())
}

pub fn bad_seat(fault: BadSeat) -> String {
    match fault {
        BadSeat::Unknown => {
            format!("a player is {}, or one of the levels: {}", Seat::FORMS, levels())
        }
        BadSeat::BlankName => "put a name after the colon, or leave the colon out".to_owned(),
        BadSeat::BlankCommand => "put a command after the colon".to_owned(),
        BadSeat::ControlCharacter => {
            "a path or a command is one line, with no control characters".to_owned()
        }
    }
}

/// "4:05", rounded up so that 0:00 means the flag has fallen.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The most columns of a name that is followed by its side.
const LONGEST_NAMESAKE: usize = 9;

#[derive(Clone)]
pub struct PlayerNames {
    pub kind: GameKind,
    /// For sentences.
    names: [String; 2],
    /// Where the computer sits. Its level is for cards and lists.
    levels: [Option<Level>; 2],
    /// The side that is addressed as "You".
    you: Option<Side>,
}

impl PlayerNames {
    /// "Dark" and "Light".
    pub fn of_sides(kind: GameKind) -> PlayerNames {
        PlayerNames {
            kind,
            names: Side::BOTH.map(|side| games::side(kind, side).to_owned()),
            levels: [None; 2],
            you: None,
        }
    }

    /// By the names in a game's tags, where it has them.
    pub fn of_tags(game: &Game) -> PlayerNames {
        let mut player_names = PlayerNames::of_sides(game.kind());
        for side in Side::BOTH {
            if let Some(name) = game.tags.player(side).and_then(Name::new) {
                // A match writes a level that has no name as its bare number.
                let numbered = name.as_str().parse().ok().and_then(Level::at_step).map(short_level);
                player_names.names[side.index()] = numbered.unwrap_or_else(|| short_name(&name));
            }
        }
        player_names.you = Side::BOTH.into_iter().find(|&side| player_names.name(side) == YOU);
        player_names.told_apart()
    }

    /// For plain mode: people and programs by their names, and anyone else by their side.
    pub fn of_names(session: &Session) -> PlayerNames {
        let mut player_names = PlayerNames::of_sides(session.game().kind());
        for side in Side::BOTH {
            if let Some(name) = session.seat(side).own_name(session.seat(!side)) {
                player_names.names[side.index()] = name.to_string();
            }
        }
        player_names.told_apart()
    }

    /// For the screen: "Ann", "You", "Player 2", "Computer".
    pub fn of_cards(session: &Session) -> PlayerNames {
        let seats = Side::BOTH.map(|side| session.seat(side).clone());
        PlayerNames::of_seats(session.game().kind(), &seats, session.player_one())
    }

    pub(super) fn of_seats(kind: GameKind, seats: &[Seat; 2], player_one: Side) -> PlayerNames {
        let seat = |side: Side| &seats[side.index()];
        let is_you = |&side: &Side| *seat(side) == Seat::HUMAN && !seat(!side).is_human();
        let you = Side::BOTH.into_iter().find(is_you);
        let names = Side::BOTH.map(|side| match (seat(side).own_name(seat(!side)), seat(side)) {
            (Some(name), _) => short_name(&name),
            _ if you == Some(side) => YOU.to_owned(),
            (None, Seat::Human(_)) if side == player_one => numbered(1),
            (None, Seat::Human(_)) => numbered(2),
            (None, &Seat::Computer(own)) if seat(!side).level().is_some() => short_level(own),
            (None, Seat::Computer(_)) => COMPUTER.to_owned(),
            (None, other) => short_title(other, seat(!side)),
        });
        PlayerNames { kind, names, levels: seats.each_ref().map(Seat::level), you }.told_apart()
    }

    /// Namesakes get their sides: "Ann (Dark)".
    fn told_apart(self) -> PlayerNames {
        if self.name(Side::First).to_lowercase() != self.name(Side::Second).to_lowercase() {
            return self;
        }
        let with_side = |side| {
            format!(
                "{} ({})",
                shortened(self.name(side), LONGEST_NAMESAKE),
                games::side(self.kind, side)
            )
        };
        PlayerNames { names: Side::BOTH.map(with_side), you: None, ..self }
    }

    /// These names, as said to the player of `side`.
    pub fn addressing(mut self, side: Side) -> PlayerNames {
        self.names[side.index()] = YOU.to_owned();
        PlayerNames { you: Some(side), ..self }
    }

    /// The name in the middle of a sentence: "Ann", "you".
    pub fn object(&self, side: Side) -> &str {
        if self.is_you(side) { "you" } else { self.name(side) }
    }

    /// In the middle of a sentence: "Ann's", "your".
    pub fn possessive(&self, side: Side) -> String {
        if self.is_you(side) { "your".to_owned() } else { format!("{}'s", self.name(side)) }
    }

    /// "Ann to move", "Your move".
    pub fn to_move(&self, side: Side) -> String {
        if self.is_you(side) {
            "Your move".to_owned()
        } else {
            format!("{} to move", self.name(side))
        }
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side.index()]
    }

    /// For a card or a list, in full and in brief: "Level 12, Club" and "Level 12".
    pub fn labels(&self, side: Side) -> [String; 2] {
        let name = self.name(side).to_owned();
        let own =
            self.levels[side.index()].filter(|&own| self.levels[(!side).index()] != Some(own));
        own.map_or([name.clone(), name], |own| [level(own), short_level(own)])
    }

    /// "You v Level 12, Club", shortened to fit in `room`.
    pub fn pairing(&self, room: usize) -> String {
        let [first, second] = Side::BOTH.map(|side| self.labels(side));
        let form = usize::from(format!("{} v {}", first[0], second[0]).width() > room);
        side_by_side([&first[form], &second[form]], " v ", room)
    }

    pub fn is_you(&self, side: Side) -> bool {
        self.you == Some(side)
    }

    /// The name, with the form of a verb that agrees with it: "Ann wins", "You win".
    pub fn does(&self, side: Side, form: &str, your_form: &str) -> String {
        format!("{} {}", self.name(side), if self.is_you(side) { your_form } else { form })
    }
}
