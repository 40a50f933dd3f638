//! Whether the coach sees a piece given away, and whether what it says of pieces won and lost is true.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::coach::percent;
use super::material::{gain, gains_at_least};
use crate::engine::ai::Budget;
use crate::engine::coach::Analyst;
use crate::engine::coach::hint::{self, Threat};
use crate::engine::coach::ideas::{Claim, Fault, Reason};
use crate::engine::coach::review::{Judged, USUAL_BUDGET, review_all};
use crate::engine::coach::story::Story;
use crate::engine::sets::IdeaFamily;
use crate::engine::{Game, GameKind, Position, Side};
use crate::lab::matches::Arena;
use crate::play::workers::cores;

const LEVELS: [&str; 2] = ["5", "10"];
const GIFTS: usize = 100;
const CLAIMS: usize = 500;
/// The plies that are searched after a move, to tell a gift from a sacrifice.
const GIFT_DEPTH: u8 = 5;
/// The plies that are searched after a claim's first move: a move each more than the coach's own.
const CLAIM_DEPTH: u8 = 13;
/// Where there is no jump, a hint and a threat are asked for at one ply in this many.
const HINT_STRIDE: usize = 7;

/// Level 5 against level 10, with the sides swapped each game, and each game's review.
fn reviewed_games(
    kind: GameKind,
    budget: Budget,
    arena: &Arena,
) -> impl Iterator<Item = Result<(Game, Vec<Judged>)>> {
    (0..).map(move |seed| {
        let entrant = |place: u64| arena.entrant(LEVELS[((seed + place) % 2) as usize], kind);
        let game =
            arena.play(Game::new(Position::start(kind)), &[entrant(0)?, entrant(1)?], seed)?;
        let all = review_all(&game, budget, arena.engine(), cores());
        Ok((game, all))
    })
}

/// With the sides within one man, the move lets a capture win a piece that another move keeps.
fn is_gift(Judged { before, played, .. }: &Judged) -> bool {
    let loses = |depth| gain(before, played.first(), depth) < 0;
    let keeps_all = |&other: &_| gains_at_least(before, other, GIFT_DEPTH, 0);
    before.count(Side::First).abs_diff(before.count(Side::Second)) <= 1
        && loses(0)
        && loses(GIFT_DEPTH)
        && before.moves().iter().any(keeps_all)
}

#[derive(Default)]
struct Gifts {
    marked: usize,
    all: usize,
    lost_games: usize,
    /// The lost games whose story names a move.
    explained_games: usize,
}

fn count_gifts(kind: GameKind, wanted: usize, budget: Budget) -> Result<Gifts> {
    let (arena, mut gifts, mut seen) = (Arena::new(), Gifts::default(), HashSet::new());
    for reviewed in reviewed_games(kind, budget, &arena) {
        let (game, all) = reviewed?;
        for judged in all.iter().filter(|judged| is_gift(judged)) {
            if seen.insert((judged.before, judged.played.first())) {
                gifts.all += 1;
                gifts.marked += usize::from(judged.verdict.is_some());
            }
        }
        if game.outcome().is_some_and(|outcome| outcome.winner.is_some()) {
            gifts.lost_games += 1;
            gifts.explained_games += usize::from(!Story::of(&game, &all, None).moments.is_empty());
        }
        if gifts.all >= wanted {
            break;
        }
    }
    Ok(gifts)
}

/// What the hints, the threats and the reviews of some games claim of pieces.
fn claims_made(kind: GameKind, wanted: usize, budgets: [Budget; 2]) -> Result<Vec<Reason>> {
    let arena = Arena::new();
    let analyst =
        Analyst { budget: budgets[0], engine: arena.engine(), stop: &AtomicBool::new(false) };
    let mut claims: Vec<Reason> = Vec::new();
    for reviewed in reviewed_games(kind, budgets[1], &arena) {
        let (mut game, all) = reviewed?;
        let mut reasons = Vec::new();
        for judged in all {
            if let Some(Fault::Allows(reason) | Fault::Misses(reason)) = judged.fault {
                reasons.push(reason);
            }
        }
        for ply in 0..game.ply() {
            game.go_to(ply);
            // Nearly all claims are made where a jump is on the board, and the searches are slow.
            let position = game.position();
            if ply % HINT_STRIDE != 0
                && Side::BOTH.iter().all(|&side| position.with_side(side).best_jump().is_none())
            {
                continue;
            }
            reasons
                .extend(hint::advise(&game, &analyst).and_then(|advice| advice.reason().cloned()));
            let threat = hint::threat(&game, &analyst);
            reasons
                .extend(threat.map(|(Threat::Next(reason) | Threat::AfterJump(_, reason))| reason));
        }
        for reason in reasons {
            let is_same = |known: &Reason| {
                (known.position, known.moves[0]) == (reason.position, reason.moves[0])
            };
            if matches!(reason.claim, Claim::Nets(1..)) && !claims.iter().any(is_same) {
                claims.push(reason);
            }
        }
        if claims.len() >= wanted {
            break;
        }
    }
    claims.truncate(wanted);
    Ok(claims)
}

fn is_true(reason: &Reason, depth: u8) -> bool {
    matches!(reason.claim, Claim::Nets(pieces) if gains_at_least(&reason.position, reason.moves[0], depth, pieces))
}

/// Pieces are not counted on a row.
fn with_material(kinds: &[GameKind]) -> impl Iterator<Item = GameKind> {
    kinds.iter().copied().filter(|kind| kind.profile().ideas != IdeaFamily::Row)
}

pub fn gifts(kinds: &[GameKind]) -> Result<()> {
    for kind in with_material(kinds) {
        let gifts = count_gifts(kind, GIFTS, USUAL_BUDGET)?;
        println!("{kind}: gifts marked {}", percent(gifts.marked, gifts.all));
        println!(
            "  lost games that name a move: {} of {}",
            gifts.explained_games, gifts.lost_games
        );
    }
    Ok(())
}

pub fn claims(kinds: &[GameKind]) -> Result<()> {
    for kind in with_material(kinds) {
        let claims = claims_made(kind, CLAIMS, [hint::BUDGET, USUAL_BUDGET])?;
        let untrue: Vec<&Reason> =
            claims.iter().filter(|claim| !is_true(claim, CLAIM_DEPTH)).collect();
        println!("{kind}: claims that hold {}", percent(claims.len() - untrue.len(), claims.len()));
        for Reason { position, moves, idea, claim, .. } in untrue {
            println!("  {position} {}: {idea:?}, {claim:?}", moves[0]);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUICK: Budget = Budget::Nodes(10_000);

    #[test]
    fn nine_gifts_in_ten_are_marked_and_every_lost_game_names_a_move() {
        for kind in with_material(GameKind::ALL) {
            let gifts = count_gifts(kind, 20, QUICK).unwrap();
            assert!(10 * gifts.marked >= 9 * gifts.all, "{} of {}", gifts.marked, gifts.all);
            assert_eq!(gifts.explained_games, gifts.lost_games);
        }
    }

    #[test]
    fn a_separate_search_agrees_with_every_claim_at_the_coachs_depth() {
        for kind in with_material(GameKind::ALL) {
            let claims = claims_made(kind, 40, [QUICK; 2]).unwrap();
            assert_eq!(claims.iter().find(|claim| !is_true(claim, CLAIM_DEPTH - 2)), None);
            let greedy = |claim: &Reason| Reason { claim: Claim::Nets(5), ..claim.clone() };
            assert!(claims.iter().any(|claim| !is_true(&greedy(claim), 3)));
        }
    }
}
