//! Large grammars load, and larger ones are refused.

use cilog_core::Registry;
use cilog_load::Grammars;

use crate::support::refusal;

fn causes(grammar: &str, log: &str) -> Vec<String> {
    let grammars = Grammars::from_text("g.pest", grammar).unwrap_or_else(|error| panic!("{error}"));
    let job = grammars.add_to(Registry::new()).summarize(log.as_bytes()).remove(0);
    job.causes.into_iter().map(|cause| cause.text).collect()
}

fn known_failures(count: usize) -> String {
    let literals: Vec<_> = (0..count).map(|number| format!("\"oven {number} is cold\"")).collect();
    format!(
        "// tool: t\n/// anywhere\n/// means: problem decisive\nknown = {{ {} }}",
        literals.join(" | ")
    )
}

#[test]
fn a_list_of_five_thousand_failures_finds_its_last() {
    assert_eq!(
        causes(&known_failures(5_000), "oven 5000 is cold\nnow oven 4999 is cold\n"),
        ["now oven 4999 is cold"]
    );
}

#[test]
fn a_chain_of_rules_with_shared_prefixes_loads() {
    let link = |number| format!("r{number} = {{ r{0} ~ \"a\" | r{0} ~ \"b\" }}\n", number + 1);
    let chain: String = (0..40).map(link).collect();
    let grammar =
        format!("// tool: t\n/// means: problem decisive\n{chain}r40 = {{ \"oven is cold \" }}");
    let line = format!("oven is cold {}", "a".repeat(40));
    assert_eq!(causes(&grammar, &format!("{line}\n")), [line]);
}

#[test]
fn past_a_limit_a_grammar_is_refused() {
    let rule = |body: String| format!("// format: f\nline = {{ {body} }}");
    let chain: String =
        (0..300).map(|number| format!("r{number} = {{ r{} }}\n", number + 1)).collect();
    for (grammar, limit) in [
        (known_failures(26_000), "limit of 25000"),
        (rule(format!("\"{}\"", "x".repeat(5 << 20))), "limit of 4 MiB"),
        (rule(format!("{}\"x\"{}", "(".repeat(9_000), ")".repeat(9_000))), "limit of 64"),
        (rule(vec!["\"x\""; 600].join(" ~ ")), "limit of 500"),
        (rule("\"x\"{4000000000}".into()), "limit of 65536"),
        (format!("{}\n{chain}r300 = {{ \"x\" }}", rule("r0".into())), "limit of 200"),
    ] {
        let message = refusal(&grammar);
        assert!(message.starts_with("g.pest:") && message.contains(limit), "{limit}: {message}");
    }
}
