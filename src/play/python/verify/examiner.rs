//! Calls a file's functions and keeps their failures. It outlasts a function that hangs or exits.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::findings::{Example, Failed, Fault, Finding, Obstacle, Wanted, excuse_callers};
use crate::engine::{Move, Position};
use crate::play::failure::{BadReturn, Failure};
use crate::play::outside::{Log, Stopwatch, Wait};
use crate::play::python::host::{Answer, CHOOSE_MOVE, Call, Host, Keep, LOAD_TIMEOUT, Slot};
use crate::play::python::values;

const CALL_TIMEOUT: Duration = Duration::from_secs(3);
const CHOICE_TIMEOUT: Duration = Duration::from_secs(10);
/// A rule is too slow to check once it has taken `CALL_TIMEOUT` more than this for each call.
const TIME_FOR_A_CALL: Duration = Duration::from_millis(5);
/// `choose_move` always gets so many boards, and more while it has thought for less than this.
const MAIN_CHOICES: usize = 16;
const TIME_FOR_CHOICES: Duration = Duration::from_secs(2);
/// A function that has hung on boards of this many widths is not called again.
const MOST_HANGS: usize = 2;
const MOST_RESTARTS: usize = 8;
/// Calls are sent so many at a time, since each wait for the interpreter costs more than a call.
const BATCH: usize = 64;

/// A position, and how to put it on the file's board.
#[derive(Clone)]
pub struct Stage {
    pub position: Position,
    pub played: Vec<Move>,
    pub setup: Vec<Call>,
    /// The function whose board this only stands in for, so that an exception proves nothing.
    pub stands_in_for: Option<&'static str>,
}

type Judge = dyn Fn(&Answer) -> Vec<Fault>;

pub struct Trial {
    pub call: Call,
    pub wanted: Wanted,
    pub wanted_row: Option<String>,
    /// Whether the board has to be made again afterwards, even if all goes well.
    pub uses_up_board: bool,
    pub judge: Box<Judge>,
}

impl Trial {
    pub fn new<Faults: IntoIterator<Item = Fault>>(
        call: Call,
        wanted: Wanted,
        judge: impl Fn(&Answer) -> Faults + 'static,
    ) -> Trial {
        let judge = Box::new(move |answer: &Answer| judge(answer).into_iter().collect());
        Trial { call, wanted, wanted_row: None, uses_up_board: false, judge }
    }

    pub fn using_up_board(self) -> Trial {
        Trial { uses_up_board: true, ..self }
    }

    pub fn faults(&self, answer: &Result<Answer, Failure>) -> Vec<Fault> {
        match answer {
            Ok(answer) => (self.judge)(answer),
            Err(Failure::Raised { name, traceback, .. }) => {
                let place = traceback.iter().rfind(|line| line.trim_start().starts_with("File "));
                vec![Fault::Raises(name.clone(), place.cloned().unwrap_or_default())]
            }
            Err(Failure::TooSlow(_)) => vec![Fault::Hangs],
            Err(_) => vec![Fault::Exits],
        }
    }
}

#[derive(Default)]
struct Record {
    finding: Finding,
    /// The exercise's functions that it calls.
    callees: Vec<&'static str>,
    time: Duration,
    /// The number of squares of each board on which it hung or exited.
    hung_on: Vec<usize>,
    has_changed_board: bool,
}

pub struct Examiner<'a> {
    path: &'a str,
    /// `None` once the file cannot be loaded again.
    host: Option<Host>,
    restarts: usize,
    wants_legal_moves: bool,
    records: HashMap<&'static str, Record>,
    pub failed: Vec<Failed>,
    stop: &'a AtomicBool,
}

