fn main() -> std::process::ExitCode {
    cilog::main(cilog_formats::registry().with::<cilog_kiln::Kiln>())
}
