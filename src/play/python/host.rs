//! A Python interpreter with one file loaded in it, whose functions we call.

use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::play::failure::Failure;
use crate::play::outside::{Log, Process, Wait};

pub const CHOOSE_MOVE: &str = "choose_move";
/// The time for starting Python and running the file's top level.
pub const LOAD_TIMEOUT: Duration = Duration::from_secs(20);

const SCRIPT: &str = include_str!("../../../assets/python/host.py");
const INTERPRETER_VARIABLE: &str = "OVERLEAP_PYTHON";
/// The script comes as the first line of input, since a batch file cannot pass on line breaks.
const RUN_FIRST_LINE: &str = "import sys; exec(eval(sys.stdin.readline()))";
/// On Windows a virtual environment has no `python3`, so that name would lead out of it.
const USUAL_INTERPRETERS: [&str; 3] =
    if cfg!(windows) { ["python", "py", "python3"] } else { ["python3", "python", "py"] };

/// A variable in the interpreter that holds a board between calls, since a board may be of any
/// type.
#[derive(Clone, Copy)]
pub enum Slot {
    Board,
    /// A copy that a function is free to change.
    Spare,
}

impl Slot {
    fn name(self) -> &'static str {
        match self {
            Slot::Board => "board",
            Slot::Spare => "spare",
        }
    }

    /// The argument that stands for the board in this slot.
    pub fn held(self) -> Value {
        json!({ "slot": self.name() })
    }
}

/// Which part of a call's result is stored in a slot.
#[derive(Clone, Copy)]
pub enum Keep {
    Nothing,
    Result(Slot),
    /// The result, if it is a board: a function may change its board or return a new one.
    IfBoard(Slot),
    /// The second item of a pair, if it is a board. The answer is then a list of the first alone.
    Second(Slot),
}

/// A call of one of the file's functions, or of one of the host's, whose names start with a colon.
#[derive(Clone)]
pub struct Call {
    pub function: &'static str,
    pub arguments: Vec<Value>,
    pub keep: Keep,
    /// Whether the answer should say what the row in `Slot::Board` holds afterwards.
    pub looks: bool,
}

impl Call {
    pub fn new(function: &'static str, arguments: impl Into<Vec<Value>>, keep: Keep) -> Call {
        Call { function, arguments: arguments.into(), keep, looks: false }
    }

    pub fn looking(self) -> Call {
        Call { looks: true, ..self }
    }

    /// "check_move(board, 0, 2)".
    pub fn text(&self) -> String {
        let arguments: Vec<String> = self.arguments.iter().map(shown).collect();
        format!("{}({})", self.function.trim_start_matches(':'), arguments.join(", "))
    }

