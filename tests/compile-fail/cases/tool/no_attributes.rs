use cilog_core::Tool;

#[derive(Tool)]
struct Oven;

fn main() {}
