//! Whether a rule could have had findings in files that are not indexed.

use itertools::Itertools;

use super::{Context, anchors};
use crate::analysis::quality::is_code;
use crate::answer::Value;
use crate::languages::{Ecosystem, Format, Language, file_name, is_fixture, is_within};
use crate::model::{EdgeKind, Kind, SiteFlags, Skip};
use crate::query::plan::{Arg, Comparison, Expr, ExprKind, Op, PlanStep, Query, Selector, SelectorKind};
use crate::snapshot::SiteId;

/// The skipped code that `query` could depend on, each file or folder with the reason.
pub fn skipped_in_scope(cx: &Context, query: &Query) -> Vec<(String, Skip)> {
    cx.graph.skipped_code().into_iter().filter(|(path, _)| Unread { cx, path }.matters_to(query)).collect_vec()
}

/// Whether `query` could have rows from the file at `path`.
pub fn concerns(cx: &Context, query: &Query, path: &str) -> bool {
    Unread { cx, path }.matters_to(query)
}

/// The files that `query` could depend on, and of which syntax errors hide a part.
pub fn broken_in_scope<'g>(cx: &Context<'g>, query: &Query) -> Vec<&'g str> {
    fn picks_outlines(selector: &Selector) -> bool {
        match &selector.kind {
            SelectorKind::Kinds(kinds) => kinds.iter().any(|kind| matches!(kind, Kind::Key | Kind::Section)),
            SelectorKind::And(parts) | SelectorKind::Or(parts) => parts.iter().any(picks_outlines),
            _ => false,
        }
    }
    // An error in data or a document hides only its keys and sections.
    let wants_outlines = query.steps.iter().any(|step| matches!(&step.op, Op::Select(it) if picks_outlines(it)));
    let broken = cx.graph.files().filter(|file| !file.syntax_errors().is_empty() && (wants_outlines || is_code(file)));
    let broken = broken.map(|file| file.path());
    broken.filter(|path| Unread { cx, path }.matters_to(query)).collect()
}

/// The manifests that could not be read, each with its fault, if an import that `query` could depend on is in doubt
/// for want of it.
pub fn misleading_in_scope(cx: &Context, query: &Query) -> Vec<(String, String)> {
    let mut faulty = cx.graph.faulty_manifests();
    faulty.retain(|(manifest, _)| !is_fixture(manifest, "") && follows_edges(query));
    faulty.retain(|(manifest, _)| {
        let format = Format::of_manifest(manifest);
        let (home, ecosystem) = (format.home(manifest), Some(format.ecosystem()));
        // A package is used from elsewhere, and a config of an unusual name extended from there.
        let reaches_out = format.is_package() || Format::of(manifest).is_none() || file_name(manifest).contains("base");
        cx.graph.files().any(|file| {
            let (path, is_at_home) = (file.path(), is_within(file.path(), home));
            let is_in_doubt = |site: u32| {
                let site = cx.graph.site(SiteId(site));
                let is_open =
                    site.flags().contains(SiteFlags::OPEN) && site.target().is_some_and(|it| it.file().is_none());
                site.edge() == EdgeKind::Imports && (is_open || is_at_home && site.target().is_none())
            };
            (is_at_home || reaches_out)
                && Language::named(file.language()).and_then(Ecosystem::of) == ecosystem
                && file.sites().any(is_in_doubt)
                && Unread { cx, path }.matters_to(query)
        })
    });
    faulty
}

/// Whether the rows of `query` may depend on what imports lead to.
fn follows_edges(query: &Query) -> bool {
    fn relates(selector: &Selector) -> bool {
        match &selector.kind {
            SelectorKind::Project | SelectorKind::Anchor(_) | SelectorKind::Kinds(_) => false,
            SelectorKind::Not(inner) => relates(inner),
            SelectorKind::And(parts) | SelectorKind::Or(parts) => parts.iter().any(relates),
            _ => true,
        }
    }
    query.steps.iter().any(|step| match &step.op {
        Op::Select(selector) => relates(selector),
        Op::Rows(inner) => follows_edges(inner),
        Op::Stage(stage, _) => !matches!(stage.name, "grep" | "match" | "take" | "count"),
    })
}

