//! All that the computer knows and remembers.

use std::sync::Arc;

use crate::engine::search::TranspositionTable;
use crate::engine::sets::EvalData;

/// A handle: its clones share what any of them learns. Making one does no work.
#[derive(Clone)]
pub struct Engine {
    pub eval_data: Arc<EvalData>,
    pub tt: Arc<TranspositionTable>,
}

impl Engine {
    pub fn new(eval_data: Arc<EvalData>, kilobytes: usize) -> Engine {
        Engine { eval_data, tt: Arc::new(TranspositionTable::with_kilobytes(kilobytes)) }
    }

    /// The same knowledge, with no memory of earlier searches.
    pub fn with_empty_tt(&self, kilobytes: usize) -> Engine {
        Engine::new(self.eval_data.clone(), kilobytes)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new(Arc::default(), TranspositionTable::USUAL_KILOBYTES)
    }
}
