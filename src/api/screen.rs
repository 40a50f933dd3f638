//! The full screen, for players of one's own.

use super::game::Game;
use super::player::Player;
use super::terms::Error;
use crate::cli::args::Display;
use crate::cli::interactive;
use crate::play::Session;

/// Plays on from `game` on the full screen, as `overleap play` does, until the person quits. A
/// [`Bot`](crate::Bot) must not print meanwhile, since the screen is ours. A game with one is saved
/// only on request, since nothing could resume it. Afterwards, signals have their default effects.
///
/// # Errors
/// If there is no terminal.
///
/// ```no_run
/// use overleap::{Game, Player, Rules};
///
/// let hasty = Player::bot("hasty", |game: &Game| game.legal_moves()[0]);
/// overleap::play(&Game::new(Rules::Triangle), &Player::human(), &hasty)?;
/// # Ok::<(), overleap::Error>(())
/// ```
pub fn play(game: &Game, first: &Player, second: &Player) -> Result<(), Error> {
    let players = [first, second];
    let session = Session::new(game.0.clone(), players.map(|player| player.seat.clone()))
        .with_guests(players.map(|player| player.guest.clone()));
    let has_bot = players.iter().any(|player| player.guest.is_some());
    let session = if has_bot { session.with_autosave(false) } else { session };
    interactive::start(session, &Display::default()).map_err(|error| Error(format!("{error:#}")))
}
