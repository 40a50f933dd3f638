//! Moves, refusals, positions and how games end.

use super::games::{self, SquareNamer, game, illegal_move, side};
use super::grammar::{PIECE, STEP, alternatives, listed, sentence};
use super::players::PlayerNames;
use crate::engine::game::Turn;
use crate::engine::{
    Game, GameKind, Outcome, Piece, Position, Refusal, Shape, Side, Square, Termination,
};
use crate::play::board_cursor::{JumpRule, PressEffect};

pub const GAME_OVER: &str = "Game over";
pub const ABOUT_STEPS: &str = "A side's steps left are the rows ahead of all its men who are not stuck. Whoever has more can wait longer.";
pub const SET_UP: &str = "set-up";
pub const CHOOSE: &str = "Choose a move with the arrow keys.";

/// ", taking 14 and 23, crowned"; empty for a plain step.
fn effects(Turn { before, played }: Turn) -> String {
    let mut effects = String::new();
    let taken = before.shape().jumped(played.squares());
    if !taken.is_empty() {
        effects += &format!(", taking {}", listed(&taken));
    }
    if before.crowns(played) {
        effects += ", crowned";
    }
    effects
}

/// "9x18x27, taking 14 and 23".
pub fn summary(turn: Turn) -> String {
    format!("{}{}", turn.played, effects(turn))
}

/// "Dark", in a position with Dark to move.
pub fn mover(position: &Position) -> &'static str {
    side(position.kind(), position.side())
}

/// "Dark to move".
pub fn to_move(position: &Position) -> String {
    side_to_move(position.kind(), position.side())
}

pub fn side_to_move(kind: GameKind, mover: Side) -> String {
    format!("{} to move", side(kind, mover))
}

/// "Dark played 9x18x27, taking 14 and 23."
pub fn played(names: &PlayerNames, turn: Turn) -> String {
    format!("{} played {}.", names.name(turn.before.side()), summary(turn))
}

/// "Dark jumps from 9 to 18 to 27, taking 14 and 23 (9x18x27)."
pub fn in_full(player_names: &PlayerNames, turn: Turn) -> String {
    let played = turn.played;
    let route: Vec<String> = played.squares().iter().map(Square::to_string).collect();
    let verb = if played.is_placement() {
        "places a piece on"
    } else if played.captures() == 0 {
        "moves from"
    } else {
        "jumps from"
    };
    let mover = player_names.name(turn.before.side());
    format!("{mover} {verb} {}{} ({played}).", route.join(" to "), effects(turn))
}

pub fn set_up(position: &Position) -> String {
    format!("The board is set to {position}.")
}

/// What a player has just done, longest first: "stepped from 6 to 5", "played 6-5", "6-5".
pub fn last_move_texts(turn: Turn) -> Vec<String> {
    let played = turn.played;
    let (from, to) = (played.origin(), played.destination());
    let in_full = if !turn.before.shape().is_row() {
        format!("played {}", summary(turn))
    } else if played.is_placement() {
        format!("placed a piece on {to}")
    } else if played.captures() > 0 {
        format!("jumped from {from} to {to}")
    } else {
        format!("stepped from {from} to {to}")
    };
    vec![in_full, format!("played {played}"), played.to_string()]
}

pub fn took(count: usize) -> String {
    format!("took {count}")
}

/// Longest first: "52 steps left, 2 stuck".
pub fn steps_left(steps: usize, stuck: usize) -> Vec<String> {
    let counted = STEP.counted(steps);
    if stuck == 0 {
        return vec![format!("{counted} left"), counted];
    }
    vec![format!("{counted} left, {stuck} stuck"), format!("{counted}, {stuck} stuck"), counted]
}

/// "Dark: on 9 and 14; kings on 27."
pub fn location(position: &Position, owner: Side) -> String {
    let mut groups = Vec::new();
    for (piece, label) in [(Piece::man(owner), "on"), (Piece::king(owner), "kings on")] {
        let squares: Vec<Square> = position
            .shape()
            .squares()
            .filter(|&square| position.piece(square) == Some(piece))
            .collect();
        if !squares.is_empty() {
            groups.push(format!("{label} {}", listed(&squares)));
        }
    }
    let pieces = if groups.is_empty() { "no pieces".to_owned() } else { groups.join("; ") };
    format!("{}: {pieces}.", side(position.kind(), owner))
}

/// "▲ wins here" for a label beside the `goal` square, or else "▲ wins on 40".
pub fn wins_on(kind: GameKind, winner: Side, goal: Square, is_beside_it: bool) -> String {
    let winner = side(kind, winner);
    if is_beside_it { format!("{winner} wins here") } else { format!("{winner} wins on {goal}") }
}

/// Why a move is refused, with a capital but no full stop.
pub fn refusal(refusal: &Refusal) -> String {
    refusal_naming(refusal, &Square::to_string)
}

