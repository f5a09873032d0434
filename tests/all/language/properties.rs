//! What holds for all queries and all graphs.

use std::cell::RefCell;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tql::answer::Code;
use tql::engine::{self, Request};

use super::{ask, open};
use crate::support::Project;

fn runner(cases: u32) -> TestRunner {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

const PATHS: [&str; 3] = ["a.py", "sub/b.py", "sub/c.py"];

/// Python files with functions `f0..` and classes `C0..` that call, build, mention and extend each other.
fn sources() -> impl Strategy<Value = Vec<String>> {
    let statement = (0..6, 0..6).prop_map(|(form, n)| match form {
        0 | 1 => format!("f{n}()"),
        2 => format!("x.m{}()", n % 2),
        3 => format!("C{n}().m{}()", n % 2),
        4 => format!("for _ in x: os.system(f{n})"),
        _ => format!("unknown.m{}()", n % 2),
    });
    let body = prop::collection::vec(statement, 0..4);
    let pair = (body.clone(), body, 0..6_usize, 0..6, select(&["m0", "m1", "__init__"][..]));
    prop::collection::vec(pair, 6).prop_map(|pairs| {
        let definitions = pairs.iter().enumerate().map(|(n, (function, method, base, typed, name))| {
            let indented = |body: &[String], indent: &str| {
                body.iter().map(|line| format!("{indent}{line}\n")).join("") + indent + "pass\n"
            };
            let base = if *base < n { format!("C{base}") } else { String::new() };
            let (function, method) = (indented(function, "    "), indented(method, "        "));
            format!("def f{n}(x: C{typed}):\n{function}class C{n}({base}):\n    def {name}(x):\n{method}")
        });
        let modules = ["a", "sub.b", "sub.c"];
        let imports = |file| {
            (0..6).filter(|n| n / 2 != file).map(|n| format!("from {} import f{n}, C{n}\n", modules[n / 2])).join("")
        };
        definitions
            .collect_vec()
            .chunks(2)
            .enumerate()
            .map(|(file, two)| format!("import os\n{}{}", imports(file), two.concat()))
            .collect()
    })
}

fn selector() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        ".function",
        ".class",
        ".method",
        ".file",
        ".external",
        "#f0",
        "#f*",
        "#m0",
        "#C1",
        "#C2.m1",
        "#system",
        "#b.py",
        ":in(sub)",
        "[lines>2]",
        "[name=system]",
        "[fan_in>0]",
        "[file=a.py]",
        ":first-child",
        ":branch(loop)",
        ":constructor",
    ];
    const WALKS: &[&str] = &["calls", "called-by", "uses", "used-by", "imports", "imported-by", "extends", "overrides"];
    let leaf = prop_oneof![8 => select(PARTS).prop_map(String::from), 1 => Just("*".to_owned())];
    leaf.prop_recursive(3, 8, 2, |inner| {
        let range = select(&["", "", "", "{2}", "{1,2}", "{1,}"][..]);
        let sign = select(&[", ", " > ", " ", " ~ "][..]);
        let part = prop_oneof![
            (select(WALKS), inner.clone(), range).prop_map(|(walk, of, range)| format!(":{walk}({of}){range}")),
            (select(&["not", "has", "is"][..]), inner.clone()).prop_map(|(name, of)| format!(":{name}({of})")),
        ];
        prop_oneof![
            3 => (inner.clone(), part).prop_map(|(first, part)| format!("({first}){part}")),
            1 => (inner.clone(), sign, inner).prop_map(|(a, sign, b)| format!("({a}){sign}({b})")),
        ]
    })
}

fn query() -> impl Strategy<Value = String> {
    const STAGES: &[&str] = &[
        "callers",
        "callees(depth=all)",
        "users(depth=2)",
        "members",
        "importers",
        "files",
        "sort(by=name)",
        "sort(by=lines)",
        "take(3)",
        "skip(1)",
        "sort(by=fan_in) | skip(1) | take(2)",
        "where(lines > 1 and count(callers) < 2)",
        "sites | symbols",
    ];
    const FORMS: &[&str] = &[
        "@",
        "exclude((@))",
        "union((@))",
        "where(count(callees | @) > 0 and (@))",
        "where(not (@) or lines > 3)",
        "sites(from=(@)) | symbols",
    ];
    let stage = prop_oneof![
        select(STAGES).prop_map(String::from),
        (select(FORMS), selector()).prop_map(|(form, selector)| form.replace('@', &selector)),
    ];
    (selector(), prop::collection::vec(stage, 0..4))
        .prop_map(|(first, stages)| [first].into_iter().chain(stages).join(" | "))
}

