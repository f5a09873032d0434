//! Pictures in the programs that show them. These need Chromium, Graphviz and Mermaid, which `.ci/run` installs.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Project, repository};

const MARKUP: &str = include_str!("../pictures/markup.txtar");

/// What the `observe` function of `script` gives, once `page` has loaded in a headless browser.
fn observe(project: &Project, page: &str, script: &str) -> Value {
    let report = "observe().catch(String).then((seen) => { document.body.textContent = JSON.stringify(seen); });";
    let file = project.home().join("page.html");
    project.write(&file, format!("{page}<script type=module>{script}{report}</script>"));
    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]);
    browser.args([
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]);
    browser.args(["--virtual-time-budget=20000", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", project.home().join("browser").display()));
    if file.metadata().unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    let dom = String::from_utf8(browser.arg(file).output().expect("chromium is on PATH").stdout).unwrap();
    let body = dom.rsplit_once("<body>").and_then(|(_, rest)| rest.split_once("</body>")).expect("a page").0;
    serde_json::from_str(&body.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")).expect(body)
}

#[track_caller]
fn output(project: &Project, args: &[&str]) -> String {
    let run = project.run(&[&["query"], args].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_works_with_many_rows_and_keeps_markup_as_text() {
    let project = Project::new(MARKUP);
    project.write("z.py", (0..5000).map(|n| format!("def f{n}(): pass\n")).collect::<String>());
    let page = output(&project, &[".function, .class | add(about=doc, at_line=line)", "--format", "html"]);
    let seen = observe(&project, &page, include_str!("../pictures/use-page.js"));

    assert!(seen["title"].as_str().expect("no error").starts_with(".function") && seen["injected"] == 0, "{seen}");
    for text in ["Ends the page: </script><img", "x</script><img", "</script><b>bold</b>"] {
        assert!(seen["cells"].to_string().contains(text), "{text}");
    }
    assert!(seen["boxes"].to_string().contains("</script><b>bold</b>"), "{}", seen["boxes"]);
    assert!(seen["built"].as_u64() < Some(1000));
    assert_eq!(seen["chosen"], json!(["__init__"]));
    assert_eq!(seen["marked"], json!(["export function __init__() { return end(); }"]));
    assert_eq!((&seen["views"], &seen["largest"], &seen["filtered"]), (&json!(3), &json!("f4999"), &json!(["f4998"])));
}

#[test]
#[ignore = "needs Chromium"]
fn graded_files_fill_a_treemap_by_their_size() {
    let project = Project::new("");
    project.write("src/small.py", "a = 1\n".repeat(100));
    project.write("src/large.py", "a = 1\n".repeat(300));
    let page = output(&project, &[".file | add(grade=if(lines>200, 'F', 'A'))", "--format", "html"]);
    let script = "async function observe() {
        const [f, a] = ['F', 'A'].map((grade) => document.querySelector(`.tile[data-grade=${grade}] rect`).getBBox());
        return Math.round((f.width * f.height) / (a.width * a.height));
    }";
    assert_eq!(observe(&project, &page, script), 3);
}

#[test]
#[ignore = "needs Chromium and Mermaid"]
fn mermaid_shows_every_name_as_it_is() {
    let project = Project::new(MARKUP);
    let stages = ["mermaid", "uml(class)", "uml(sequence)", "uml(package)", "uml(component)"];
    let queries =
        [".function", "#nothing", "#__init__"].iter().flat_map(|rows| stages.map(|stage| format!("{rows} | {stage}")));
    let mut diagrams: Vec<_> = queries.map(|query| output(&project, &[&query])).collect();
    diagrams
        .extend(stages.map(|stage| output(&Project::shop(), &[&format!("* | {stage}(max=9)").replace(")(", ", ")])));
    let library = repository("target/viewers/node_modules/mermaid/dist/mermaid.min.js");
    assert!(library.exists(), "{} is missing", library.display());
    let data = json!(diagrams).to_string().replace('<', "\\u003c");
    let page = format!(
        "<meta charset=utf-8><body><script src='{}'></script><script>diagrams = {data}</script>",
        library.display()
    );
    let shown = observe(&project, &page, include_str!("../pictures/draw-mermaid.js"));

    assert_eq!(shown.as_array().map(Vec::len), Some(diagrams.len()), "{shown}");
    let names = project.column(".method, #__init__", "name");
    for (diagram, wanted) in [(0, &names[..]), (1, &names[..2]), (2, &names[..])] {
        let shown = shown[diagram].as_str().unwrap();
        assert!(wanted.iter().all(|name| shown.contains(name)), "{wanted:?} in {shown}");
    }
    assert!(shown[3].as_str().unwrap().contains("x</script><img"), "{}", shown[3]);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_every_name_as_it_is() {
    let project = Project::new(MARKUP);
    let file = project.cache().with_file_name("graph.dot");
    fs::write(&file, output(&project, &["* | dot"])).unwrap();
    let drawn = Command::new("dot").arg("-Tjson").arg(file).output().expect("dot is on PATH");
    assert!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    let graph: Value = serde_json::from_slice(&drawn.stdout).unwrap();
    let strokes = graph["objects"].as_array().unwrap().iter().flat_map(|object| object["_ldraw_"].as_array().unwrap());
    let shown: Vec<_> = strokes.filter_map(|stroke| stroke["text"].as_str()).collect();
    for name in project.column("*", "name") {
        assert!(shown.iter().any(|label| label.ends_with(&name)), "{name} in {shown:?}");
    }
}
