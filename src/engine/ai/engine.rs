//! What the computer searches with: its evaluation data, its TT, and a budget for each move.

use std::sync::Arc;

use crate::engine::search::TranspositionTable;
use crate::engine::sets::EvalData;

/// A shared handle to the evaluation data and the TT. Making one unpacks nothing.
#[derive(Clone)]
pub struct Engine {
    pub eval_data: Arc<EvalData>,
    pub tt: Arc<TranspositionTable>,
}

impl Engine {
    pub fn new(eval_data: Arc<EvalData>, kilobytes: usize) -> Engine {
        Engine { eval_data, tt: Arc::new(TranspositionTable::with_kilobytes(kilobytes)) }
    }

    /// An engine with the same evaluation data, and a new TT.
    pub fn with_empty_tt(&self, kilobytes: usize) -> Engine {
        Engine::new(self.eval_data.clone(), kilobytes)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new(Arc::default(), TranspositionTable::USUAL_KILOBYTES)
    }
}
