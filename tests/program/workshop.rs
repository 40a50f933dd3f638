//! A folder with someone's programs in it, in which the game is run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{Home, Output, finish};

pub const TRIANGLE: &str = include_str!("../exercises/triangle/own_class.py");
pub const CHECKERS: &str = include_str!("../exercises/checkers/dictionary.py");

/// The interpreter itself, since a launcher in front of it may take longer to start than it does.
static PYTHON: LazyLock<Option<OsString>> = LazyLock::new(|| {
    let path_of = |name| {
        let print_path = ["-c", "import sys; print(sys.executable)"];
        let output = Command::new(name).args(print_path).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    };
    std::env::var_os(PYTHON_VARIABLE)
        .or_else(|| ["python3", "python", "py"].iter().find_map(path_of))
});
pub const PYTHON_VARIABLE: &str = "OVERLEAP_PYTHON";

pub struct Workshop(pub Home);

/// `text` with one passage changed.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} to edit");
    text.replacen(old, new, 1)
}

impl Workshop {
    pub fn new() -> Workshop {
        Workshop(Home::new())
    }

    /// `None` where there is no Python, which only Python players need. `.ci/run` names one.
    pub fn with_python() -> Option<Workshop> {
        PYTHON.is_some().then(Workshop::new)
    }

    pub fn folder(&self) -> &Path {
        self.0.0.path()
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    /// `args` are split as a shell would split them.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.0.command("");
        command.args(shlex::split(args).unwrap()).current_dir(self.folder());
        command.envs(PYTHON.as_ref().map(|python| (PYTHON_VARIABLE, python)));
        command
    }

    pub fn python(&self) -> Command {
        Command::new(PYTHON.as_ref().unwrap())
    }

    /// Runs Python in the folder. It must succeed.
    pub fn run_python(&self, args: &[&str]) {
        let output = self.python().args(args).current_dir(self.folder()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn run(&self, args: &str, input: &str) -> Output {
        finish(self.command(args), input)
    }
}

#[track_caller]
pub fn assert_has(text: &str, passages: &[&str]) {
    for passage in passages {
        assert!(text.contains(passage), "no {passage:?} in\n{text}");
    }
}
