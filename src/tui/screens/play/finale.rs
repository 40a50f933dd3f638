//! What follows the last move: the winner's moment, and then a card with what to do next.

use std::time::{Duration, Instant};

use crate::tui::board::FRAME_TIME;
use crate::tui::keymap::{Action, Command, commands};
use crate::tui::widgets::list::cycled;

const MOMENT: Duration = Duration::from_millis(2200);
/// Someone who is still pressing Enter for moves should not press a button with it.
const PAUSE_BEFORE_BUTTONS: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finale {
    Moment {
        started: Instant,
    },
    Card {
        button: usize,
        is_deaf_until: Instant,
    },
    /// The card has been put away, for a look at the board.
    Board,
}

pub fn buttons() -> Vec<Command> {
    commands![Rematch "Rematch", Review "Review", Menu "Menu"]
}

impl Finale {
    pub fn card(now: Instant) -> Finale {
        Finale::Card { button: 0, is_deaf_until: now + PAUSE_BEFORE_BUTTONS }
    }

    /// How far the moment has got, from 0 to 1.
    pub fn fraction(self, now: Instant) -> Option<f32> {
        let Finale::Moment { started } = self else { return None };
        Some(now.saturating_duration_since(started).div_duration_f32(MOMENT).min(1.0))
    }

    pub fn update(&mut self, now: Instant) {
        if self.fraction(now) == Some(1.0) {
            *self = Finale::Card { button: 0, is_deaf_until: now };
        }
    }

    pub fn next_update(self, now: Instant) -> Option<Instant> {
        self.fraction(now).map(|_| now + FRAME_TIME)
    }

    /// What is left for the screen to do: a button's command, or an `action` that is not for the card.
    pub fn handle(&mut self, action: Action, now: Instant) -> Option<Action> {
        let is_forwards = match action {
            Action::Left | Action::Up | Action::Previous => Some(false),
            Action::Right | Action::Down | Action::Next => Some(true),
            _ => None,
        };
        match (*self, action, is_forwards) {
            (Finale::Card { button, .. }, _, Some(is_forwards)) => {
                *self = Finale::Card {
                    button: cycled(button, buttons().len(), is_forwards),
                    is_deaf_until: now,
                };
            }
            (Finale::Card { button, is_deaf_until }, Action::Select, _) if now >= is_deaf_until => {
                return buttons()[button].action();
            }
            (_, Action::Select, _) | (Finale::Board, Action::Cancel, _) => {
                *self = Finale::card(now)
            }
            (_, Action::Cancel, _) => *self = Finale::Board,
            _ => return Some(action),
        }
        None
    }
}
