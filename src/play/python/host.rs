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
const USUAL_INTERPRETERS: [&str; 3] = ["python3", "python", "py"];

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
    /// The second item of a pair. The answer is then a list of the first alone.
    Second(Slot),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// Tuples and sets are arrays, and whatever JSON has no form for is an empty object.
    pub value: Value,
    /// The result's `repr`.
    pub shown: String,
    error: Option<String>,
    traceback: Vec<String>,
    functions: Vec<String>,
    wants_legal_moves: bool,
}

impl Answer {
    /// Empty unless the result is a string.
    pub fn into_text(self) -> String {
        self.value.as_str().unwrap_or_default().to_owned()
    }
}

pub struct Host {
    process: Process,
    functions: Vec<String>,
    /// The file's `choose_move` takes the legal moves as a third argument.
    pub wants_legal_moves: bool,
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

/// "check_move(board, 0, 2)".
pub fn call_text(function: &str, arguments: &[Value]) -> String {
    let arguments: Vec<String> = arguments.iter().map(shown).collect();
    match function {
        ":letters" => "list(board)".to_owned(),
        _ => format!("{}({})", function.trim_start_matches(':'), arguments.join(", ")),
    }
}

/// Starts the first interpreter that reports itself ready.
fn start_interpreter(log: &Log, wait: Wait) -> Result<Process, Failure> {
    let chosen = std::env::var(INTERPRETER_VARIABLE).ok().filter(|name| !name.is_empty());
    let names =
        chosen.map_or_else(|| USUAL_INTERPRETERS.map(str::to_owned).to_vec(), |name| vec![name]);
    for name in &names {
        let mut command = Command::new(name);
        // Unbuffered, in UTF-8, and leaving no compiled files in the author's folder.
        command
            .args(["-u", "-B", "-X", "utf8", "-c", SCRIPT])
            .env("PYTHONIOENCODING", "utf-8:replace");
        let Ok(mut process) = Process::start(command, log) else { continue };
        match process.receive(wait) {
            Ok(line) if line == "ready" => return Ok(process),
            Err(Failure::Stopped) => return Err(Failure::Stopped),
            _ => {}
        }
    }
    Err(Failure::NoPython(names))
}

fn ask(
    process: &mut Process,
    request: &Value,
    call: impl FnOnce() -> Option<String>,
    wait: Wait,
) -> Result<Answer, Failure> {
    process.send(request.to_string());
    let answer: Answer =
        serde_json::from_str(&process.receive(wait)?).map_err(anyhow::Error::from)?;
    match answer.error {
        Some(name) => Err(Failure::Raised { call: call(), name, traceback: answer.traceback }),
        None => Ok(answer),
    }
}

impl Host {
    pub fn load(path: &str, log: &Log, wait: Wait) -> Result<Host, Failure> {
        if !std::path::Path::new(path).is_file() {
            return Err(Failure::CannotStart(format!("there is no file {path}")));
        }
        let mut process = start_interpreter(log, wait)?;
        let loaded = ask(&mut process, &json!({ "load": path }), || None, wait)?;
        Ok(Host {
            process,
            functions: loaded.functions,
            wants_legal_moves: loaded.wants_legal_moves,
        })
    }

    pub fn has(&self, function: &str) -> bool {
        self.functions.iter().any(|known| known == function)
    }

    /// A `function` that starts with a colon is one of the host's helpers.
    pub fn call(
        &mut self,
        function: &str,
        arguments: &[Value],
        keep: Keep,
        wait: Wait,
    ) -> Result<Answer, Failure> {
        let (how, slot) = match keep {
            Keep::Nothing => ("", Slot::Board),
            Keep::Result(slot) => ("result", slot),
            Keep::IfBoard(slot) => ("if_board", slot),
            Keep::Second(slot) => ("second", slot),
        };
        let request =
            json!({ "name": function, "arguments": arguments, "keep": how, "slot": slot.name() });
        ask(&mut self.process, &request, || Some(call_text(function, arguments)), wait)
    }
}
