//! From a rule's rows to its findings. An import has a site for each file that it loads and each name that it takes,
//! and is one finding.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Context, Item, Rows};
use crate::analysis::Text;
use crate::answer::{Finding, Measure, Row};
use crate::model::{EdgeKind, SiteFlags};
use crate::snapshot::SiteView;

/// How many lines an import is followed back to its start.
const LONGEST_IMPORT: u32 = 500;

/// `made` and `measures` have an entry for each of `rows`.
pub fn gather(cx: &Context, rows: &Rows, made: Vec<Row>, measures: Vec<Vec<Measure>>) -> Vec<Finding> {
    let leaders = leaders(cx, rows);
    // Which names an import takes from a banned package makes no difference, not to a baseline either.
    let is_outside_name =
        |site: SiteView| site.edge() != EdgeKind::Imports && site.target().is_some_and(|to| to.file().is_none());
    let items = rows.items(cx.graph).collect_vec();
    let mut findings = Vec::new();
    let mut others = FxHashMap::<usize, Vec<Row>>::default();
    for (index, (row, measures)) in made.into_iter().zip(measures).enumerate() {
        match leaders.get(&index).filter(|&&leader| leader != index) {
            Some(_) if matches!(items[index], Item::Use(site) if is_outside_name(cx.graph.site(site))) => {}
            Some(&leader) => others.entry(leader).or_default().push(row),
            None => findings.push((index, row, measures)),
        }
    }
    let finding = |(index, row, measures)| Finding { row, measures, also: others.remove(&index).unwrap_or_default() };
    findings.into_iter().map(finding).collect()
}

/// For each row that is part of an import, the row that stands for the import.
pub(super) fn leaders(cx: &Context, rows: &Rows) -> FxHashMap<usize, usize> {
    let is_import = |site: &SiteView| site.edge() == EdgeKind::Imports;
    let parts = rows.items(cx.graph).enumerate().filter_map(|(index, item)| {
        let Item::Use(site) = item else { return None };
        let site = Some(cx.graph.site(site)).filter(|it| is_import(it) || it.flags().contains(SiteFlags::IMPORTED))?;
        let line = site.position().line;
        Some((
            (site.file().symbol().0, cx.text(site.file()).map_or(line, |text| first_line(&text, line))),
            (index, site),
        ))
    });
    let mut leaders = FxHashMap::default();
    for statement in parts.into_group_map().into_values() {
        // `import a, b` is two imports.
        let mut modules: Vec<(usize, SiteView)> = Vec::new();
        for &(index, site) in statement.iter().sorted_by_key(|(_, site)| !is_import(site)) {
            let same = modules.iter().find(|(_, it)| it.position() == site.position() || it.to() == site.to());
            let home = || {
                let file = |site: SiteView| site.target().and_then(|to| to.file()).map(|file| file.symbol());
                let holder = modules.iter().find(|(_, module)| file(*module) == file(site));
                holder.or(modules.first()).filter(|_| !is_import(&site))
            };
            match same.or_else(home) {
                Some(&(leader, _)) => _ = leaders.insert(index, leader),
                None => modules.push((index, site)),
            }
        }
    }
    leaders
}

/// The first line of the import that reaches `line`. Every language breaks a list of names in the same few ways.
fn first_line(text: &Text, line: u32) -> u32 {
    let code = |line| {
        let text = text.lines(line, line);
        ["//", "/*", "#"].iter().filter_map(|mark| text.find(mark)).min().map_or(text, |end| &text[..end]).trim()
    };
    let mut first = line;
    for above in (line.saturating_sub(LONGEST_IMPORT).max(1)..line).rev().filter(|&above| !code(above).is_empty()) {
        if !code(above).ends_with([',', '(', '{', '\\']) && !code(first).starts_with([')', '}']) {
            break;
        }
        first = above;
    }
    first
}
