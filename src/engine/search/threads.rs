//! One search on several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::analysis::Analysis;
use super::node::Root;
use super::searchable::{Evaluate, Searchable};
use super::tree::{Search, Searcher};

impl Search<'_> {
    /// Lazy SMP: helper threads search the same root, and share only the transposition table.
    pub fn run<P: Searchable>(
        &self,
        root: &Root<P>,
        eval_data: &P::EvalData,
        evaluator: impl Evaluate<P>,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.tt.next_generation();
        let is_finished = AtomicBool::new(false);
        let helping = Search { stop: &is_finished, ..*self };
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            for _ in 1..self.limits.threads {
                let evaluator = evaluator.clone();
                let help =
                    move || Searcher::new(helping, eval_data, evaluator).run(root, &mut |_| {});
                // The search does without a thread that the system refuses.
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            let mut deepest = Searcher::new(*self, eval_data, evaluator).run(root, report);
            is_finished.store(true, Relaxed);

            let mut nodes = deepest.nodes;
            for helped in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                nodes += helped.nodes;
                if helped.depth > deepest.depth {
                    deepest = helped;
                }
            }
            Analysis { nodes, ..deepest }
        })
    }
}
