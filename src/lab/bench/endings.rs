//! Whether `master` makes the wins that the tables promise, and holds their draws.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::engine::ai::Budget;
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Value, Wdl};
use crate::engine::sets::american::American;
use crate::engine::sets::tablebase::{EMBEDDED_PIECES, MOST_PIECES, Material};
use crate::engine::sets::{EvalData, RuleSet};
use crate::engine::{Game, GameKind, Move, Piece, Position, Side};
use crate::lab::eval_data::Outfit;
use crate::lab::matches::Arena;
use crate::play::Failure;
use crate::play::matches::Entrant;
use crate::play::players::{Player, Reply};

/// How many endings of each fate are played, and by whom. Drawn ones last long, so they get less time.
const TRIALS: [(Wdl, usize, &str); 2] =
    [(Wdl::Win, 500, "master,time=50,pieces=6"), (Wdl::Draw, 100, "master,time=2,pieces=6")];

/// It keeps its best result. When lost, it puts off the end where the tables know how, and else the
/// next capture or man's move.
struct Tables(Arc<EvalData>);

impl Player for Tables {
    fn choose(&self, game: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        let eval_data = &self.0.american;
        let merit = |&legal: &Move| {
            let Some(Position::American(next)) = game.position().after(legal) else { return None };
            let wdl = -next.wdl(eval_data)?;
            let to_the_end = next.exact_value(eval_data).and_then(Value::plies).map(u32::from);
            let to_progress = || next.dtc(eval_data, &|| false);
            let delay = (wdl == Wdl::Loss).then(|| to_the_end.or_else(to_progress));
            Some((wdl, next.count(Side::Second), delay))
        };
        let mut moves = game.legal_moves();
        moves.shuffle(&mut Pcg64Mcg::seed_from_u64(game.ply() as u64));
        Ok(moves.into_iter().max_by_key(merit).expect("the game is not over").into())
    }
}

/// Any mix of five or six pieces, on any squares where neither side has a capture.
fn calm_ending(rng: &mut Pcg64Mcg) -> American {
    let materials = [EMBEDDED_PIECES, MOST_PIECES].map(Material::all).concat();
    let kinds = Side::BOTH.map(|side| [Piece::man(side), Piece::king(side)]).concat();
    let counts = materials.choose(rng).expect("there are tables").counts();
    let mut squares = Position::start(GameKind::American).squares();
    squares.fill(None);
    let pieces = kinds.into_iter().zip(counts).flat_map(|(kind, count)| vec![kind; count.into()]);
    for (square, piece) in squares.iter_mut().zip(pieces) {
        *square = Some(piece);
    }
    loop {
        squares.shuffle(rng);
        let ending = American::from_squares(Side::First, &squares).expect("so few are valid");
        if ending.oddity().is_none()
            && Side::BOTH.iter().all(|&side| !ending.with_side(side).can_capture())
        {
            return ending;
        }
    }
}

pub fn run() -> Result<()> {
    let arena = Arena::new();
    let eval_data = Arc::new(Outfit { weights: None, pieces: Some(MOST_PIECES) }.eval_data()?);
    let tables = Entrant::Guest(Arc::new(Tables(eval_data.clone())));
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for (wdl, count, master) in TRIALS {
        let players = [arena.entrant(master, GameKind::American)?, tables.clone()];
        let endings = std::iter::repeat_with(|| calm_ending(rng))
            .filter(|ending| ending.wdl(&eval_data.american) == Some(wdl));
        let (mut kept, mut plies) = (0, 0);
        for ending in endings.take(count) {
            let game = arena.play(Game::new(Position::American(ending)), &players, 0)?;
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            plies += game.ply();
            if winner == (wdl == Wdl::Win).then_some(Side::First) {
                kept += 1;
            } else {
                println!("  {ending}: {:?} after {} plies", game.outcome(), game.ply());
            }
        }
        println!("{wdl:?}: {kept} of {count} ended so, after {} plies on average", plies / count);
    }
    Ok(())
}
