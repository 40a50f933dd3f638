//! Which way round a board is shown. It goes with a game from screen to screen.

use crate::engine::{Game, Shape, Side};
use crate::play::Session;

/// The side that is at the foot of a checkerboard, or starts on the left of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(Side);

impl Orientation {
    pub const USUAL: Orientation = Orientation(Side::First);

    /// As `player` would like it. A row reads from the left for both.
    fn for_player(game: &Game, player: Side) -> Orientation {
        match game.position().shape() {
            Shape::Checkerboard => Orientation(player),
            Shape::Row(_) => Orientation::USUAL,
        }
    }

    pub fn for_mover(game: &Game) -> Orientation {
        Orientation::for_player(game, game.side())
    }

    /// For the only person there, or else for Player 1, who keeps a seat when the sides are swapped.
    pub fn for_session(session: &Session) -> Orientation {
        Orientation::for_player(
            session.game(),
            session.lone_person().unwrap_or(session.player_one()),
        )
    }

    pub fn near(self) -> Side {
        self.0
    }

    pub fn turned(self) -> Orientation {
        Orientation(!self.0)
    }

    /// Whether square 1 is away from the top left. The first side starts on the low numbers.
    pub fn is_flipped(self, shape: Shape) -> bool {
        (shape == Shape::Checkerboard) == (self.0 == Side::First)
    }
}
