//! An answer has each use of a name, or says that it is not complete. `tests/scenarios/gaps-*` pin the messages.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tql::engine::{Engine, Options, Request};

use crate::support::Project;

type Files = &'static [(&'static str, &'static str)];

/// A file that defines `NAME`, and the files in which its language can use that.
const LANGUAGES: &[(&str, &str, Files)] = &[
    (
        "py",
        "class Box:\n    def NAME(self): pass\n",
        &[
            ("py", "def use(box):\n    return box.NAME()\n"),
            ("py", "def use(box):\n    return getattr(box, \"NAME\")()\n"),
            ("py", "def use(box, other):\n    for one in [other, box]:\n        one.NAME()\n"),
            ("py", "PAGE = \"<p>\\n{{ box.NAME }} is due</p>\"\n"),
            ("py", "def use(box:\n    ] box NAME (\n"),
        ],
    ),
    (
        "js",
        "export class Box { NAME() {} }\n",
        &[
            ("js", "export const use = (box) => { const { NAME } = box; return NAME(); };\n"),
            ("ts", "interface Like { NAME(): void }\nexport const use = (box: Like) => box.NAME();\n"),
            ("js", "export const use = (box) => box[\"NAME\"]();\n"),
            ("min.js", "var a=1;b.NAME();\n"),
            ("js", "function use( { ] NAME ) (;\n"),
            ("html", "<button onclick=\"box.NAME()\">Go</button>\n"),
            ("vue", "<template><b @click=\"box.NAME()\" /></template>\n"),
        ],
    ),
    (
        "rb",
        "class Box\n  def NAME; end\nend\n",
        &[
            ("rb", "def use(box)\n  box.send(:NAME)\nend\n"),
            ("rb", "def use(boxes)\n  boxes.map(&:NAME)\nend\n"),
            ("rb", "def use(box)\n  \"a #{box.NAME}\"\nend\n"),
        ],
    ),
    (
        "php",
        "<?php class Box { function NAME() {} }\n",
        &[
            ("php", "<?php function run($box) { call_user_func([$box, 'NAME']); }\n"),
            ("blade.php", "<p>{{ $box->NAME() }}</p>\n"),
        ],
    ),
    (
        "c",
        "void NAME(void) {}\n",
        &[
            ("c", "#define RUN NAME()\n"),
            ("c", "#if 0\nvoid use(void) { NAME(); }\n#else\nint other;\n#endif\n"),
            ("S", "  call NAME\n"),
        ],
    ),
    (
        "java",
        "class Box { void NAME() {} }\n",
        &[("java", "class Use { @Bean(initMethod = \"NAME\") Object make() { return null; } }\n")],
    ),
];

/// Files that can use a name of any language.
const ANYWHERE: &[(&str, &str)] = &[
    ("erb", "<p>Read this first: <%= box.NAME %></p>\n"),
    ("html", "<p>{% if box is NAME %}Due{% endif %}</p>\n"),
    ("xml", "<bean class=\"shop.Box\" init-method=\"NAME\"/>\n"),
    ("xml", "<method>NAME</method>\n"),
    ("json", "{\"handler\": \"box.NAME\"}\n"),
    ("yml", "steps:\n  - call: NAME\n"),
    ("toml", "[scripts]\nrun = \"shop.box:NAME\"\n"),
    ("ini", "[hooks]\nafter = shop.NAME\n"),
    ("haml", "%p= box.NAME\n"),
    ("slim", "p = box.NAME\n"),
    ("pug", "p= box.NAME\n"),
    ("unheard", "(NAME box)\n"),
    ("txt", "Dear {{ box.NAME }},\n"),
];

fn pick<'i, T>(random: &mut TestRng, items: &'i [T]) -> &'i T {
    &items[random.next_u32() as usize % items.len()]
}

#[test]
fn a_planted_use_is_in_the_answer_or_among_its_gaps() {
    let (mut random, project) = (TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]), Project::new(""));
    let mut engine =
        Engine::open(project.root(), Options { cache_dir: Some(project.cache()), ..Options::default() }).unwrap();
    for round in 0..200 {
        let &(ending, definition, own_uses) = pick(&mut random, LANGUAGES);
        let &(use_ending, usage) =
            if round % 2 == 0 { pick(&mut random, own_uses) } else { pick(&mut random, ANYWHERE) };
        let name = *pick(&mut random, &["settle", "closing_soon", "closingSoon", "_hidden", "v2"]);
        let (home, user) =
            (format!("box.{ending}"), format!("{}user.{use_ending}", pick(&mut random, &["", "a/b/", "ü x/"])));
        let mut ask = |query: &str| engine.run(&Request::query(&query.replace("NAME", name))).unwrap().remove(0);

        project.write(&home, definition.replace("NAME", name));
        let query = format!("#NAME:in({home}) | users");
        assert_eq!(ask(&query).complete, Some(true), "{home} alone");

        project.write(&user, usage.replace("NAME", name).replace('\n', ["\n", "\r\n"][round % 3 % 2]));
        let (users, mentions) = (ask(&query), ask(&format!("#NAME:in({home}) | mentions")));
        let has_user =
            |answer: &tql::answer::Answer| answer.rows.iter().any(|row| row.place().is_some_and(|it| it.file == user));
        assert!(has_user(&users) || users.complete == Some(false) && has_user(&mentions), "{name} in {user}: {usage}");
        [home, user].iter().for_each(|path| project.remove(path));
    }
}
