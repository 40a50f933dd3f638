//! `overleap verify`: one file for its author, or a whole class for its teacher.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::args::VerifyArgs;
use super::output::{Explained, print_json, print_report, progress_bar, warn};
use crate::engine::Program;
use crate::play::python::verify::{Exercise, Status, Verification, verify};
use crate::play::workers::on_all_cores;
use crate::store::spreadsheet::{Spreadsheet, as_text};
use crate::store::{Folders, submissions};
use crate::words;

const FIRST_HEADINGS: [&str; 3] = ["name", "file", "exercise"];

#[derive(Serialize)]
struct FunctionLine<'a> {
    file: &'a str,
    /// `None` for a file of no known exercise.
    function: Option<&'static str>,
    status: &'static str,
    calls: usize,
    failures: usize,
    message: String,
}

fn files_at(paths: &[PathBuf]) -> Result<Vec<String>> {
    let (mut files, mut empty_folders) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found = submissions::find(path, &Exercise::all().map(|one| one.file_name))?;
        if found.files.is_empty() {
            empty_folders.push((path.clone(), false));
        } else {
            empty_folders.extend(found.empty_folders);
        }
        files.extend(found.files);
    }
    let nothing_in = |folder: &Path| words::verify::nothing_in(&folder.display().to_string());
    let Some(usual_name) = files.first().and_then(|file| file.file_name()).map(PathBuf::from)
    else {
        bail!("{}; name other files one by one", nothing_in(&paths[0]));
    };
    for (folder, has_python) in empty_folders {
        warn(&nothing_in(&folder));
        // Someone who has misnamed their file still gets a row.
        files.extend(has_python.then(|| folder.join(&usual_name)));
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or(file.clone())));
    Ok(files.iter().map(|file| file.display().to_string()).collect())
}

/// Each once, in the order of the exercises.
fn functions_of(exercises: impl IntoIterator<Item = Exercise>) -> Vec<&'static str> {
    let mut functions = Vec::new();
    for &function in exercises.into_iter().flat_map(|exercise| exercise.functions) {
        if !functions.contains(&function) {
            functions.push(function);
        }
    }
    functions
}

fn rows(files: &[String], graded: &[(String, Verification)]) -> Vec<Vec<String>> {
    let kind_of = |verification: &Verification| verification.exercise.map(|exercise| exercise.kind);
    let is_set =
        |exercise: &Exercise| graded.iter().any(|(_, one)| kind_of(one) == Some(exercise.kind));
    let functions = functions_of(Exercise::all().into_iter().filter(is_set));
    let row = |(file, (name, verification)): (&String, &(String, Verification))| {
        let kind = kind_of(verification).map(|kind| kind.to_string()).unwrap_or_default();
        let status =
            |function: &&str| verification.status_of(function).map_or("", <&str>::from).to_owned();
        [as_text(name), as_text(file), kind]
            .into_iter()
            .chain(functions.iter().map(status))
            .collect()
    };
    let headings = FIRST_HEADINGS.iter().chain(&functions).map(|&heading| heading.to_owned());
    [headings.collect()].into_iter().chain(files.iter().zip(graded).map(row)).collect()
}

fn print_lines(out: &mut impl Write, file: &str, verification: &Verification) -> Result<()> {
    let (None, Some(problem)) = (verification.exercise, words::verify::problem(file, verification))
    else {
        return verification.findings.iter().try_for_each(|finding| {
            let line = FunctionLine {
                file,
                function: Some(finding.function),
                status: finding.status().into(),
                calls: finding.calls,
                failures: finding.failures,
                message: words::verify::message(file, verification, finding),
            };
            print_json(out, &line)
        });
    };
    let (status, message) = (Status::Unchecked.into(), problem.to_string());
    print_json(out, &FunctionLine { file, function: None, status, calls: 0, failures: 0, message })
}

pub fn run(args: &VerifyArgs) -> Result<()> {
    let (files, folders) = (files_at(&args.paths)?, Folders::of_user());
    let headings = [&FIRST_HEADINGS[..], &functions_of(Exercise::all())].concat();
    let reserve = |path| Spreadsheet::reserve(&folders, path, &headings);
    let sheet = args.csv.as_deref().map(reserve).transpose()?;

    let bar = progress_bar(files.len(), "files")?;
    let verifications = on_all_cores(&files, |file| {
        let verification = verify(file);
        bar.inc(1);
        verification
    });
    bar.finish_and_clear();
    let programs: Vec<Program> = files.iter().cloned().map(Program::Python).collect();
    let names = programs.iter().map(|program| program.title_among(&programs));
    let graded: Vec<(String, Verification)> = names.zip(verifications).collect();

    if let Some(sheet) = sheet {
        sheet.write(&folders, &rows(&files, &graded))?;
    }
    for (file, (_, verification)) in files.iter().zip(&graded).filter(|_| args.json) {
        print_lines(&mut io::stdout(), file, verification)?;
    }
    if let ([file], [(_, verification)]) = (&files[..], &graded[..]) {
        if let Some(problem) = words::verify::problem(file, verification) {
            bail!(Explained(problem));
        }
        print_report(&words::verify::report(file, verification), args.json)?;
        ensure!(verification.is_right(), words::verify::shortfall(verification));
    } else {
        print_report(&words::verify::class(&graded), args.json)?;
        let wrong = graded.iter().filter(|(_, verification)| !verification.is_right()).count();
        ensure!(wrong == 0, "{wrong} of {} files did not pass", graded.len());
    }
    Ok(())
}
