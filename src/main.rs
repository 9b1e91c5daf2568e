//! The `cilog` command, with the built-in formats.

fn main() -> std::process::ExitCode {
    cilog::main(cilog_formats::registry())
}
