//! Runs `tests/routes/*.txtar`. An archive's header lists every route of its project, with what that calls there.

use itertools::Itertools;

use crate::support::{Project, data_files, txtar};

fn routes(project: &Project) -> Vec<String> {
    let calls = project.rows("sites(calls, from=.route, to=*)");
    let line = |route: &serde_json::Value| {
        let targets = calls.iter().filter(|call| call["from"] == route["id"]).map(|call| call["to"].as_str().unwrap());
        let handlers = targets.map(|id| id.rsplit("::").next().unwrap()).unique().join(", ");
        format!("{} {} -> {handlers}", route["method"].as_str().unwrap(), route["path"].as_str().unwrap())
            .trim_end_matches([' ', '-', '>'])
            .to_owned()
    };
    project.rows(".route:entry | select(id, method, path)").iter().map(line).sorted().collect()
}

#[test]
fn projects_have_the_routes_that_their_headers_list() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut faults = Vec::new();
    for (name, archive) in data_files("tests/routes", "txtar").iter().filter(|(name, _)| name.starts_with(&wanted)) {
        let header = txtar::parse(archive).0;
        let listed = header.lines().filter(|line| !line.starts_with('#')).sorted().collect_vec();
        let found = routes(&Project::new(archive));
        if found != listed {
            faults.push(format!("{name} has\n{}", found.join("\n")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn a_new_dependency_turns_unchanged_files_into_routes() {
    let project = Project::new("-- package.json --\n{}\n-- pages/about.tsx --\nexport default function About() {}\n");
    assert_eq!(routes(&project), [""; 0]);
    project.write("package.json", r#"{"dependencies": {"next": "15"}}"#);
    assert_eq!(routes(&project), ["GET /about -> About"]);
}
