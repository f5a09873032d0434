//! What a request can ask for besides its text, and how it is refused past a limit.

use std::time::Duration;

use tql::answer::{Code, Script, Verdict};
use tql::engine::{self, Highlight, Request};

use super::{ask, open};
use crate::support::Project;

fn ids(engine: &mut engine::Engine, request: &Request) -> Vec<String> {
    let answers = engine.run(request).unwrap();
    answers.iter().flat_map(|answer| &answer.rows).map(|row| row.symbol_id().unwrap().to_owned()).collect()
}

#[test]
fn a_page_has_its_rows_and_the_total() {
    let project = Project::shop();
    let request = Request { offset: 1, limit: Some(2), ..Request::query(".class") };
    let answer = &open(&project).run(&request).unwrap()[0];
    let names: Vec<_> = answer.rows.iter().map(|row| row.get("name").unwrap().to_string()).collect();
    assert_eq!(
        (names, answer.total, answer.truncated()),
        (vec!["Repository".into(), "OrderRepository".into()], 4, true)
    );
}

#[test]
fn arguments_stay_values() {
    let project = Project::shop();
    let mut engine = open(&project);
    let with = |query, value: &str| Request { args: vec![("x".into(), value.into())], ..Request::query(query) };
    for query in [".function[name=$x]", "#$x", "* | where(name = $x)", "let x = 'pong'; #$x"] {
        assert_eq!(ids(&mut engine, &with(query, "ping")), ["shop/walk.py::ping"], "{query}");
        for value in ["ping], .class[name=Cache", "p*", "ping | callers", "\" or true or \""] {
            assert_eq!(ids(&mut engine, &with(query, value)), [""; 0], "{query} with {value}");
        }
    }
    assert_eq!(ids(&mut engine, &with(".function[complexity>$x] | take($x)", "3")), ["shop/service.py::price"]);
    assert_eq!(engine.run(&with("$x | count", "*")).unwrap_err().code, Code::Argument);
    assert_eq!(engine.run(&with("#ping", "1")).unwrap()[0].notes, ["nothing reads the argument `$x`"]);
}

#[test]
fn definitions_last_only_when_remembered() {
    let project = Project::shop();
    let mut engine = open(&project);
    ask(&mut engine, "let walk = #ping;").unwrap();
    assert_eq!(ask(&mut engine, "$walk").unwrap_err().code, Code::UnknownName);
    for name in ["ping", "pong"] {
        engine.run(&Request { remember: true, ..Request::query(&format!("let walk = #{name};")) }).unwrap();
        assert_eq!(ids(&mut engine, &Request::query("$walk")), [format!("shop/walk.py::{name}")]);
    }
}

#[test]
fn a_request_can_be_cancelled_or_run_out_of_time() {
    let project = Project::shop();
    let mut engine = open(&project);
    let late = Request { timeout: Some(Duration::ZERO), ..Request::query("* | callers") };
    assert_eq!(engine.run(&late).unwrap_err().code, Code::Limit);
    let cancelled = Request::query("* | callers");
    cancelled.cancel.cancel();
    assert_eq!(engine.run(&cancelled).unwrap_err().code, Code::Cancelled);
    assert_eq!(ids(&mut engine, &Request::query("#ping")), ["shop/walk.py::ping"]);
}

#[test]
fn an_analysis_that_runs_out_of_time_gives_no_answer() {
    let project = Project::new("");
    (0..40).for_each(|file| project.write(format!("f{file}.py"), "def f(): return g(1, 2)\n".repeat(50)));
    project.write("last.py", "def f(): return h(1, 2)\n");
    let mut engine = open(&project);
    // Wherever the time runs out, the outcome is the whole answer or the limit, and never "nothing found".
    for micros in [100, 400, 1600, 6400, 25_600] {
        let request = Request { timeout: Some(Duration::from_micros(micros)), ..Request::query("grep('h[(]')") };
        match engine.run(&request) {
            Ok(answers) => assert_eq!(answers[0].total, 1),
            Err(error) => assert_eq!(error.code, Code::Limit),
        }
    }
}

#[test]
fn a_panic_costs_one_request() {
    let project = Project::shop();
    let mut engine = open(&project);
    let error = engine.stream(&Request::query(".class"), |_| panic!("on purpose")).unwrap_err();
    assert!(error.code == Code::Internal && error.message.contains("on purpose"), "{error}");
    assert_eq!(ids(&mut engine, &Request::query("#ping")), ["shop/walk.py::ping"]);
}

