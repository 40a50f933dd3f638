//! What the computer searches with: its evaluation data, its TT, and a budget for each move.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::search::{Limits, TranspositionTable};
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    /// The player's own default.
    Usual,
    Time(Duration),
    /// A node count, which gives the same move on every machine.
    Nodes(u64),
    /// Whichever of these runs out first. With none, the search goes on until it is stopped.
    FirstOf {
        time: Option<Duration>,
        depth: Option<i32>,
        nodes: Option<u64>,
    },
}

impl Budget {
    pub const ENDLESS: Budget = Budget::FirstOf { time: None, depth: None, nodes: None };

    pub fn time(self) -> Option<Duration> {
        match self {
            Budget::Time(time) => Some(time),
            Budget::FirstOf { time, .. } => time,
            Budget::Usual | Budget::Nodes(_) => None,
        }
    }

    /// Multiplies a plain time or node count, and leaves any other budget as it is.
    pub fn times(self, factor: u32) -> Budget {
        match self {
            Budget::Time(time) => Budget::Time(time.saturating_mul(factor)),
            Budget::Nodes(nodes) => Budget::Nodes(nodes.saturating_mul(factor.into())),
            other => other,
        }
    }

    /// The limits of a search that starts now.
    pub fn limits(self) -> Limits {
        let deadline = self.time().and_then(|time| Instant::now().checked_add(time));
        let mut limits = Limits { deadline, ..Limits::NONE };
        match self {
            Budget::Usual | Budget::Time(_) => {}
            Budget::Nodes(nodes) => limits.nodes = nodes,
            Budget::FirstOf { depth, nodes, .. } => {
                limits.depth = depth.unwrap_or(limits.depth).min(limits.depth);
                limits.nodes = nodes.unwrap_or(limits.nodes);
            }
        }
        limits
    }
}