/// Runs `check` on random graphs. One engine sees them all as edits, so most have a delta layer.
fn on_random_graphs<T: std::fmt::Debug>(
    cases: u32,
    more: impl Strategy<Value = T>,
    check: impl Fn(&mut engine::Engine, T) -> Result<(), TestCaseError>,
) {
    let project = Project::new("-- sub/__init__.py --\n");
    let engine = RefCell::new(open(&project));
    let outcome = runner(cases).run(&(sources(), more), |(sources, more)| {
        PATHS.iter().zip(sources).for_each(|(path, text)| project.write(path, text));
        check(&mut engine.borrow_mut(), more)
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn optimised_and_unoptimised_plans_agree() {
    on_random_graphs(30, prop::collection::vec(query(), 1..30), |engine, queries| {
        let request = Request::query(&queries.join(";\n"));
        let optimised = engine.run(&request).unwrap();
        let as_written = engine.run(&Request { unoptimised: true, ..request }).unwrap();
        for ((optimised, as_written), query) in optimised.iter().zip(&as_written).zip(&queries) {
            prop_assert_eq!(&optimised.rows, &as_written.rows, "{}", query);
        }
        Ok(())
    });
}

#[test]
fn pseudo_classes_agree_with_stages() {
    const PAIRS: [(&str, &str); 6] = [
        (":calls($q)", "$q | callers | *"),
        (":calls($q){2,3}", "$q | callers(depth=2..3) | *"),
        (".function:not(:constructor):called-by($q){1,}", "$q | callees(depth=all) | .function:not(:constructor)"),
        (".file:imports($q)", "$q | importers"),
        (":extends($q){1,}", "$q | subtypes(depth=all)"),
        (":has($q)", "$q | parent(depth=all)"),
    ];
    on_random_graphs(20, selector(), |engine, selector| {
        for (pseudo, stages) in PAIRS {
            let answers =
                ask(engine, &format!("let q = {selector}; {pseudo} | select(id); {stages} | select(id)")).unwrap();
            prop_assert_eq!(&answers[0].rows, &answers[1].rows, "{}", pseudo);
        }
        Ok(())
    });
}

#[test]
fn no_text_makes_the_language_panic() {
    const PIECES: &[&str] = &[
        " ",
        " ",
        "\n",
        "|",
        "|",
        ",",
        ";",
        "(",
        "(",
        ")",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "\\",
        "#",
        ".",
        ":",
        "$",
        "*",
        ">",
        "~",
        "=",
        "-",
        "+",
        "/",
        "..",
        "//",
        "///",
        "~=",
        "é",
        "\u{1F600}",
        "0",
        "2",
        "99999999999999999999",
        "#ping",
        "#db.py",
        ".class",
        ":not(",
        ":in(",
        ":calls(",
        "$a",
        "let a=",
        "def a",
        "deny a=",
        "use",
        "a",
        "name",
        "lines",
        "and",
        "not ",
        "where(",
        "count(",
        "sort(",
        "select(",
        "group(",
        "sum(",
        "callers(",
        "depth=",
        "sites(",
        "at(",
        "help(",
        "take(",
    ];
    const VALID: &[&str] = &[
        ".function[complexity>1]:calls(#open_db){1,2} | callers(depth=2..3) | sort(by=-name) | take(2)",
        "let a = :in(shop/); def b(n=1) = take($n); deny c = sites(calls, from=$a) | b(2);",
        "#Cache > .method | add(x=count(callers) * 2) | group(by=x, y=sum(lines)) | where(y > 1 or not x = 2)",
        "at(\"shop/db.py:4-9\") | symbols | paths(to=#\"a\") | select(length)",
    ];
    let pieces = || prop::collection::vec(select(PIECES), 0..12).prop_map(|pieces| pieces.concat());
    let damaged = (select(VALID), any::<prop::sample::Index>(), 0..6_usize, prop::option::of(select(PIECES))).prop_map(
        |(text, at, cut, piece)| {
            let at = at.index(text.len());
            [&text[..at], piece.unwrap_or_default(), text.get(at + cut..).unwrap_or_default()].concat()
        },
    );
    let texts = prop_oneof![pieces(), pieces().prop_map(|rest| format!("* | {rest})")), damaged, any::<String>()];
    let project = Project::shop();
    let engine = RefCell::new(open(&project));
    let outcome = runner(3000).run(&texts, |text| {
        let mut engine = engine.borrow_mut();
        if let Err(error) = ask(&mut engine, &text) {
            prop_assert_ne!(error.code, Code::Internal, "{}", error);
            prop_assert!(error.labels.iter().all(|label| label.script.text.get(label.span.clone()).is_some()));
        }
        engine::is_complete(&text);
        prop_assert!(engine::highlight(&text).into_iter().all(|(span, _)| text.get(span).is_some()));
        prop_assert!(text.is_char_boundary(engine.complete(&text, text.len()).start));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
