//! Starts new games with the seats, clock and width of the settings.

use crate::engine::{Game, GameKind, Position};
use crate::play::Session;
use crate::store::settings::Settings;
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::route::Route;

pub fn start(kind: GameKind, settings: &Settings) -> Position {
    Position::start_at_width(kind, settings.width).expect("the settings hold a valid width")
}

pub fn session(game: Game, cx: &mut Context) -> Session {
    cx.await_progress(DISK_GRACE);
    let settings = cx.settings();
    let seats = settings.seats(cx.suited_level(game.kind()));
    Session::new(game, seats).with_clock(settings.clock).suited(settings.suits_you)
}

/// A game from its start. The menu opens on this kind of game next time.
pub fn fresh(kind: GameKind, cx: &mut Context) -> Route {
    cx.preferences.settings.game = kind;
    let settings = cx.settings();
    let start = start(kind, settings);
    let game =
        if settings.random_opening { Session::deal_opening(start, None) } else { Game::new(start) };
    Route::play(session(game, cx))
}