pub(super) fn refusal_naming(refusal: &Refusal, name: SquareNamer) -> String {
    match refusal {
        Refusal::GameOver => "The game is over".to_owned(),
        Refusal::Unreadable { text, kind } => {
            format!("{text:?} is not a move; write it like {}", game(*kind).example_moves)
        }
        Refusal::NoSuchSquare { number, last } => {
            format!("There is no square {number}; they run from 1 to {last}")
        }
        Refusal::Empty(square) => format!("There is no piece on {}", name(square)),
        Refusal::NotYours(square) => format!("The piece on {} is your opponent's", name(square)),
        Refusal::NoDestination(square) => format!("Say where the piece on {} goes", name(square)),
        Refusal::Unfinished(square) => games::unfinished(name(square)),
        Refusal::NoPlacing => "Pieces are only placed in Triangle".to_owned(),
        Refusal::WrongHome(home) => {
            format!("You can only place on your own end, square {}", name(home))
        }
        Refusal::HomeTaken(home) => games::taken(name(home)),
        Refusal::Ambiguous(routes) => {
            format!("There is more than one route: {}", alternatives(routes))
        }
        Refusal::IllegalMove(broken_rule) => illegal_move(broken_rule, name),
    }
}

/// "Dark wins" or "Draw".
pub fn headline(player_names: &PlayerNames, outcome: Outcome) -> String {
    match outcome.winner {
        Some(winner) => player_names.does(winner, "wins", "win"),
        None => "Draw".to_owned(),
    }
}

/// "Ann wins!" or "It's a draw."
pub fn proclamation(player_names: &PlayerNames, outcome: Outcome) -> String {
    match outcome.winner {
        Some(_) => format!("{}!", headline(player_names, outcome)),
        None => "It's a draw.".to_owned(),
    }
}

/// `reason` as a sentence. A win's reason starts with a name, whose case is left alone.
pub fn reason_in_full(player_names: &PlayerNames, outcome: Outcome) -> String {
    let reason = reason(player_names, outcome);
    if outcome.winner.is_some() { format!("{reason}.") } else { sentence(&reason) }
}

/// Why the game ended, as a clause: "Light has no move left".
pub fn reason(player_names: &PlayerNames, outcome: Outcome) -> String {
    let winner = outcome.winner.unwrap_or(Side::First);
    let loser = player_names.name(!winner);
    match outcome.termination {
        Termination::FarEnd => format!("{} reached the far end", player_names.name(winner)),
        Termination::NoPieces => {
            format!("{} no pieces left", player_names.does(!winner, "has", "have"))
        }
        Termination::NoMoves => {
            format!("{} no move left", player_names.does(!winner, "has", "have"))
        }
        Termination::Resignation => format!("{loser} resigned"),
        Termination::Forfeit => format!("{loser} gave no legal move"),
        Termination::Time => format!("{loser} ran out of time"),
        Termination::Repetition => "the same position came up three times".to_owned(),
        Termination::NoProgress => "40 moves each passed with no capture or man's move".to_owned(),
        Termination::Agreement => "both sides agreed".to_owned(),
    }
}

/// What a move does that brings about `draw`, as a clause.
pub fn draws(draw: Termination) -> &'static str {
    match draw {
        Termination::Repetition => "draws by repetition",
        _ => "draws, after 40 moves with no progress",
    }
}

/// "Game over. Dark wins: Light has no move left."
pub fn outcome(player_names: &PlayerNames, outcome: Outcome) -> String {
    format!("{GAME_OVER}. {}: {}.", headline(player_names, outcome), reason(player_names, outcome))
}

/// `None` while the game goes on.
pub fn game_over(game: &Game) -> Option<String> {
    Some(outcome(&PlayerNames::of_sides(game.kind()), game.outcome()?))
}

pub fn jump_rule(jump_rule: JumpRule) -> &'static str {
    match jump_rule {
        JumpRule::MustJump => "You must jump.",
        JumpRule::KeepJumping => "Keep jumping.",
        JumpRule::MayStop => "Jump on, or stop.",
    }
}

/// "Enter steps to 24.", where `key` is the name of the key that does it.
pub fn press_effect(position: &Position, effect: &PressEffect, key: &str) -> String {
    let kind = position.kind();
    let is_king = |&square: &Square| position.piece(square).is_some_and(|piece| piece.is_king);
    let deed = match effect {
        PressEffect::PickUp(square) => format!(
            "picks up the {} on {square}",
            if is_king(square) { "king" } else { game(kind).piece.one }
        ),
        PressEffect::Place(square) => {
            format!("places a new {} on {square}", side(kind, position.side()))
        }
        PressEffect::Stop(square) => format!("stops on {square}"),
        PressEffect::Travel(route) => {
            match (position.shape().jumped(route).len(), position.shape()) {
                (0, _) => format!("steps to {}", route[route.len() - 1]),
                (_, Shape::Row(_)) => {
                    format!("jumps over {} and takes it", side(kind, !position.side()))
                }
                (taken, _) if position.shape().jumped(route).iter().any(is_king) => {
                    format!("takes {}", PIECE.counted(taken))
                }
                (taken, Shape::Checkerboard) => {
                    format!("takes {}", game(kind).piece.counted(taken))
                }
            }
        }
    };
    format!("{key} {deed}.")
}
