//! The computer, as the library uses it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use crate::engine::ai::{Budget, Engine, Level, Seed, Style, choose_move};
use crate::engine::sets::EvalData;
use crate::engine::{Game, Move, Position};

/// About a fifth of a second. Counting nodes gives the same move on every machine.
const BUDGET: Budget = Budget::Nodes(1_000_000);
const TT_KILOBYTES: usize = 8 * 1024;

/// The public signatures have no place for a handle, so the library owns one on its callers'
/// behalf. Without it, every call would solve its row again. It changes no answer.
static EVAL_DATA: LazyLock<Arc<EvalData>> = LazyLock::new(Arc::default);

/// One that remembers no search.
pub fn engine() -> Engine {
    Engine::new(EVAL_DATA.clone(), TT_KILOBYTES)
}

/// `None` if the game is over.
pub fn best_move(position: Position) -> Option<Move> {
    let master = Style::of(Level::MASTER, position.kind(), Seed::Free(0));
    let style = Style { varies_opening: false, ..master };
    choose_move(&Game::new(position), &style, BUDGET, &engine(), &AtomicBool::new(false)).chosen
}
