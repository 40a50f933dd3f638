//! A program together with those that it starts. They all end when this is dropped.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

pub struct ProcessGroup {
    pub child: Child,
    has_ended: bool,
    /// It leads their process group, and kills the group when its input closes. That happens however
    /// we end, even by a signal that cannot be caught.
    #[cfg(unix)]
    guard: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        use std::os::unix::process::CommandExt;

        let mut guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        match command.process_group(guard.id().cast_signed()).spawn() {
            Ok(child) => Ok(ProcessGroup { child, has_ended: false, guard }),
            Err(error) => {
                guard.wait()?;
                Err(error)
            }
        }
    }

    fn kill_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        kill_process_group(Pid::from_child(&self.guard), Signal::KILL).ok();
        self.guard.wait().ok();
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        Ok(ProcessGroup { child: command.spawn()?, has_ended: false })
    }

    fn kill_group(&mut self) {
        let mut kill = Command::new("taskkill");
        kill.args(["/T", "/F", "/PID", &self.child.id().to_string()]);
        kill.stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
    }
}

impl ProcessGroup {
    /// Returns the status of its head.
    pub fn end(&mut self) -> Option<ExitStatus> {
        // A second time, their numbers might be other programs'.
        if !std::mem::replace(&mut self.has_ended, true) {
            self.kill_group();
            self.child.kill().ok();
        }
        self.child.wait().ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}
