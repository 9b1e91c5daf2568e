//! What the derives write for a few small types, held against `snapshots/*.snap`.
//!
//! After changing the emitter, run `BLESS=1 cargo test -p cilog-derive` and read the difference.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Expr, File, ImplItem, Item, Stmt, parse_quote};

use crate::expand;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots/");
const GRAMMAR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots/oven.pest");

#[test]
fn a_struct_with_a_number_and_an_option() {
    let input = parse_quote! {
        #[cilog(grammar = #GRAMMAR)]
        struct Heated<'a> { degrees: u16, cook: Option<&'a str> }
    };
    check("struct", expand::record, &input);
}

#[test]
fn an_enum_that_ends_in_a_catch_all() {
    let input = parse_quote! {
        #[cilog(grammar = #GRAMMAR)]
        enum Message<'a> { Lit, Text(&'a str) }
    };
    check("enum", expand::record, &input);
}

#[test]
fn a_format_whose_records_span_lines() {
    let input = parse_quote! {
        #[cilog(name = "oven", grammar = #GRAMMAR, record = Line, starts = "stamp", summary = Events)]
        struct Oven;
    };
    check("format", expand::format, &input);
}

#[test]
fn a_tool() {
    let input = parse_quote! {
        #[cilog(name = "smoke", grammar = #GRAMMAR, record = Burnt)]
        struct Smoke;
    };
    check("tool", expand::tool, &input);
}

fn check(name: &str, derive: fn(&DeriveInput) -> TokenStream, input: &DeriveInput) {
    let derived = derive(input);
    let mut file = portable(&quote!(#input #derived));
    drop_reference_parser(&mut file);
    let code = prettyplease::unparse(&file);
    assert!(!code.contains("compile_error"), "the input is refused:\n{code}");

    let path = Path::new(FOLDER).join(name).with_extension("snap");
    if env::var_os("BLESS").is_some() {
        fs::write(&path, &code).unwrap();
    }
    let held = fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
    let same = held.lines().zip(code.lines()).take_while(|(held, now)| held == now).count();
    assert!(
        held == code,
        "{}:{} is now `{}`; if that is meant, run this test with BLESS=1",
        path.display(),
        same + 1,
        code.lines().nth(same).unwrap_or_default().trim(),
    );
}

/// Without the path of the checkout, and without hashes, which can change with the version of Rust.
fn portable(code: &TokenStream) -> File {
    let code = code.to_string().replace(&FOLDER.escape_debug().to_string(), "");
    // Messages spell the path with `/` on any system.
    let mut code = code.replace(&FOLDER.replace('\\', "/"), "");
    let words = code.split(|it: char| !it.is_ascii_alphanumeric());
    let hashes: Vec<_> =
        words.filter(|word| word.len() > 16 && word.ends_with("u64")).map(str::to_owned).collect();
    for hash in hashes {
        code = code.replace(&hash, "HASH");
    }
    syn::parse_str(&code).unwrap()
}

/// That parser is pest's work, and is there only with the feature `reference`.
fn drop_reference_parser(file: &mut File) {
    let Some(Item::Const(wrapper)) = file.items.last_mut() else { return };
    let Expr::Block(body) = &mut *wrapper.expr else { return };
    for statement in &mut body.block.stmts {
        if let Stmt::Item(Item::Impl(block)) = statement {
            block.items.retain(|item| !matches!(item, ImplItem::Macro(_)));
        }
    }
}
