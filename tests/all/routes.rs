//! Runs `tests/routes/*.txtar`. An archive's header lists every route of its project, as
//! `METHOD ADDRESSES -> WHAT IT CALLS | GUARDS <- WHAT REQUESTS IT`.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{Project, data_files, txtar};

fn routes(project: &Project) -> Vec<String> {
    let (calls, requests) = (
        project.rows("sites(calls, from=.route, to=*) | select(from, to, channel)"),
        project.rows("sites(calls, to=.route)"),
    );
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let short = |id: &Value| text(id).rsplit("::").next().unwrap().to_owned();
    let line = |route: &Value| {
        let list = |field: &str| route[field].as_array().unwrap().iter().map(text).join(" ");
        let handlers = calls.iter().filter(|call| call["from"] == route["id"] && call["channel"] != "guard");
        let requests = requests.iter().filter(|call| call["to"] == route["id"]);
        let parts = [
            (" ", list("addresses")),
            (" -> ", handlers.map(|call| short(&call["to"])).unique().join(", ")),
            (" | ", list("guards")),
            (" <- ", requests.map(|call| short(&call["from"])).unique().join(", ")),
        ];
        let parts = parts.into_iter().filter(|(_, part)| !part.is_empty());
        parts.fold(text(&route["method"]), |line, (sign, part)| line + sign + &part)
    };
    project.rows(".route:entry | select(id, method, addresses, guards)").iter().map(line).sorted().collect()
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

#[test]
fn an_edit_to_a_prefix_moves_routes_and_requests_of_unchanged_files_but_no_id() {
    let project = Project::new(
        "-- paths.py --\nROOT = '/v1'\n\
         -- users.py --\nfrom fastapi import APIRouter\nrouter = APIRouter()\n@router.get('/users')\ndef users(): ...\n\
         -- client.js --\nfunction load() { fetch('/v2/users') }\n",
    );
    assert_eq!(routes(&project), ["GET /users -> users"]);
    project.write("app.py", "import fastapi, paths, users\napp.include_router(users.router, prefix=paths.ROOT)\n");
    assert_eq!(routes(&project), ["GET /v1/users -> users"]);
    project.write("paths.py", "ROOT = '/v2'\n");
    assert_eq!(routes(&project), ["GET /v2/users -> users <- load"]);
    assert_eq!(project.column(".route", "id"), ["users.py::GET /users"]);
    assert_eq!(
        project.column("sites(calls) | where(evidence = link) | select(channel)", "channel"),
        ["http", "handler"]
    );
    project.remove("app.py");
    assert_eq!(routes(&project), ["GET /users -> users"]);
}

#[test]
fn edits_to_wrappers_callers_and_properties_move_what_unchanged_files_serve_and_request() {
    let project = Project::new(
        "-- Users.java --\nimport org.springframework.web.bind.annotation.*;\n\
         class Users { @GetMapping(\"/users\") void all() {} }\n\
         -- http.js --\nexport const get = (path) => fetch('/shop' + path);\n\
         -- page.js --\nimport { get } from './http';\nfunction load() { get('/users') }\n\
         -- ping.py --\nimport fastapi\ndef attach(prefix):\n    app.add_api_route(prefix + '/ping', attach)\n",
    );
    assert_eq!(routes(&project), ["GET /*/ping -> attach", "GET /users -> Users.all"]);
    project.write("application.properties", "server.servlet.context-path=/shop\n");
    project.write("main.py", "import ping\nping.attach('/v1')\n");
    assert_eq!(routes(&project), ["GET /shop/users -> Users.all <- load", "GET /v1/ping -> attach"]);
    project.write("http.js", "export const get = (path) => fetch('/shop' + path, { method: 'POST' });\n");
    project.write("main.py", "import ping\nping.attach('/v2')\n");
    project.write("application.properties", "server.servlet.context-path=/store\n");
    assert_eq!(routes(&project), ["GET /store/users -> Users.all", "GET /v2/ping -> attach"]);
}

#[test]
fn a_route_that_is_mounted_twice_is_listed_and_found_under_both_paths() {
    let project = Project::new(
        "-- cart.py --\nfrom django.urls import path\nurlpatterns = [path('basket', basket)]\n\
         -- urls.py --\nfrom django.urls import include, path\n\
         urlpatterns = [path('shop/', include('cart')), path('outlet/', include('cart'))]\n",
    );
    assert_eq!(project.column(".route | select(path)", "path"), ["/shop/basket", "/outlet/basket"]);
    assert_eq!(project.column(".route[path^=\"/outlet\"]", "id"), ["cart.py::urlpatterns.ANY /basket"]);
    assert_eq!(project.rows(".route | where(path != \"/outlet/basket\")").len(), 0);
}

#[test]
fn a_request_that_fits_only_without_its_base_is_a_guess() {
    let project = Project::new(
        "-- app.py --\nfrom fastapi import FastAPI\napp = FastAPI()\n@app.get('/users')\ndef users(): ...\n\
         -- client.js --\nconst client = axios.create({ baseURL: '/proxy' });\nfunction load() { client.get('/users') }\n",
    );
    assert_eq!(routes(&project), ["GET /users -> users"]);
    assert_eq!(project.column("sites(calls, to=.route, min_confidence=0.4)", "from"), ["client.js::load"]);
}
