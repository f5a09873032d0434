//! The components that a build tool names after their folders: `components/shop/Cart.vue` is `ShopCart`.

use itertools::Itertools;

use crate::languages::paths::{folders_above, join};
use crate::languages::{Import, Located, Project};
use crate::model::name_parts;

/// The component of this name in the nearest `components` folder that has one.
pub fn by_folders(project: &dyn Project, name: &Import) -> Option<Located> {
    let wanted = name.path.to_lowercase();
    let mut roots = folders_above(name.from).map(|above| join(above, "components"));
    roots.find_map(|root| {
        let mut files = project.files_below(&root);
        let is_meant = |file: &&str| {
            let own = file[root.len()..].strip_suffix(".vue").map(name_of);
            own.is_some_and(|own| own == wanted || wanted.strip_prefix("lazy") == Some(&own))
        };
        files.find(is_meant).map(|file| Located::File(file.to_owned()))
    })
}

/// In lower case. A file's name need not repeat its folders, but may: `shop/ShopCart` is `ShopCart` too.
fn name_of(path: &str) -> String {
    let words = |text: &str| text.split(['/', '-']).flat_map(name_parts).map(str::to_lowercase).collect_vec();
    let (folder, file) = path.rsplit_once('/').unwrap_or_default();
    let stem = file.split('.').next().filter(|stem| *stem != "index").unwrap_or_default();
    let (prefix, own) = (words(folder.trim_start_matches("/global")), words(stem));
    let kept = (0..prefix.len()).find(|start| own.starts_with(&prefix[*start..])).unwrap_or(prefix.len());
    prefix[..kept].concat() + &own.concat()
}
