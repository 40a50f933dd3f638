//! The real program: by its command line, and in a pseudo-terminal.

#[cfg(unix)]
mod bots;
mod commands;
#[cfg(unix)]
mod disk;
mod files;
mod hub;
#[cfg(unix)]
mod images;
mod layering;
#[cfg(unix)]
mod lost_work;
#[cfg(unix)]
mod manners;
mod matches;
mod plain;
mod python;
mod systems;
mod tablebase;
#[cfg(unix)]
mod terminal;
mod verify;
#[cfg(unix)]
mod whole_games;
mod workshop;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_overleap");

struct Output {
    status: i32,
    out: String,
    err: String,
}

/// A home folder of the test's own.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn variables(&self) -> [(&'static str, PathBuf); 4] {
        [
            ("XDG_DATA_HOME", self.0.path().into()),
            ("XDG_CONFIG_HOME", self.0.path().into()),
            ("APPDATA", self.0.path().into()),
            ("LC_ALL", "C.UTF-8".into()),
        ]
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(args.split_whitespace())
            .envs(self.variables())
            .current_dir(env!("CARGO_MANIFEST_DIR"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str, input: &str) -> Output {
        finish(self.command(args), input)
    }

    fn saved_games(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.0.path().join("overleap/games")).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension() == Some(Path::new("pdn").as_os_str()))
            .collect()
    }
}

fn finish(mut command: Command, input: &str) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn run(args: &str) -> Output {
    Home::new().run(args, "")
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
