//! The index of a commit or of a new worktree equals a fresh one of that checkout, and costs what differs.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use tql::analysis::{Memo, Versions};
use tql::index::{Freshness, Index, Options, Storage};
use tql::model::Cancel;

use super::edits::{apply, edit, seeds};
use super::{Dice, assert_same, dump, fresh, open, read, work};
use crate::support::{Project, data_files, txtar};

fn dump_at(project: &Project, rev: &str) -> String {
    let (memo, cancel) = (Memo::default(), Cancel::default());
    let at = |index: &Index, graph: &_| {
        let versions = Versions::new(index, graph, &|_| ());
        let code = versions.work(&memo, &cancel);
        dump(&code.checkout(&code.repositories().unwrap().commit(rev).unwrap()).unwrap().graph)
    };
    open(project, Freshness::Scan).read(&|_| (), &cancel, at).unwrap()
}

#[test]
fn a_commit_equals_its_checkout() {
    for ((name, archive), seed) in data_files("tests/fixtures", "txtar").iter().cartesian_product(seeds()) {
        let (project, original) = (Project::new(archive), txtar::parse(archive).1);
        let mut files: BTreeMap<_, _> = original.iter().cloned().collect();
        let (dice, mut story, mut checkouts) = (&mut Dice(seed + 3), format!("{name}, seed {seed}"), Vec::new());
        for _ in 0..5 {
            project.commit(1);
            checkouts.push(fresh(&project));
            let before = files.clone();
            story += &format!("\n  {}", (0..3).map(|_| edit(dice, &mut files, &original)).join(", "));
            apply(&project, &before, &files);
        }
        for _ in 0..6 {
            let back = dice.below(checkouts.len());
            let found = dump_at(&project, &format!("HEAD~{back}"));
            assert_same(&found, &checkouts[checkouts.len() - 1 - back], &format!("{story}\n{back} commits back"));
        }
    }
}

#[test]
fn a_commit_has_its_own_settings_links_and_folders() {
    let project = Project::new(
        "-- tql.toml --\nexclude = ['old/']\n[extensions]\n'.star' = 'python'\n-- .ignore --\nhidden.py\n-- hidden.py --\n\
         -- old/a.py --\n-- b.star --\ndef f(): pass\n-- was/folder.py --\n-- file --\n-- build/kept.py --\n",
    );
    project.commit(2);
    let then = fresh(&project);
    ["tql.toml", ".ignore", "file", "was/folder.py", "build/kept.py"].iter().for_each(|path| project.remove(path));
    fs::remove_dir(project.root().join("was")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("old", project.root().join("was")).unwrap();
    let project = project.with("-- file/inner.py --\n-- .gitignore --\nbuild/\n-- build/made.py --\n");
    project.commit(1);
    project.write("untracked.py", "");
    assert_same(&dump_at(&project, "HEAD~1"), &then, "the first commit");
}

#[test]
fn a_new_worktree_resolves_only_what_differs() {
    let project = Project::new("-- a.py --\nimport json\ndef f(): json.dumps(1)\n-- b.py --\ndef g(): pass\n");
    project.commit(1);
    work(&mut open(&project, Freshness::Scan));
    let root = project.root().with_file_name("other");
    project.git(&["worktree", "add", root.to_str().unwrap()]);
    fs::write(root.join("b.py"), "def h(): pass\n").unwrap();
    let index = |storage| Index::open(&root, Options { storage, ..Options::default() }).unwrap();
    let other = &mut index(Storage::Folder(project.cache()));
    assert_eq!(work(other)[1], 1);
    assert_same(&read(other, dump), &read(&mut index(Storage::Memory), dump), "the worktree");
    assert_same(&read(&mut open(&project, Freshness::Scan), dump), &fresh(&project), "the first one");
}

#[test]
fn only_so_many_commits_are_kept() {
    let project = Project::new("");
    for number in 0..40 {
        project.write("a.py", format!("def f{number}(): pass\n"));
        project.commit(1);
    }
    assert_eq!(project.rows("trend(.function, commits=40)").len(), 40);
    let indexes = || fs::read_dir(project.cache()).unwrap().flatten().filter(|it| it.path().join("root").exists());
    assert_eq!(indexes().count(), 33);
    project.run(&["clean"]);
    assert_eq!(indexes().count(), 0);
}
