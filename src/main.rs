//! The `overleap` program.

fn main() -> std::process::ExitCode {
    overleap::run()
}