/// Whether `query` can have rows in a file that is known only as text: it searches text, or just picks files.
pub fn looks_at_text(query: &Query) -> bool {
    fn picks_files(selector: &Selector) -> bool {
        match &selector.kind {
            SelectorKind::Kinds(kinds) => kinds.contains(&Kind::File),
            SelectorKind::And(parts) => parts.iter().all(picks_files),
            SelectorKind::Or(parts) => parts.iter().any(picks_files),
            SelectorKind::Pseudo(_, args) => !args.has("min_confidence") && !args.has("of"),
            SelectorKind::Related(..) => false,
            _ => true,
        }
    }
    let searches = |step: &PlanStep| match &step.op {
        Op::Select(_) => false,
        Op::Rows(inner) => looks_at_text(inner),
        Op::Stage(stage, args) => stage.name == "grep" || args.queries("rows").any(looks_at_text),
    };
    let keeps_files = |step: &PlanStep| match &step.op {
        Op::Select(selector) => picks_files(selector),
        Op::Rows(inner) => looks_at_text(inner),
        Op::Stage(stage, _) => matches!(stage.name, "where" | "exclude" | "add" | "select" | "sort" | "take" | "count"),
    };
    query.steps.iter().any(searches) || query.steps.iter().all(keeps_files)
}

/// A file of which only the path is known.
struct Unread<'a, 'g> {
    cx: &'a Context<'g>,
    path: &'a str,
}

impl Unread<'_, '_> {
    fn matters_to(&self, query: &Query) -> bool {
        let mut may_have_rows = false;
        // Rows elsewhere may depend on this file, as the targets of their edges.
        let mut is_named = false;
        for step in &query.steps {
            let (stage, args) = match &step.op {
                Op::Select(selector) => {
                    may_have_rows = self.holds(selector) != Some(false);
                    continue;
                }
                Op::Rows(inner) => {
                    may_have_rows = self.matters_to(inner);
                    continue;
                }
                Op::Stage(stage, args) => (stage, args),
            };
            let mut selectors = args.values.iter().flat_map(|(_, arg, _)| match arg {
                Arg::Selectors(selectors) => &selectors[..],
                _ => &[],
            });
            is_named |= selectors.any(|selector| self.holds(selector) == Some(true));
            may_have_rows = match stage.name {
                "where" => may_have_rows && self.passes(args.expr("test")) != Some(false),
                "exclude" => may_have_rows && self.passes(args.expr("test")) != Some(true),
                "union" => may_have_rows || self.matters_to(args.query("rows")),
                "sites" if args.has("from") => self.holds(args.selector("from")) != Some(false),
                "layers" | "independent" if args.flag("indirect") => true,
                "layers" | "independent" => args.selectors("parts").iter().any(|part| self.holds(part) != Some(false)),
                "sites" | "follow" | "paths" => true,
                _ => may_have_rows || args.opens,
            };
        }
        may_have_rows || is_named
    }

    /// Whether the file's symbols match: all of them, none, or there is no telling.
    fn holds(&self, selector: &Selector) -> Option<bool> {
        match &selector.kind {
            SelectorKind::Project => Some(true),
            SelectorKind::Anchor(anchor) => anchors::covers(self.cx, anchor, self.path),
            SelectorKind::Where(test) => self.passes(test),
            SelectorKind::Among(query) => (!self.matters_to(query)).then_some(false),
            SelectorKind::Not(inner) => self.holds(inner).map(|holds| !holds),
            SelectorKind::And(parts) => junction(parts.iter().map(|part| self.holds(part)), false),
            SelectorKind::Or(parts) => junction(parts.iter().map(|part| self.holds(part)), true),
            SelectorKind::Kinds(_) | SelectorKind::Pseudo(..) | SelectorKind::Related(..) => None,
        }
    }

    fn passes(&self, test: &Expr) -> Option<bool> {
        match &test.kind {
            ExprKind::Is(selector) => self.holds(selector),
            ExprKind::Not(inner) => self.passes(inner).map(|passes| !passes),
            ExprKind::And(tests) => junction(tests.iter().map(|test| self.passes(test)), false),
            ExprKind::Or(tests) => junction(tests.iter().map(|test| self.passes(test)), true),
            ExprKind::Compare(comparison @ (Comparison::Equal | Comparison::Unequal), sides) => {
                let (ExprKind::Field(field), ExprKind::Constant(Value::Text(name))) = (&sides[0].kind, &sides[1].kind)
                else {
                    return None;
                };
                let language = Language::of(self.path).filter(|_| field.name == "language")?;
                Some((language.name == name) == (*comparison == Comparison::Equal))
            }
            _ => None,
        }
    }
}

/// Three-valued `and` or `or`: one operand that is `decisive` settles it.
fn junction(operands: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let operands = operands.collect_vec();
    match operands.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!operands.contains(&None)).then_some(!decisive),
    }
}
