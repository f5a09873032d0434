//! The manifests among the asides, and the files that only a manifest names.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use super::update::set_aside;
use crate::languages::{Catalog, Ecosystem, Format, Reading, sought_configs};
use crate::snapshot::Aside;
use crate::workspace::{SourceTree, Stamp};

type Asides = BTreeMap<String, Aside>;

pub(super) fn stored(asides: &Asides) -> impl Iterator<Item = (&String, &String)> {
    asides.iter().filter_map(|(path, aside)| Some((path, aside.manifest.as_ref()?)))
}

/// The manifests that a graph keeps.
pub fn catalog(asides: &Asides) -> Catalog {
    Catalog::new(stored(asides))
}

pub(super) fn with_reading(aside: Aside, reading: Option<Reading>) -> Aside {
    let (manifest, fault) = reading.map(|Reading { stored, fault }| (stored, fault)).unzip();
    Aside { manifest, manifest_fault: fault.flatten(), ..aside }
}

/// The configs that tsconfigs build on and that no scan offers, as they have any name or lie in a folder that is left
/// out. They are few, and each update reads them anew.
#[derive(Default)]
pub(super) struct Followed {
    readings: BTreeMap<String, Reading>,
    /// Each with its stamp before it was read. One that is missing has none.
    pub files: BTreeMap<String, Option<Stamp>>,
}

impl Followed {
    /// Reads them, and puts them into `asides` in place of the earlier ones.
    pub fn read(tree: &SourceTree, asides: &mut Asides) -> (Self, Catalog) {
        let earlier: Vec<_> = asides.extract_if(.., |_, aside| aside.is_followed).collect();
        for (path, aside) in earlier {
            set_aside(asides, &path, Aside { is_followed: false, ..with_reading(aside, None) });
        }
        let mut followed = Self::default();
        loop {
            let catalog = catalog(asides);
            if !followed.read_more(tree, &catalog) {
                return (followed, catalog);
            }
            followed.add_to(asides);
        }
    }

    fn read_more(&mut self, tree: &SourceTree, catalog: &Catalog) -> bool {
        let (manifests, before) = (catalog.manifests(), self.readings.len());
        let configs = manifests.all(Ecosystem::Npm).iter().filter(|manifest| manifest.format == Format::Tsconfig);
        let sought = configs.flat_map(|config| sought_configs(manifests, config));
        for places in sought.filter(|places| places.iter().all(|place| manifests.at(place).is_none())) {
            let may_read = |path: &String| {
                Format::of_manifest(path) == Format::Tsconfig
                    && !path.split('/').any(|part| matches!(part, ".." | "node_modules"))
            };
            let mut new = places.into_iter().filter(|path| {
                may_read(path) && self.files.insert(path.clone(), Stamp::at(&tree.root().join(path))).is_none()
            });
            self.readings.extend(new.find_map(|path| {
                let reading = match tree.text(&path) {
                    Ok(text) => Reading::new(&path, Format::Tsconfig, &text),
                    Err(error) if error.kind() == ErrorKind::FileTooLarge => Some(Reading::failed(error.to_string())),
                    Err(_) => None,
                };
                Some((path, reading?))
            }));
        }
        self.readings.len() > before
    }

    /// Reading one of them as source replaces its aside, so this comes after that too.
    pub fn add_to(&self, asides: &mut Asides) {
        for (path, reading) in &self.readings {
            let aside = Aside { is_followed: true, ..asides.remove(path).unwrap_or_default() };
            asides.insert(path.clone(), with_reading(aside, Some(reading.clone())));
        }
    }
}