impl<'a> Examiner<'a> {
    pub fn new(
        path: &'a str,
        mut host: Host,
        functions: &[&'static str],
        stop: &'a AtomicBool,
    ) -> Examiner<'a> {
        let wait = Wait::at_most(LOAD_TIMEOUT, stop);
        host.call(&Call::new(":seed", [json!(1)], Keep::Nothing), wait).ok();
        let mut record = |function: &'static str| {
            let used = host.names_used_by(function, wait).unwrap_or_default();
            let is_used =
                |other: &&str| *other != function && used.iter().any(|name| name == other);
            let finding =
                Finding { function, is_missing: !host.has(function), ..Finding::default() };
            let callees = functions.iter().copied().filter(is_used).collect();
            (function, Record { finding, callees, ..Record::default() })
        };
        Examiner {
            path,
            records: functions.iter().map(|&function| record(function)).collect(),
            wants_legal_moves: host.wants_legal_moves,
            host: Some(host),
            restarts: 0,
            failed: Vec::new(),
            stop,
        }
    }

    fn record_of(&mut self, function: &str) -> &mut Record {
        self.records.get_mut(function).expect("it is one of the exercise's")
    }

    pub fn has(&self, function: &str) -> bool {
        !self.records[function].finding.is_missing
    }

    pub fn calls(&self, caller: &str, callee: &str) -> bool {
        self.records[caller].callees.contains(&callee)
    }

    pub fn has_failed(&self, function: &str) -> bool {
        self.failed.iter().any(|failed| failed.function == function)
    }

    /// Notes that `function` has missed some of its checks.
    pub fn obstruct(&mut self, function: &str, obstacle: Obstacle) {
        self.record_of(function).finding.obstacle.get_or_insert(obstacle);
    }

    /// Whether `function` is there, and is worth the wait on this board.
    pub fn may_call(&mut self, function: &str, position: &Position) -> bool {
        let would_hang = |function: &&str| {
            let hung_on = &self.records[function].hung_on;
            hung_on.len() >= MOST_HANGS || hung_on.contains(&position.shape().square_count())
        };
        let Record { finding, callees, time, .. } = &self.records[function];
        let obstacle = if finding.is_missing || would_hang(&function) {
            return false;
        } else if let Some(callee) = callees.iter().copied().find(would_hang) {
            Obstacle::Calls(callee)
        } else if self.host.is_none() {
            Obstacle::File
        } else if function == CHOOSE_MOVE {
            let is_spared = finding.calls >= MAIN_CHOICES && *time > TIME_FOR_CHOICES;
            self.record_of(function).finding.is_spared = is_spared;
            return !is_spared;
        } else if *time > CALL_TIMEOUT + TIME_FOR_A_CALL * finding.calls as u32 {
            Obstacle::TooSlow
        } else {
            return true;
        };
        self.obstruct(function, obstacle);
        false
    }

    /// Makes calls without recording them. There are no answers after one that hangs or exits.
    pub fn ask(&mut self, calls: &[(&[Call], &Call)]) -> Vec<Result<Answer, Failure>> {
        let Some(host) = &mut self.host else { return Vec::new() };
        host.send(calls.iter().copied());
        let mut answers = Vec::new();
        for (_, call) in calls {
            let timeout = if call.function == CHOOSE_MOVE { CHOICE_TIMEOUT } else { CALL_TIMEOUT };
            let started = Stopwatch::start();
            let answer = host.answer(call, Wait::at_most(timeout, self.stop));
            let is_lost = !matches!(answer, Ok(_) | Err(Failure::Raised { .. }));
            answers.push(answer);
            if is_lost {
                self.restart();
                break;
            } else if let Some(record) = self.records.get_mut(call.function) {
                record.time += started.elapsed();
            }
        }
        answers
    }

    /// The answer to one call on a board that `setup` makes, if it gives one.
    pub fn peek(&mut self, setup: &[Call], call: &Call) -> Option<Answer> {
        self.ask(&[(setup, call)]).pop()?.ok()
    }

    fn restart(&mut self) {
        self.host = None;
        self.restarts += 1;
        if self.restarts <= MOST_RESTARTS {
            let wait = Wait::at_most(LOAD_TIMEOUT, self.stop);
            self.host = Host::load(self.path, &Log::default(), wait).ok();
        }
    }

    /// Counts the call of `trial`, and keeps each of its `faults`.
    pub fn record(
        &mut self,
        stage: &Stage,
        trial: &Trial,
        answer: Result<Answer, Failure>,
        faults: &[Fault],
    ) {
        let (function, position) = (trial.call.function, stage.position);
        let record = self.record_of(function);
        record.finding.calls += 1;
        record.has_changed_board |= faults.contains(&Fault::ChangesBoard);
        let excuse = match faults {
            [] => return,
            [Fault::Hangs | Fault::Exits] => {
                record.hung_on.push(position.shape().square_count());
                None
            }
            [Fault::Raises(name, _)] => {
                let callees = &self.records[function].callees;
                let missing =
                    callees.iter().find(|callee| name == "NameError" && !self.has(callee));
                missing
                    .map(|&callee| Obstacle::Calls(callee))
                    .or(stage.stands_in_for.map(Obstacle::Needs))
            }
            _ => None,
        };
        let Trial { call, wanted, wanted_row, .. } = trial;
        let example = Arc::new(Example {
            position,
            played: stage.played.clone(),
            call: call.clone(),
            answer,
            wanted: wanted.clone(),
            wanted_row: wanted_row.clone(),
        });
        let failed = |fault: &Fault| Failed {
            function,
            fault: fault.clone(),
            example: example.clone(),
            excuse,
        };
        self.failed.extend(faults.iter().map(failed));
    }

    /// Runs `trials` on one board, which is made again only after a call may have changed it. It is
    /// not made at first if it `is_ready`. Says whether the last call was made, and was right.
    ///
    /// `settle` records a failure, and says whether that may have changed the board.
    pub fn run_with(
        &mut self,
        stage: &Stage,
        trials: &[Trial],
        mut is_ready: bool,
        mut settle: impl FnMut(&mut Self, usize, Result<Answer, Failure>, Vec<Fault>) -> bool,
    ) -> bool {
        let (mut next, mut last_right) = (0, None);
        while next < trials.len() {
            let mut batch = Vec::new();
            for (index, trial) in trials.iter().enumerate().skip(next).take(BATCH) {
                next = index + 1;
                if self.may_call(trial.call.function, &stage.position) {
                    batch.push((
                        index,
                        (if is_ready { &[][..] } else { &stage.setup }, &trial.call),
                    ));
                    is_ready = !trial.uses_up_board
                        && !self.records[trial.call.function].has_changed_board;
                }
            }
            let (indices, calls): (Vec<usize>, Vec<_>) = batch.into_iter().unzip();
            let answers = if calls.is_empty() { Vec::new() } else { self.ask(&calls) };
            for (index, answer) in indices.into_iter().zip(answers) {
                let faults = trials[index].faults(&answer);
                let is_lost = matches!(faults[..], [Fault::Hangs | Fault::Exits]);
                if faults.is_empty() {
                    self.record(stage, &trials[index], answer, &[]);
                    last_right = Some(index);
                } else if settle(self, index, answer, faults) || is_lost {
                    (next, is_ready) = (index + 1, false);
                    break;
                }
            }
        }
        last_right.map(|index| index + 1) == Some(trials.len())
    }

    /// Like `run_with`, for a board that can be seen.
    pub fn run(&mut self, stage: &Stage, trials: &[Trial]) -> bool {
        self.run_with(stage, trials, false, |examiner, index, answer, faults| {
            let trial = &trials[index];
            let is_remade =
                trial.uses_up_board || examiner.records[trial.call.function].has_changed_board;
            let may_have_changed =
                !answer.as_ref().is_ok_and(|answer| answer.row == trial.wanted_row);
            let has_raised = answer.is_err();
            examiner.record(stage, trial, answer, &faults);
            may_have_changed && !is_remade && !has_raised
        })
    }

    /// Tries `choose_move` for the side to move. Any legal move is right.
    pub fn choose(&mut self, stage: &Stage) {
        let position = stage.position;
        let has_moves = !position.moves().is_empty();
        let call = values::choosing(self.wants_legal_moves, Slot::Board.held(), &position);
        let wanted = if has_moves { Wanted::LegalMove } else { Wanted::Value("None".to_owned()) };
        let trial =
            Trial::new(call, wanted, move |answer| match (has_moves, answer.value.is_null()) {
                (false, is_none) => (!is_none).then_some(Fault::ChoosesWithoutMoves),
                (true, true) => Some(Fault::ReturnsNone),
                (true, false) => {
                    values::read_move(&position, &answer.value).err().map(|bad| match bad {
                        BadReturn::Form => Fault::NotAMove,
                        _ => Fault::IllegalChoice,
                    })
                }
            });
        self.run(stage, &[trial.using_up_board()]);
    }

    /// In the order of `functions`.
    pub fn findings(mut self, functions: &[&str]) -> Vec<Finding> {
        let mut failed = std::mem::take(&mut self.failed);
        excuse_callers(&mut failed, |caller, callee| self.calls(caller, callee));
        let finding = |function: &&str| {
            let mut finding = std::mem::take(&mut self.record_of(function).finding);
            finding.count(&failed);
            finding
        };
        functions.iter().map(finding).collect()
    }
}