    fn json(&self) -> Value {
        let (how, slot) = match self.keep {
            Keep::Nothing => ("", Slot::Board),
            Keep::Result(slot) => ("result", slot),
            Keep::IfBoard(slot) => ("if_board", slot),
            Keep::Second(slot) => ("second", slot),
        };
        json!([self.function, self.arguments, how, slot.name()])
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// Tuples and sets are arrays, and whatever JSON has no form for is an empty object. For a
    /// result that is kept, whether it is anything but `None`.
    pub value: Value,
    /// The result's `repr`.
    pub shown: String,
    pub is_set: bool,
    /// The board's squares, if iterating it gives only squares.
    pub row: Option<String>,
    /// What iterating it gives otherwise, if it can be iterated at all.
    pub odd_row: Option<String>,
    error: Option<String>,
    traceback: Vec<String>,
    functions: Vec<String>,
    wants_legal_moves: bool,
    cut_short: Option<CutShort>,
}

/// The file's top level ended at this line, by `input()`, `exit()` or an exception of this name.
#[derive(Clone, Debug, Deserialize)]
pub struct CutShort {
    pub cause: String,
    pub line: usize,
}

pub struct Host {
    process: Process,
    pub functions: Vec<String>,
    /// The file's `choose_move` takes the legal moves as a third argument.
    pub wants_legal_moves: bool,
    pub cut_short: Option<CutShort>,
}

/// An argument as Python would show it. Every board is just `board`.
pub fn shown(argument: &Value) -> String {
    let list = |items: &[Value]| items.iter().map(shown).collect::<Vec<_>>().join(", ");
    match (argument, argument.get("tuple")) {
        (_, Some(Value::Array(items))) => format!("({})", list(items)),
        (Value::Array(items), _) => format!("[{}]", list(items)),
        (Value::Object(_), _) => "board".to_owned(),
        (Value::String(text), _) => format!("'{text}'"),
        (Value::Bool(true), _) => "True".to_owned(),
        (Value::Bool(false), _) => "False".to_owned(),
        (Value::Null, _) => "None".to_owned(),
        (Value::Number(number), _) => number.to_string(),
    }
}

/// Starts the first interpreter that reports itself ready.
fn start_interpreter(log: &Log, wait: Wait) -> Result<Process, Failure> {
    let chosen = std::env::var(INTERPRETER_VARIABLE).ok().filter(|name| !name.is_empty());
    let names =
        chosen.map_or_else(|| USUAL_INTERPRETERS.map(str::to_owned).to_vec(), |name| vec![name]);
    let mut too_old = None;
    for name in &names {
        let mut command = Command::new(name);
        // Unbuffered, in UTF-8, and leaving no compiled files in the author's folder.
        command
            .args(["-u", "-B", "-X", "utf8", "-c", RUN_FIRST_LINE])
            .env("PYTHONIOENCODING", "utf-8:replace");
        let Ok(mut process) = Process::start(command, log) else { continue };
        process.send(json!(SCRIPT).to_string());
        match process.receive(wait) {
            Ok(line) if line == "ready" => return Ok(process),
            Err(Failure::Stopped) => return Err(Failure::Stopped),
            Ok(line) => {
                let version = line.strip_prefix("too old: ").map(str::to_owned);
                too_old = too_old
                    .or(version.map(|version| Failure::OldPython { name: name.clone(), version }));
            }
            Err(_) => {}
        }
    }
    Err(too_old.unwrap_or(Failure::NoPython(names)))
}

fn receive(process: &mut Process, call: Option<&Call>, wait: Wait) -> Result<Answer, Failure> {
    let answer: Answer =
        serde_json::from_str(&process.receive(wait)?).map_err(anyhow::Error::from)?;
    match answer.error {
        Some(name) => {
            Err(Failure::Raised { call: call.map(Call::text), name, traceback: answer.traceback })
        }
        None => Ok(answer),
    }
}

impl Host {
    pub fn load(path: &str, log: &Log, wait: Wait) -> Result<Host, Failure> {
        if !std::path::Path::new(path).is_file() {
            return Err(Failure::CannotStart(format!("there is no file {path}")));
        }
        let mut process = start_interpreter(log, wait)?;
        process.send(json!({ "load": path }).to_string());
        let Answer { functions, wants_legal_moves, cut_short, .. } =
            receive(&mut process, None, wait)?;
        Ok(Host { process, functions, wants_legal_moves, cut_short })
    }

    pub fn has(&self, function: &str) -> bool {
        self.functions.iter().any(|known| known == function)
    }

    /// The names that `function` mentions, itself or through the file's other functions.
    pub fn names_used_by(&mut self, function: &str, wait: Wait) -> Result<Vec<String>, Failure> {
        self.process.send(json!({ "uses": function }).to_string());
        Ok(receive(&mut self.process, None, wait)?.functions)
    }

    /// Sends calls all at once, each after the calls that set up its board. `answer` must then be
    /// asked for each in turn.
    pub fn send<'a>(&mut self, calls: impl IntoIterator<Item = (&'a [Call], &'a Call)>) {
        let request = |(setup, call): (&[Call], &Call)| {
            let setup: Vec<Value> = setup.iter().map(Call::json).collect();
            json!({ "setup": setup, "call": call.json(), "looks": call.looks }).to_string()
        };
        self.process.send(calls.into_iter().map(request).collect::<Vec<_>>().join("\n"));
    }

    pub fn answer(&mut self, call: &Call, wait: Wait) -> Result<Answer, Failure> {
        receive(&mut self.process, Some(call), wait)
    }

    pub fn call(&mut self, call: &Call, wait: Wait) -> Result<Answer, Failure> {
        self.send([(&[][..], call)]);
        self.answer(call, wait)
    }
}
