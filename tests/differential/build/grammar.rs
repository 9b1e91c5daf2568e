//! Random grammars, most of them valid, over few characters so that their parts overlap.

use cilog_grammar::{Grammar, Source};
use fastrand::Rng;

const RULES: usize = 7;
const MODES: &[&str] = &["", "", "", "", "_", "@", "$", "!"];
const WORDS: &[&str] = &[
    "a", "b", "c", "A", "0", "1", "-", ":", " ", "#", "\\n", "é", "É", "中", "😀", "ab", "ac",
    "ba", "abc", "a b", "0:", "aé", "éa", "\\r\\n",
];
/// None begins another, so that no alternative of an enum hides one.
const TAGS: &[&str] = &["ab", "ac", "b", "0", "é", "É", ":", "-a", "-1"];
const RANGES: &[&str] = &["'a'..'c'", "'0'..'1'", "'A'..'b'", "ASCII_DIGIT", "ASCII_ALPHA_LOWER"];
const CLASSES: &[&str] = &[
    "ANY",
    "ASCII",
    "ASCII_ALPHA",
    "ASCII_ALPHA_UPPER",
    "ASCII_ALPHANUMERIC",
    "ASCII_BIN_DIGIT",
    "ASCII_HEX_DIGIT",
    "ASCII_NONZERO_DIGIT",
    "ASCII_OCT_DIGIT",
    "NEWLINE",
    "'b'..'é'",
    "'é'..'中'",
    "'c'..'a'",
    "'a'..'\\u{10FFFF}'",
    "'\\u{80}'..'\\u{10FFFF}'",
];
const UNICODE: &[&str] = &["HAN", "WHITE_SPACE", "LATIN", "DECIMAL_NUMBER", "UPPERCASE_LETTER"];
const BLANKS: &[&str] = &["\" \"", "\" \" | NEWLINE", "\" \"+", "\" \" | \"-\" ~ \"-\""];

/// pest panics at a `PEEK` or `POP` on an empty stack, and a bare `POP_ALL` that fails leaves its stack half emptied.
const STACK_USES: &[&str] = &[
    "DROP",
    "DROP?",
    "(DROP ~ \"a\"?)*",
    "(&DROP ~ PEEK)",
    "(&DROP ~ POP)",
    "(&DROP ~ POP)",
    "(&DROP ~ POP)*",
    "POP",
    "(POP | DROP)",
    "PEEK_ALL",
    "(POP_ALL ~ \"a\"?)",
    "PEEK[..]",
    "PEEK[1..]",
    "PEEK[..-1]",
    "PEEK[-2..]",
    "PEEK[0..1]",
    "PEEK[1..0]",
    "!DROP",
];

/// Every second grammar skips whitespace, and every third has the stack.
pub(crate) fn valid(rng: &mut Rng, index: u64) -> (String, Grammar) {
    let mut faults = Vec::new();
    for _ in 0..1000 {
        let text = random(rng, index % 2 == 1, index % 3 == 2);
        match Grammar::new(Source::inline("random.pest", &text)) {
            Ok(grammar) => return (text, grammar),
            Err(errors) => faults = errors,
        }
    }
    panic!("every random grammar was refused, the last with {faults:?}");
}

fn random(rng: &mut Rng, skips: bool, has_stack: bool) -> String {
    let mut writer = Writer { rng, has_stack, rule: 0, solid: Vec::new(), text: String::new() };
    for rule in 0..RULES {
        writer.rule = rule;
        writer.next_rule();
    }
    if skips {
        writer.skipped_rules();
    }
    if writer.rng.u8(..8) == 0 {
        writer.define("ASCII_DIGIT", &["", "_"], "\"0\" | \"a\"");
    }
    writer.text
}

struct Writer<'r> {
    rng: &'r mut Rng,
    has_stack: bool,
    /// The rule being written. It calls earlier ones anywhere, and any after a literal.
    rule: usize,
    /// The earlier rules that always take text.
    solid: Vec<usize>,
    text: String,
}

