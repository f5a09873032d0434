//! A template depends on all who render it, and follows each edit of theirs. No text in it holds up the others.

use tql::index::Freshness;

use super::{assert_same, dump, fresh, open, read};
use crate::support::{Project, data_files, txtar};

fn archives() -> impl Iterator<Item = (String, String)> {
    data_files("tests/resolution", "txtar").into_iter().filter(|(name, _)| name.starts_with("templates-"))
}

#[test]
fn an_edit_of_a_view_reaches_the_templates_behind_it() {
    let project = Project::new(
        "-- models.py --\nclass A:\n    def go(self): ...\nclass B:\n    def go(self): ...\n\
         -- templates/page.html --\n{% include 'part.html' %}\n-- templates/part.html --\n{{ it.go }}\n",
    );
    let view = |name: &str, class: &str| format!("from models import *\nrender_template({name:?}, it={class}())\n");
    let index = &mut open(&project, Freshness::Scan);
    read(index, |_| ());
    let edits = [
        ("view.py", view("page.html", "A"), &["models.py::A.go"][..]),
        ("view.py", view("page.html", "B"), &["models.py::B.go"]),
        ("other.py", view("part.html", "A"), &["models.py::A.go", "models.py::B.go"]),
        ("view.py", view("page.txt", "B"), &["models.py::A.go"]),
        ("other.py", view("page.html", "A"), &["models.py::A.go"]),
        ("templates/page.html", "{% include 'part.html' with it=1 %}".to_owned(), &[]),
    ];
    for (path, text, called) in edits {
        project.write(path, &text);
        assert_same(&read(index, dump), &fresh(&project), &format!("{path}: {text}"));
        assert_eq!(project.column(":in(templates/part.html) | callees", "id"), called, "{path}: {text}");
    }
}

#[test]
fn each_file_of_a_case_can_go_and_come_back() {
    for (name, archive) in archives() {
        let project = Project::new(&archive);
        let index = &mut open(&project, Freshness::Scan);
        let whole = read(index, dump);
        for (path, text) in txtar::parse(&archive).1 {
            project.remove(&path);
            assert_same(&read(index, dump), &fresh(&project), &format!("{name} without {path}"));
            project.write(&path, text);
            assert_same(&read(index, dump), &whole, &format!("{name} with {path} again"));
        }
    }
}

#[test]
fn a_template_that_is_cut_off_or_repeated_is_still_read() {
    let files = archives().flat_map(|(_, archive)| txtar::parse(&archive).1);
    for (path, text) in files {
        let Some(language) = tql::languages::Language::of_text(&path, &text) else { continue };
        for cut in (1..text.len()).step_by(23).filter(|_| language.template.is_some() || language.name == "html") {
            for broken in [format!("{}é", &text[..cut]), text[cut..].to_owned(), text[cut / 2..cut].repeat(3)] {
                let extraction = tql::extract::extract(language, &broken).unwrap_or_else(|error| panic!("{error}"));
                let lines = broken.lines().count().max(1) as u32;
                assert!(extraction.facts.uses.iter().all(|usage| usage.position.line <= lines), "{path}: {broken}");
            }
        }
    }
}
