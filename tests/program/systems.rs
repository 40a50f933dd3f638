//! Where systems differ: commands, interpreters, and time spent suspended.

use crate::workshop::{PYTHON_VARIABLE, Workshop, assert_has};
use crate::{finish, json_lines};

const FIRST_MOVE: &str = "def choose_move(board, player, legal): return legal[0]";
/// A bot that thinks for as many seconds as its argument says.
const BOT: &str = "import json, sys, time
for turn in sys.stdin:
    open('asked', 'w').close()
    time.sleep(float(sys.argv[1]))
    print(json.loads(turn)['legal'][-1], flush=True)";

fn bot(shop: &Workshop, seconds: f32) -> String {
    shop.write("bots/b.py", BOT);
    let (python, separator) =
        (shop.python().get_program().display().to_string(), std::path::MAIN_SEPARATOR);
    format!("bot:\"{python}\" bots{separator}b.py {seconds}")
}

/// A script that runs Python with `arguments` before its own.
fn shim(shop: &Workshop, arguments: &str) -> std::path::PathBuf {
    let python = shop.python().get_program().display().to_string();
    #[cfg(windows)]
    return shop.write("shim.bat", &format!("@\"{python}\" {arguments} %*\r\n"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let path = shop.write("shim", &format!("#!/bin/sh\nexec \"{python}\" {arguments} \"$@\""));
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        path
    }
}

#[test]
fn a_command_is_split_as_the_system_does_and_a_first_move_has_only_its_time() {
    let Some(shop) = Workshop::with_python() else { return };
    for (seconds, forfeit) in [(0.0, None), (4.0, Some("time: gave no answer within 1.5 s"))] {
        let mut command = shop.command("match triangle --width 3 --games 1 --time 500 --json");
        command.args([&bot(&shop, seconds), "random"]);
        let output = finish(command, "");
        let game = &json_lines(&output.out)[0];
        assert_eq!(game["forfeit"].as_str(), forfeit, "{}", output.err);
        assert!(forfeit.is_none() || game["plies"] == 0);
    }
}

#[test]
fn python_may_be_a_shim_and_one_that_is_too_old_is_named() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("game.py", FIRST_MOVE);
    shop.write(
        "old.py",
        "import sys\nsys.version_info, sys.version = (3, 6), '3.6.9 x'\nexec(sys.argv[-1])",
    );
    let with_shim = |arguments| {
        let mut command = shop.command("match triangle game.py random --games 1 --jobs 1");
        command.env(PYTHON_VARIABLE, shim(&shop, arguments));
        finish(command, "")
    };
    assert_has(&with_shim("").out, &["Triangle: 1 game"]);
    assert_has(&with_shim("old.py").err, &["needs Python 3.7 or later, but", "is 3.6.9."]);
    assert!(include_str!("../../assets/python/host.py").is_ascii());
}

#[cfg(windows)]
#[test]
fn a_virtual_environment_is_preferred_to_a_python3_later_on_the_path() {
    let Some(shop) = Workshop::with_python() else { return };
    let scripts = ["mine", "other"].map(|name| {
        shop.run_python(&["-m", "venv", "--without-pip", name]);
        shop.folder().join(name).join("Scripts")
    });
    std::fs::copy(scripts[1].join("python.exe"), scripts[1].join("python3.exe")).unwrap();
    shop.write("game.py", &format!("import sys\nassert sys.prefix.endswith('mine')\n{FIRST_MOVE}"));
    let mut command = shop.command("match triangle game.py random --games 1 --jobs 1");
    command.env_remove(PYTHON_VARIABLE).env("PATH", std::env::join_paths(scripts).unwrap());
    let output = finish(command, "");
    assert_eq!(output.status, 0, "{}", output.err);
}

/// The bot goes on thinking meanwhile, for longer than it may.
#[cfg(unix)]
#[test]
fn time_spent_suspended_is_not_charged_to_a_bot() {
    let Some(shop) = Workshop::with_python() else { return };
    let cases = [
        "match triangle --position T:.T. --games 1 --time 200",
        "play triangle --position T:.T. --plain --clock 0.02 --second random --first",
    ];
    for arguments in cases {
        let mut command = shop.command(arguments);
        command.arg(bot(&shop, 2.2)).args(arguments.starts_with("match").then_some("random"));
        let child = command.spawn().unwrap();
        let signal = |name| {
            std::process::Command::new("sh")
                .args(["-c", &format!("kill {name} {}", child.id())])
                .status()
                .unwrap()
        };
        assert!(crate::terminal::eventually(
            || std::fs::remove_file(shop.folder().join("asked")).is_ok()
        ));
        std::thread::sleep(std::time::Duration::from_millis(50));
        signal("-STOP");
        std::thread::sleep(std::time::Duration::from_secs(2));
        signal("-CONT");
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        let took = output.split(" took ").nth(1).and_then(|rest| rest.split(" ms ").next());
        let is_charged =
            output.contains("time") || took.is_some_and(|ms| ms.parse::<f32>().unwrap() > 2000.0);
        assert!(
            !is_charged && (output.contains("far end") || output.contains("100.0%")),
            "{output}"
        );
    }
}
