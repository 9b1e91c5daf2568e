use cilog_core::Record;

#[derive(Record)]
#[cilog(grammar = "no-field-type-in-recursion.pest")]
struct Tree {
    tree: Vec<std::rc::Rc<Tree>>,
}

fn main() {}
