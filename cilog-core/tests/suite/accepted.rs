//! Declarations that are close to a compile error, and are right.

use cilog_core::Record;

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "test-accepted.pest")]
enum Level {
    Info,
    Warning,
    Warn,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "test-shared.pest")]
struct Size {
    amount: u32,
}

#[test]
fn an_enum_in_the_middle_of_a_line() {
    #[derive(Debug, PartialEq, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    struct Note<'a> {
        level: Level,
        rest_of_line: &'a str,
    }
    assert_eq!(Note::parse("[WARN] low"), Ok(Note { level: Level::Warn, rest_of_line: "low" }));
    assert_eq!(Note::parse("[WARNING] low").unwrap().level, Level::Warning);
}

#[test]
fn aliases_of_field_types() {
    type Text<'a> = &'a str;
    type Seconds = Option<f64>;
    #[derive(Debug, PartialEq, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    struct Upload<'a> {
        size: Text<'a>,
        decimal: Seconds,
    }
    assert_eq!(Upload::parse("sent 3kB in 1.5"), Ok(Upload { size: "3kB", decimal: Some(1.5) }));
    assert_eq!(Upload::parse("sent 3kB").unwrap().decimal, None);
}

#[test]
fn a_record_of_another_grammar_that_shares_an_included_rule() {
    #[derive(Debug, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    struct Upload {
        size: Size,
    }
    assert_eq!(Upload::parse("sent 3kB").unwrap().size, Size { amount: 3 });
}

#[test]
fn an_own_rule_shadows_a_common_one() {
    #[derive(Debug, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    struct Bits {
        unsigned: Vec<u8>,
    }
    assert_eq!(Bits::parse("101").unwrap().unsigned, [1, 0, 1]);
    assert!(Bits::parse("102").is_err());
}

#[test]
fn a_symlink_that_became_a_text_file() {
    #[derive(Debug, PartialEq, Record)]
    #[cilog(grammar = "test-link-as-text.pest")]
    struct Amount(u32);
    assert_eq!(Amount::parse("12"), Ok(Amount(12)));
}

#[test]
fn rules_named_as_keywords() {
    #[derive(Debug, PartialEq, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    struct Match<'a> {
        r#type: &'a str,
        r#fn: Fn,
    }
    #[derive(Debug, PartialEq, Record)]
    #[cilog(grammar = "test-accepted.pest")]
    enum Fn {
        Loop,
        #[cilog(rule = "self")]
        Own,
    }
    assert_eq!(Match::parse("a self"), Ok(Match { r#type: "a", r#fn: Fn::Own }));
    assert_eq!(Fn::parse("loop"), Ok(Fn::Loop));
}

#[test]
fn a_type_that_a_macro_declares() {
    macro_rules! record {
        ($name:ident { $plain:ident: $size:ty, $converted:ident: $seconds:ty = $with:path }) => {
            #[derive(Debug, PartialEq, Record)]
            #[cilog(grammar = "test-accepted.pest")]
            struct $name {
                $plain: $size,
                #[cilog(with = $with)]
                $converted: $seconds,
            }
        };
    }
    record!(Upload { size: Size, decimal: Option<f32> = str::parse });
    let upload = Upload { size: Size { amount: 3 }, decimal: Some(1.5) };
    assert_eq!(Upload::parse("sent 3kB in 1.5"), Ok(upload));
}
