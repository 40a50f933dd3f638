//! Calls a file's functions, and records for each whether it agrees with the rules.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::engine::Position;
use crate::play::failure::Failure;
use crate::play::outside::Wait;
use crate::play::python::host::{Answer, CHOOSE_MOVE, Host, Keep, call_text};
use crate::play::python::values;

const CALL_TIMEOUT: Duration = Duration::from_secs(10);
/// A `choose_move` may think at length, so it is asked only for this long in all.
const TIME_FOR_CHOOSING: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub enum Finding {
    Missing,
    /// The number of calls that agreed. With none, the function could not be checked.
    Agrees(usize),
    Differs(Box<Difference>),
}

#[derive(Debug)]
pub struct Difference {
    /// `None` for a function that makes the first board.
    pub board: Option<Position>,
    pub call: String,
    pub given: Observed,
    /// `None` stands for any legal move.
    pub expected: Option<Observed>,
}

#[derive(Debug)]
pub enum Observed {
    Value(String),
    /// The squares of a row after the call.
    Board(String),
    /// What `pieces` counts after the call, for Dark and for Light.
    Counts([String; 2]),
    Failure(Failure),
}

/// One call, on a board that shows `position`.
pub struct Case<'a> {
    pub function: &'static str,
    pub arguments: &'a [Value],
    pub position: Option<Position>,
}

pub struct Verifier<'a> {
    host: Host,
    findings: Vec<(&'static str, Finding)>,
    /// The interpreter has hung or gone, so nothing more can be asked.
    host_is_dead: bool,
    /// Some boards were not tried, since the file's own functions could not make them.
    pub has_skipped_boards: bool,
    time_choosing: Duration,
    stop: &'a AtomicBool,
}

impl<'a> Verifier<'a> {
    pub fn new(host: Host, functions: &[&'static str], stop: &'a AtomicBool) -> Verifier<'a> {
        let at_first = |&name: &&'static str| {
            (name, if host.has(name) { Finding::Agrees(0) } else { Finding::Missing })
        };
        Verifier {
            findings: functions.iter().map(at_first).collect(),
            host,
            host_is_dead: false,
            has_skipped_boards: false,
            time_choosing: Duration::ZERO,
            stop,
        }
    }

    pub fn findings(self) -> Vec<(&'static str, Finding)> {
        self.findings
    }

    pub fn has(&self, function: &str) -> bool {
        self.host.has(function)
    }

    fn finding(&mut self, function: &str) -> &mut Finding {
        let listed = self.findings.iter_mut().find(|(name, _)| *name == function);
        &mut listed.expect("it is one of the exercise's").1
    }

    /// Whether the file has `function`, and it has agreed so far. Cases come smallest first, so the
    /// first difference is the one to keep.
    pub fn should_test(&mut self, function: &str) -> bool {
        !self.host_is_dead && matches!(self.finding(function), Finding::Agrees(_))
    }

    /// A call whose result is not recorded.
    pub fn call(
        &mut self,
        function: &str,
        arguments: &[Value],
        keep: Keep,
    ) -> Result<Answer, Failure> {
        if self.host_is_dead {
            return Err(Failure::Stopped);
        }
        let result =
            self.host.call(function, arguments, keep, Wait::at_most(CALL_TIMEOUT, self.stop));
        self.host_is_dead =
            matches!(result, Err(ref failure) if !matches!(failure, Failure::Raised { .. }));
        result
    }

    /// Records that `case` agreed, if `given` is `None`, or else how it differed. True if it
    /// agreed.
    pub fn judge(&mut self, case: &Case, given: Option<Observed>, expected: Observed) -> bool {
        let call = call_text(case.function, case.arguments);
        self.record(
            case.function,
            given.map(|given| Difference {
                board: case.position,
                call,
                given,
                expected: Some(expected),
            }),
        )
    }

    fn record(&mut self, function: &str, difference: Option<Difference>) -> bool {
        let agrees = difference.is_none();
        let finding = self.finding(function);
        match (&mut *finding, difference) {
            // The call that hung or ended the interpreter has been recorded already.
            (_, Some(Difference { given: Observed::Failure(Failure::Stopped), .. })) => {}
            (Finding::Agrees(calls), None) => *calls += 1,
            (Finding::Agrees(_), Some(difference)) => {
                *finding = Finding::Differs(Box::new(difference))
            }
            _ => {}
        }
        agrees
    }

    /// Makes the call, and judges what comes back by `is_right`.
    pub fn test(
        &mut self,
        case: &Case,
        keep: Keep,
        expected: &str,
        is_right: impl FnOnce(&Result<Answer, Failure>) -> bool,
    ) -> bool {
        let result = self.call(case.function, case.arguments, keep);
        let given = match result {
            _ if is_right(&result) => None,
            Ok(answer) => Some(Observed::Value(answer.shown)),
            Err(failure) => Some(Observed::Failure(failure)),
        };
        self.judge(case, given, Observed::Value(expected.to_owned()))
    }

    pub fn may_choose(&mut self, position: &Position) -> bool {
        self.should_test(CHOOSE_MOVE)
            && self.time_choosing < TIME_FOR_CHOOSING
            && position.outcome().is_none()
    }

    /// Tests `choose_move`, for which any legal move is right.
    pub fn test_choice(&mut self, board: Value, position: &Position) {
        let started = Instant::now();
        let chosen =
            values::choose(&mut self.host, board, position, Wait::at_most(CALL_TIMEOUT, self.stop));
        self.time_choosing += started.elapsed();
        let difference = chosen.err().map(|failure| {
            self.host_is_dead =
                !matches!(failure, Failure::Raised { .. } | Failure::Returned { .. });
            let call = values::choosing_call(&self.host, position);
            Difference {
                board: Some(*position),
                call,
                given: Observed::Failure(failure),
                expected: None,
            }
        });
        self.record(CHOOSE_MOVE, difference);
    }
}