impl Writer<'_> {
    fn pick(&mut self, from: &[&'static str]) -> &'static str {
        from[self.rng.usize(..from.len())]
    }

    fn define(&mut self, name: &str, modes: &[&'static str], body: &str) {
        let mode = self.pick(modes);
        self.text += &format!("{name} = {mode}{{ {body} }}\n");
    }

    fn next_rule(&mut self) {
        let is_solid = self.rng.u8(..5) > 0;
        let body = match self.rng.u8(..6) {
            0 => self.variants(),
            1 | 2 if self.rule > 1 => self.sequence(2, is_solid),
            _ => self.expr(2 + u8::from(self.rule > 4), is_solid),
        };
        self.define(&format!("r{}", self.rule), MODES, &body);
        self.solid.extend(is_solid.then_some(self.rule));
    }

    /// A choice of new rules, as an enum binds it.
    fn variants(&mut self) -> String {
        let count = self.rng.usize(2..5);
        let mut names = Vec::new();
        for tag in self.rng.choose_multiple(TAGS, count) {
            let name = format!("r{}v{}", self.rule, names.len());
            let body = format!("\"{tag}\" ~ {}", self.expr(1, false));
            self.define(&name, &["", "", "@", "$", "!"], &body);
            names.push(name);
        }
        let choice = names.join(" | ");
        match self.rng.u8(..4) {
            0 => format!("{} ~ ({choice})", self.terminal()),
            1 => format!("({choice}) ~ {}", self.terminal()),
            _ => choice,
        }
    }

    fn skipped_rules(&mut self) {
        let (which, modes) = (self.rng.u8(..4), &["_", "_", "_", "", "@", "$", "!"]);
        if which != 0 {
            let body = self.pick(BLANKS);
            self.define("WHITESPACE", modes, body);
        }
        if which < 3 {
            let inner = self.pick(&["(!\"#\" ~ ANY)*", "ASCII_DIGIT*", "r0?", "r1"]);
            self.define("COMMENT", modes, &format!("\"#\" ~ {inner} ~ \"#\""));
        }
    }

    /// If `is_solid`, an expression that always takes text.
    fn expr(&mut self, depth: u8, is_solid: bool) -> String {
        let Some(below) = depth.checked_sub(1) else { return self.leaf(is_solid) };
        match self.rng.u8(..if self.has_stack { 26 } else { 17 }) {
            17.. => self.stack(below),
            0..3 => self.sequence(below, is_solid),
            3..5 => self.joined(2..5, " | ", |it| it.expr(below, true)),
            5..9 => format!("({}){}", self.expr(below, true), self.repeat(is_solid)),
            9 => self.joined(3..9, " | ", Self::literal),
            10 | 11 => self.until(below, is_solid),
            12 => self.joined(2..6, " ~ ", Self::fixed),
            13 => format!(
                "({} ~ r{}?)",
                self.literal(),
                self.rng.usize(self.rule.min(RULES - 1)..RULES)
            ),
            14 => self.shared_parts(below),
            _ => self.leaf(is_solid),
        }
    }

    fn stack(&mut self, depth: u8) -> String {
        let (first, between, used) =
            (self.expr(depth.min(1), true), self.expr(depth, false), self.pick(STACK_USES));
        match self.rng.u8(..8) {
            0 | 1 => format!("PUSH({first})"),
            2 => format!("(PUSH({first}) ~ (!PEEK ~ ANY)* ~ POP)"),
            3 => format!("({first} ~ PUSH({between}) ~ {used})"),
            4 | 5 => format!("(PUSH({first}) ~ {between} ~ {used})"),
            _ => format!("({first} ~ {used})"),
        }
    }

    fn joined(
        &mut self,
        count: std::ops::Range<usize>,
        by: &str,
        item: impl Fn(&mut Self) -> String,
    ) -> String {
        let items: Vec<_> = (0..self.rng.usize(count)).map(|_| item(self)).collect();
        format!("({})", items.join(by))
    }

    fn sequence(&mut self, depth: u8, is_solid: bool) -> String {
        let count = self.rng.usize(2..5);
        let solid = self.rng.usize(..count);
        let item = |index| match self.rng.u8(..16) {
            _ if is_solid && index == solid => self.expr(depth, true),
            0 | 1 => format!("!{}", self.leaf(true)),
            2 => format!("&({})", self.expr(depth.min(1), false)),
            3 if index == 0 => "SOI".to_owned(),
            3..6 if index == count - 1 => self.pick(&["EOI", "!ANY", "ANY*"]).to_owned(),
            _ => self.expr(depth, false),
        };
        format!("({})", (0..count).map(item).collect::<Vec<_>>().join(" ~ "))
    }

    fn repeat(&mut self, is_solid: bool) -> &'static str {
        let forms = [
            "+", "+", "{1}", "{2}", "{1,}", "{2,}", "{1,3}", "{3,2}", "?", "?", "?", "*", "*", "*",
            "{,2}", "{0,}", "{0,2}",
        ];
        self.pick(if is_solid { &forms[..8] } else { &forms })
    }

    /// The shapes that compile to a search for bytes.
    fn until(&mut self, depth: u8, is_solid: bool) -> String {
        let stop = match self.rng.u8(..6) {
            0 => self.joined(2..5, " | ", Self::literal),
            1 => format!("({} | EOI)", self.leaf(true)),
            2 => format!("({}? ~ {})", self.terminal(), self.pick(&["EOI", "\":\"", "!\"a\""])),
            3 => format!("({})", self.expr(depth.min(1), false)),
            4 => format!("{} ~ !{}", self.leaf(true), self.terminal()),
            _ => self.literal(),
        };
        let step = if self.rng.u8(..4) == 0 { self.terminal() } else { "ANY".to_owned() };
        format!("(!{stop} ~ {step}){}", if is_solid { "+" } else { self.pick(&["*", "*", "+"]) })
    }

    /// The shapes that pest's optimiser rewrites.
    fn shared_parts(&mut self, depth: u8) -> String {
        let (a, b, c) = (self.leaf(true), self.expr(depth.min(1), true), self.leaf(true));
        match self.rng.u8(..8) {
            0 | 1 => format!("({a} ~ {b} | {a} ~ {c})"),
            2 => format!("({a} ~ {b} | {a})"),
            3 => format!("({a} | {a} ~ {b})"),
            4 => format!("(({a} ~ {b})+ ~ {a})"),
            5 => format!("(({a} ~ {b})* ~ {a} ~ {c})"),
            6 => format!("(({a} ~ {b})* ~ {a})"),
            _ => format!("(({a} ~ {b} | {a} ~ {c})* ~ {a})"),
        }
    }

    fn fixed(&mut self) -> String {
        match self.rng.u8(..8) {
            0..3 => self.pick(RANGES).to_owned(),
            3..5 => format!("{}{}", self.pick(RANGES), self.pick(&["{2}", "{2}", "{4}", "{17}"])),
            _ => self.literal(),
        }
    }

    fn leaf(&mut self, is_solid: bool) -> String {
        let callee = match is_solid {
            true => self.rng.choice(&self.solid).copied(),
            false => self.rng.choice(0..self.rule),
        };
        match callee.filter(|_| self.rng.u8(..5) < 3) {
            Some(callee) => format!("r{callee}"),
            None => self.terminal(),
        }
    }

    fn terminal(&mut self) -> String {
        match self.rng.u8(..40) {
            0 => self.pick(UNICODE).to_owned(),
            1..10 => self.pick(CLASSES).to_owned(),
            10..16 => self.pick(RANGES).to_owned(),
            _ => self.literal(),
        }
    }

    fn literal(&mut self) -> String {
        format!("{}\"{}\"", if self.rng.u8(..6) == 0 { "^" } else { "" }, self.pick(WORDS))
    }
}
