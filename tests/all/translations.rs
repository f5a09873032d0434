//! The languages that are translated for another's grammar, and those that ignore case.

use proptest::prelude::*;
use tql::extract::extract;
use tql::languages::Language;

use crate::support::{Project, data_files, txtar};

fn sources() -> Vec<(&'static Language, String)> {
    let files = data_files("tests/resolution", "txtar").into_iter().flat_map(|(_, archive)| txtar::parse(&archive).1);
    let translated =
        |(path, text): (String, String)| Some((Language::of(&path).filter(|it| it.translate("").is_some())?, text));
    files.filter_map(translated).collect()
}

#[test]
fn sound_text_has_no_errors_and_the_same_symbols_with_any_line_ends() {
    for (language, text) in sources() {
        let [plain, windows] = [text.clone(), text.replace('\n', "\r\n")].map(|text| extract(language, &text).unwrap());
        assert_eq!((&plain.syntax_errors[..], &windows.syntax_errors[..]), (&[][..], &[][..]), "{text}");
        assert_eq!(format!("{:?}", plain.symbols), format!("{:?}", windows.symbols));
    }
}

#[test]
fn deep_nesting_costs_only_its_own_depths() {
    let deep = [
        ("a.vb", "Class A\nSub Kept()\nEnd Sub\nSub B()\nx = ", "F($\"{New T With {.a = Sub() If a Then "),
        ("a.vb", "Class A\nSub Kept()\nEnd Sub\n", "Class B\nSub C()\nIf a\n"),
        ("a.cob", "program-id. Kept.\nprocedure division.\n", "if a perform until b\n"),
        ("a.cfm", "<cffunction name=\"Kept\"></cffunction>", "<cfif \"#f('#"),
    ];
    for (path, start, level) in deep {
        let extraction = extract(Language::of(path).unwrap(), &(start.to_owned() + &level.repeat(3000))).unwrap();
        assert!(
            extraction.symbols.iter().any(|it| it.name == "Kept") && !extraction.syntax_errors.is_empty(),
            "{path}"
        );
    }
}

#[test]
fn a_command_without_an_end_is_an_error() {
    let text = "program-id. A.\nprocedure division.\n  exec sql commit.\nB.\n  goback.\n";
    let errors = extract(Language::of("a.cob").unwrap(), text).unwrap().syntax_errors;
    assert_eq!(errors.iter().map(|it| it.line).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_new_root_namespace_moves_the_files_of_its_project() {
    let project = Project::new(
        "-- a.vb --\nPublic Class Cart\n  Shared Sub Save()\n  End Sub\nEnd Class\n-- b.cs --\nclass B { void Run() { Shop.Cart.Save(); } }\n",
    );
    let callers = |root: &str| {
        project.write("a.vbproj", format!("<Project><RootNamespace>{root}</RootNamespace></Project>"));
        project.column("#Save[language=vbnet] | callers", "name")
    };
    assert!(callers("Store").is_empty());
    assert_eq!(callers("Shop"), ["Run"]);
}

#[test]
fn patterns_and_gaps_show_the_files_own_text() {
    let project = Project::new(
        "-- a.vb --\nClass Cart\n  Sub SaveAll()\n  End Sub\n  Sub Run(thing)\n    Report(1)\n    ?? SAVEALL\n  End Sub\nEnd Class\n",
    );
    assert_eq!(project.column(r#"match("(call_expression function: (_) @callee)")"#, "callee")[0], "Report");
    assert!(project.run(&["query", "#Run | syntax"]).stdout.contains("(identifier) ; Report"));
    assert_eq!(project.rows("syntax_errors")[0]["line"], 6);
    assert_eq!(project.rows("mentions(#SaveAll | users)")[0]["line"], 6);
}

#[test]
fn an_edit_reaches_the_files_that_spell_its_name_otherwise() {
    let project =
        Project::new("-- a.vb --\nModule A\n  Sub Run(it As CART)\n    it.SAVE()\n    helper\n  End Sub\nEnd Module\n");
    let callees = |text: &str| {
        project.write("b.vb", text);
        project.column("#Run | callees | where(kind = method)", "name")
    };
    assert!(callees("Class Cart\nEnd Class\n").is_empty());
    assert_eq!(callees("Class Cart\n  Sub Save()\n  End Sub\nEnd Class\n"), ["Save"]);
    assert_eq!(callees("Module Tools\n  Sub Helper()\n  End Sub\nEnd Module\n"), ["Helper"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..Default::default() })]

    #[test]
    fn a_mutilated_text_keeps_its_symbols_within_itself(
        (language, mut text) in prop::sample::select(sources()),
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..40usize, "[é\"'#<(){.\n]{0,2}"), 1..8),
    ) {
        for (start, length, put) in cuts {
            let start = text.floor_char_boundary(start.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &put);
        }
        let (extraction, lines) = (extract(language, &text).unwrap(), text.split('\n').count() as u32);
        prop_assert!(extraction.symbols.iter().all(|it| it.start_line <= it.end_line && it.end_line <= lines), "{text}");
    }
}
