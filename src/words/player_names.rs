//! What the two sides of a game are called.

use super::{games, players};
use crate::engine::{Game, GameKind, Name, Seat, Side};
use crate::play::Session;

/// The most columns of a name that has to have its side after it.
const LONGEST_NAMESAKE: usize = 9;

pub struct PlayerNames {
    pub kind: GameKind,
    names: [String; 2],
    /// The side that is spoken to, and not about.
    you: Option<Side>,
}

impl PlayerNames {
    /// "Dark" and "Light".
    pub fn of_sides(kind: GameKind) -> PlayerNames {
        PlayerNames {
            kind,
            names: Side::BOTH.map(|side| games::side(kind, side).to_owned()),
            you: None,
        }
    }

    /// By the names in a game's tags, where it has them.
    pub fn of_tags(game: &Game) -> PlayerNames {
        let mut player_names = PlayerNames::of_sides(game.kind());
        for side in Side::BOTH {
            if let Some(name) = game.tags.player(side).and_then(Name::new) {
                player_names.names[side.index()] = players::short_name(&name);
            }
        }
        player_names
    }

    /// For plain mode: people and programs by their names, and anyone else by their side.
    pub fn of_names(session: &Session) -> PlayerNames {
        let mut player_names = PlayerNames::of_sides(session.game().kind());
        for side in Side::BOTH {
            if let Some(name) = session.seat(side).own_name() {
                player_names.names[side.index()] = name.to_string();
            }
        }
        player_names
    }

    /// As on the players' cards: "Ann", "You", "Player 2", "Club".
    pub fn of_cards(session: &Session) -> PlayerNames {
        let seats = Side::BOTH.map(|side| session.seat(side).clone());
        PlayerNames::of_seats(session.game().kind(), &seats, session.player_one())
    }

    pub(super) fn of_seats(kind: GameKind, seats: &[Seat; 2], player_one: Side) -> PlayerNames {
        let seat = |side: Side| &seats[side.index()];
        let is_you = |&side: &Side| *seat(side) == Seat::HUMAN && !seat(!side).is_human();
        let you = Side::BOTH.into_iter().find(is_you);
        let names = Side::BOTH.map(|side| match (seat(side).own_name(), seat(side)) {
            (Some(name), _) => players::short_name(&name),
            _ if you == Some(side) => players::YOU.to_owned(),
            (None, Seat::Human(_)) if side == player_one => players::numbered(1),
            (None, Seat::Human(_)) => players::numbered(2),
            (None, other) => players::short_title(other),
        });
        let player_names = PlayerNames { kind, names, you };
        if player_names.name(Side::First).to_lowercase()
            == player_names.name(Side::Second).to_lowercase()
        {
            player_names.with_sides()
        } else {
            player_names
        }
    }

    /// "Club (Dark)", to tell namesakes apart.
    fn with_sides(self) -> PlayerNames {
        let told_apart = |side| {
            format!(
                "{} ({})",
                players::shortened(self.name(side), LONGEST_NAMESAKE),
                games::side(self.kind, side)
            )
        };
        PlayerNames { names: Side::BOTH.map(told_apart), ..self }
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side.index()]
    }

    pub fn is_you(&self, side: Side) -> bool {
        self.you == Some(side)
    }

    /// The name, with the form of a verb that agrees with it: "Ann wins", "You win".
    pub fn does(&self, side: Side, form: &str, your_form: &str) -> String {
        format!("{} {}", self.name(side), if self.is_you(side) { your_form } else { form })
    }
}
