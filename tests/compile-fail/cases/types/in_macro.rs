use cilog_core::Record;

macro_rules! record {
    ($name:ident, $field:ident, $ty:ty) => {
        #[derive(Record)]
        #[cilog(grammar = "job.pest")]
        struct $name {
            $field: $ty,
        }
    };
}

record!(Finished, code, u8);

fn main() {}