#[test]
fn scripts_past_a_limit_are_refused_briefly() {
    let project = Project::shop();
    let mut engine = open(&project);
    let chain = |first: &str, link: &dyn Fn(usize) -> String, length| {
        first.to_owned() + &(0..length).map(link).collect::<String>()
    };
    let scripts = [
        ":not(".repeat(100_000) + "*" + &")".repeat(100_000),
        "* ".to_owned() + &"| take(1) ".repeat(200_000),
        "* ".repeat(5000),
        format!("* | where({}doc)", "not ".repeat(3000)),
        format!("* | where({}1 > 0)", "1 + ".repeat(100_000)),
        format!("* | where({}1 > 0)", "-".repeat(3900)),
        chain("def d0 = union(*);", &|n| format!("def d{} = d{n} | d{n};", n + 1), 60) + "* | d60",
        chain("let v0 = *;", &|n| format!("let v{} = $v{n}, $v{n};", n + 1), 40) + "$v40",
        chain("let v0 = *;", &|n| format!("let v{} = $v{n};", n + 1), 5000) + "$v5000",
        format!("def twice(x) = union(($x, $x)); {}*{}", "* | twice(".repeat(30), ")".repeat(30)),
    ];
    for script in scripts {
        let error = ask(&mut engine, &script).unwrap_err();
        assert!(error.code == Code::Limit && error.to_string().len() < 200, "{error} for {}", &script[..60]);
    }
}

#[test]
fn scripts_within_the_limits_run_on_a_small_stack() {
    let project = Project::shop();
    let scripts = [
        ":not(".repeat(190) + "#ping" + &")".repeat(190) + &" | take(9)".repeat(1000),
        "#ping | where(".to_owned() + &"count(where(".repeat(45) + "true" + &")) > 0".repeat(45) + ")",
        format!("#ping | where({}true)", "line = 0 or ".repeat(900)),
        (0..5000).map(|n| format!("#name{n}, ")).collect::<String>() + "#ping",
    ];
    let run = || {
        let mut engine = open(&project);
        scripts.iter().for_each(|script| assert_eq!(ids(&mut engine, &Request::query(script)), ["shop/walk.py::ping"]));
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, run).unwrap().join().unwrap()
    });
}

#[test]
fn a_rule_never_passes_on_an_empty_index() {
    let project = Project::new("-- notes.txt --\n");
    assert_eq!(ask(&mut open(&project), "deny big = .function[lines>50];").unwrap_err().code, Code::Incomplete);
}

#[test]
fn a_rule_never_passes_over_skipped_files_in_its_scope() {
    let project = Project::shop();
    project.write("shop/ui/blob.py", [0_u8; 4000]);
    let mut engine = open(&project);
    let mut outcome = |rule: &str| ask(&mut engine, rule).map(|answers| answers[0].verdict).map_err(|error| error.code);
    for in_scope in [
        ".function[lines>50]",
        ".function:in(shop/)[lines>50]",
        "sites(from=:in(shop/ui/), to=:in(tests/))",
        "sites(from=:in(tests/), to=:in(shop/ui/))",
        ":in(shop/cache.py) | callers | :in(shop/ui/)",
        "import_cycles",
    ] {
        assert_eq!(outcome(&format!("deny rule = {in_scope};")), Err(Code::Incomplete), "{in_scope}");
        assert_eq!(outcome(&format!("warn rule = {in_scope};")), Ok(Verdict::Warn), "{in_scope}");
    }
    for elsewhere in [
        ".function:in(tests/)[lines>50]",
        ".function:not(:in(shop/ui/))[lines>50]",
        ".function[lines>50][language=typescript]",
        "sites(from=:in(shop/db.py), to=:in(tests/))",
        ".function[lines>50] | exclude(:in(shop/ui/))",
    ] {
        assert_eq!(outcome(&format!("deny rule = {elsewhere};")), Ok(Verdict::Safe), "{elsewhere}");
    }
}

#[test]
fn a_broken_project_script_stops_rules_but_not_other_queries() {
    let project =
        Project::shop().with("-- .tql/a.tql --\ndef :broken = .class |;\n-- .tql/b.tql --\ndef :fine = #ping;\n");
    let mut engine = open(&project);
    let answer = &ask(&mut engine, ":fine").unwrap()[0];
    assert!(answer.total == 1 && answer.notes[0].contains("a.tql:1 is not loaded"), "{answer:?}");
    assert_eq!(engine.run(&Request::default()).unwrap_err().code, Code::Syntax);
}

