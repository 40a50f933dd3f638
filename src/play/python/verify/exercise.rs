//! Tells which exercise a file is, and has it checked.

use std::sync::atomic::AtomicBool;

use super::examiner::{Difference, Examiner, Finding};
use super::{checkers, row};
use crate::engine::GameKind;
use crate::play::failure::Failure;
use crate::play::outside::{Log, Wait};
use crate::play::python::host::{CHOOSE_MOVE, Host, LOADING};

pub struct Verification {
    pub kind: GameKind,
    /// For each of the exercise's functions, in its order.
    pub findings: Vec<(&'static str, Finding)>,
    /// The file's own functions could not make them, so nothing was tried there.
    pub has_passed_boards_over: bool,
}

impl Verification {
    /// Those that the file has, but that could not be called at all.
    pub fn unchecked(&self) -> Vec<&'static str> {
        let unchecked =
            self.findings.iter().filter(|(_, finding)| matches!(finding, Finding::Agrees(0)));
        unchecked.map(|&(function, _)| function).collect()
    }

    pub fn differences(&self) -> impl Iterator<Item = (&'static str, &Difference)> {
        self.findings.iter().filter_map(|(function, finding)| match finding {
            Finding::Differs(difference) => Some((*function, &**difference)),
            _ => None,
        })
    }
}

type Examination = fn(&mut Examiner);

pub enum Unverifiable {
    Failed(Failure),
    /// With the functions of each exercise.
    NoExercise(Vec<(GameKind, &'static [&'static str])>),
}

pub fn verify(path: &str) -> Result<Verification, Unverifiable> {
    let stop = AtomicBool::new(false);
    let host = Host::load(path, &Log::default(), Wait::at_most(LOADING, &stop))
        .map_err(Unverifiable::Failed)?;
    // Both exercises have a `choose_move`, so that tells nothing.
    let clues = |functions: &[&str]| {
        functions.iter().filter(|&&name| name != CHOOSE_MOVE && host.has(name)).count()
    };
    let exercises: [(GameKind, &[&str], Examination); 2] = [
        (checkers::kind(), checkers::FUNCTIONS, checkers::examine),
        (GameKind::with_widths().0, row::FUNCTIONS, row::examine),
    ];
    let likeliest = exercises
        .into_iter()
        .filter(|(_, functions, _)| clues(functions) > 0)
        .max_by_key(|(_, functions, _)| clues(functions));
    let Some((kind, functions, examine)) = likeliest else {
        return Err(Unverifiable::NoExercise(
            exercises.iter().rev().map(|&(kind, functions, _)| (kind, functions)).collect(),
        ));
    };
    let mut examiner = Examiner::new(host, functions, &stop);
    examine(&mut examiner);
    Ok(Verification {
        kind,
        has_passed_boards_over: examiner.has_passed_boards_over,
        findings: examiner.findings(),
    })
}
