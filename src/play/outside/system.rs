//! What differs between systems in running a program: reading its command, ending it with its
//! children, and seeing that it has begun to read.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub use own::{InputProbe, read_command};

/// A program together with those that it starts. They all end when this is dropped.
pub struct ProcessGroup {
    pub child: Child,
    /// `None` once they have been ended, since their ids may then belong to other programs.
    group: Option<own::Group>,
}

impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        own::start(command).map(|(child, group)| ProcessGroup { child, group: Some(group) })
    }

    /// Kills the whole group, and returns the child's exit status.
    pub fn end(&mut self) -> Option<ExitStatus> {
        if let Some(group) = self.group.take() {
            group.kill();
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

#[cfg(unix)]
mod own {
    use std::io::{self, PipeReader, PipeWriter};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Splits `text` into words as a shell would. `None` if a quote is never closed.
    pub fn read_command(text: &str) -> Option<Command> {
        let mut words = shlex::split(text)?.into_iter();
        let mut command = Command::new(words.next().unwrap_or(text.to_owned()));
        command.args(words);
        Some(command)
    }

    /// A shell that leads the group, and kills it when the shell's input closes. That happens
    /// however we end, even by a signal that cannot be caught.
    pub struct Group(Child);

    pub fn start(command: &mut Command) -> io::Result<(Child, Group)> {
        let mut guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        match command.process_group(guard.id().cast_signed()).spawn() {
            Ok(child) => Ok((child, Group(guard))),
            Err(error) => {
                guard.wait()?;
                Err(error)
            }
        }
    }

    impl Group {
        pub fn kill(mut self) {
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
            self.0.wait().ok();
        }
    }

    /// A copy of the read end of a program's input.
    pub struct InputProbe(PipeReader);

    impl InputProbe {
        /// The function is for the thread that writes, to call after its first line.
        pub fn new(input: PipeReader) -> (InputProbe, impl FnOnce(&PipeWriter) + Send) {
            (InputProbe(input), |_: &PipeWriter| {})
        }

        pub fn has_unread_input(&self) -> bool {
            rustix::io::ioctl_fionread(&self.0).is_ok_and(|bytes| bytes > 0)
        }
    }
}

#[cfg(windows)]
mod own {
    use std::fs::File;
    use std::io::{self, PipeReader, PipeWriter};
    use std::os::windows::io::OwnedHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::{Arc, Weak};

    /// Here each program splits its own arguments, so they are passed on as they are. `None` if the
    /// quote round the program is never closed.
    pub fn read_command(text: &str) -> Option<Command> {
        let (program, arguments) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => text.split_once(' ').unwrap_or((text, "")),
        };
        let mut command = Command::new(program);
        command.raw_arg(arguments.trim_start());
        Some(command)
    }

    /// The program's process id.
    pub struct Group(u32);

    pub fn start(command: &mut Command) -> io::Result<(Child, Group)> {
        command.spawn().map(|child| (Group(child.id()), child)).map(|(group, child)| (child, group))
    }

    impl Group {
        pub fn kill(self) {
            let mut kill = Command::new("taskkill");
            kill.args(["/T", "/F", "/PID", &self.0.to_string()]);
            kill.stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
        }
    }

    /// What it points to lasts until the program has read its first line.
    pub struct InputProbe(Weak<()>);

    impl InputProbe {
        /// The function is for the thread that writes, to call after its first line.
        pub fn new(_: PipeReader) -> (InputProbe, impl FnOnce(&PipeWriter) + Send) {
            let unread = Arc::new(());
            let probe = InputProbe(Arc::downgrade(&unread));
            // Flushing a pipe returns once the other end has read it all, or has closed.
            let await_reading = move |input: &PipeWriter| {
                input
                    .try_clone()
                    .and_then(|copy| File::from(OwnedHandle::from(copy)).sync_all())
                    .ok();
                drop(unread);
            };
            (probe, await_reading)
        }

        pub fn has_unread_input(&self) -> bool {
            self.0.strong_count() > 0
        }
    }
}