#[test]
fn a_rule_file_runs_the_rules_that_it_uses_once() {
    let project = Project::shop().with(
        "-- .tql/a.tql --\nuse \"../team/shared.tql\"; use \"b.tql\";\n\
         -- .tql/b.tql --\nuse \"a.tql\"; warn b = #ping;\n\
         -- team/shared.tql --\nwarn shared = #pong;\n",
    );
    let answers = open(&project).run(&Request::default()).unwrap();
    assert_eq!(answers.iter().map(|answer| &answer.rule.as_ref().unwrap().name).collect::<Vec<_>>(), ["shared", "b"]);
}

#[test]
fn a_confined_request_uses_nothing_outside_the_root() {
    let project = Project::shop();
    project.write("../outside.tql", "def :theirs = #ping;");
    let mut engine = open(&project);
    let request = Request::query("use '../outside.tql'; :theirs");
    assert_eq!(ids(&mut engine, &request), ["shop/walk.py::ping"]);
    assert_eq!(engine.run(&Request { confined: true, ..request }).unwrap_err().code, Code::Io);
}

#[test]
fn scripts_read_the_same_however_they_were_saved() {
    let project = Project::shop();
    let text = "/// Keep it short.\r\nwarn long = .function\r\n  | where(lines > 5); // why\r\n";
    let utf16: Vec<u8> = [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16] {
        project.write("rules.tql", bytes);
        let answer = &open(&project).run(&Request::files(&[project.root().join("rules.tql")]).unwrap()).unwrap()[0];
        assert_eq!((answer.total, &*answer.rule.as_ref().unwrap().doc), (1, "Keep it short."));
    }
}

#[test]
fn an_error_in_a_definition_shows_the_use_too() {
    let project = Project::shop();
    let scripts = vec![Script::new("team.tql", "def big = where(lnes > 5);"), Script::new("query", ".class | big")];
    let error = open(&project).run(&Request { scripts, ..Request::default() }).unwrap_err();
    let places: Vec<_> =
        error.labels.iter().map(|label| (&*label.script.name, &label.script.text[label.span.clone()])).collect();
    assert_eq!(places, [("team.tql", "lnes"), ("query", "big")]);
}

#[test]
fn stdin_takes_paths_ids_and_lines() {
    let input = "./shop/cache.py\r\nshop/walk.py::ping\nshop/db.py:10\n\ngone.py\n";
    let run = Project::shop().run_with_input(&["query", "stdin | select(id)"], input);
    let output = run.stdout + &run.stderr;
    for wanted in
        ["shop/cache.py", "shop/walk.py::ping", "shop/db.py::write_row", "named nothing in the index: gone.py"]
    {
        assert!(output.contains(wanted), "no {wanted} in {output}");
    }
}

#[test]
fn completion_knows_where_the_cursor_is() {
    let project = Project::shop();
    let mut engine = open(&project);
    engine.refresh().unwrap();
    for (typed, wanted) in [
        ("#write_r", "#write_row"),
        ("#OrderRepository.l", "#OrderRepository.load"),
        ("#shop/db.py::op", "#shop/db.py::open_db"),
        ("#a | supert", "#a | supertypes"),
        (".func", ".function"),
        (".function:expo", ".function:exported"),
        (".function[comple", ".function[complexity"),
        ("*[kind=cla", "*[kind=class"),
        (":in(shop/ui/v", ":in(shop/ui/view.py"),
        ("at(\"sh", "at(\"shop/"),
        ("#a | callers(dep", "#a | callers(depth="),
        ("#a | callers(depth=a", "#a | callers(depth=all"),
        ("#a | sort(by=fan_i", "#a | sort(by=fan_in"),
        ("sites(imp", "sites(implements sites(imports"),
    ] {
        let completions = engine.complete(typed, typed.len());
        let completed: Vec<_> =
            completions.candidates.iter().map(|rest| format!("{}{rest}", &typed[..completions.start])).collect();
        assert_eq!(completed.join(" "), wanted);
    }
}

#[test]
fn unfinished_input_is_coloured_and_goes_on() {
    let text = ".class:not(#a) | take(3 // few";
    let colours: Vec<_> = engine::highlight(text).into_iter().map(|(span, colour)| (&text[span], colour)).collect();
    use Highlight::{Comment, Kind, Name, Number, PseudoClass, Stage};
    assert_eq!(
        colours,
        [(".class", Kind), (":not", PseudoClass), ("#a", Name), ("take", Stage), ("3", Number), ("// few", Comment)]
    );
    assert!([text, "#a |", "let a =", "/// A rule."].iter().all(|text| !engine::is_complete(text)));
    assert!(["#a", "#a)", "grep('(')", "#a // (", ""].iter().all(|text| engine::is_complete(text)));
}
