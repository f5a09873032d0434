//! A plan as an indented outline, in the order in which it runs.

use itertools::Itertools;

use super::{Anchor, Arg, Args, Combinator, Depth, Expr, ExprKind, Op, Query, Selector, SelectorKind};
use crate::query::counted;
use crate::query::parse::excerpt;

/// `matches` tells how many symbols an anchor has.
pub fn explain(query: &Query, matches: &dyn Fn(&Anchor) -> u64) -> String {
    let mut outline = Outline { text: String::new(), level: 0, matches };
    outline.query(query);
    outline.text
}

struct Outline<'a> {
    text: String,
    level: usize,
    matches: &'a dyn Fn(&Anchor) -> u64,
}

impl Outline<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(["  ".repeat(self.level).as_str(), line, "\n"]);
    }

    fn under(&mut self, heading: &str, body: impl FnOnce(&mut Self)) {
        self.line(heading);
        self.level += 1;
        body(self);
        self.level -= 1;
    }

    fn query(&mut self, query: &Query) {
        for step in &query.steps {
            match &step.op {
                Op::Select(selector) => self.selector(selector),
                Op::Rows(query) => self.under(&format!("{}, run once", step.origin.shown()), |this| this.query(query)),
                Op::Stage(stage, args) => self.call(stage.name, args),
            }
        }
    }

    fn selector(&mut self, selector: &Selector) {
        let written = excerpt(selector.origin.text());
        let mut all = |heading, parts: &[Selector]| {
            self.under(heading, |this| parts.iter().for_each(|part| this.selector(part)));
        };
        match &selector.kind {
            SelectorKind::And(parts) => all("intersect, in this order", parts),
            SelectorKind::Or(parts) => all("unite", parts),
            SelectorKind::Not(inner) => self.under("not", |this| this.selector(inner)),
            SelectorKind::Project => self.line("bitmap: the project"),
            SelectorKind::Kinds(kinds) => self.line(&format!("bitmap: {}", kinds.iter().join(", "))),
            SelectorKind::Anchor(anchor) => {
                let found = (self.matches)(anchor);
                self.line(&format!("look up {} ({})", anchor.origin.shown(), counted(found, "symbol")));
            }
            SelectorKind::Where(test) if test.wanted_name().is_some() => self.line(&format!("look up {written}")),
            SelectorKind::Where(_) => self.line(&format!("scan: {written}")),
            SelectorKind::Pseudo(pseudo, args) => self.call(&format!(":{}", pseudo.name), args),
            SelectorKind::Among(query) => self.under("among", |this| this.query(query)),
            SelectorKind::Related(combinator, other) => {
                let heading = match combinator {
                    Combinator::Child => "directly in",
                    Combinator::Descendant => "anywhere in",
                    Combinator::Sibling => "beside",
                };
                self.under(heading, |this| this.selector(other));
            }
        }
    }

    fn call(&mut self, name: &str, args: &Args) {
        let flat = args.values.iter().filter_map(|(param, arg, _)| Some(format!("{param}={}", one_line(arg)?)));
        let needed = args.needed.map_or(String::new(), |needed| format!(", keeping the first {needed}"));
        let flat = Some({ flat }.join(", ")).filter(|flat| !flat.is_empty()).map(|flat| format!("({flat})"));
        self.under(&format!("{name}{}{needed}", flat.unwrap_or_default()), |this| {
            for (param, arg, _) in &args.values {
                match arg {
                    Arg::Selectors(all) => this.under(param, |this| all.iter().for_each(|one| this.selector(one))),
                    Arg::Query(query) => this.under(param, |this| this.query(query)),
                    Arg::Expr(Expr { kind: ExprKind::Is(selector), .. }) => this.selector(selector),
                    _ => {}
                }
            }
        });
    }
}

fn one_line(arg: &Arg) -> Option<String> {
    Some(match arg {
        Arg::Selectors(_) | Arg::Query(_) | Arg::Expr(Expr { kind: ExprKind::Is(_), .. }) => return None,
        Arg::Value(value) => excerpt(&value.to_string()),
        Arg::Edges(edges) => edges.iter().join("+"),
        Arg::Depth(Depth { least, most: u32::MAX }) => format!("{least}.."),
        Arg::Depth(Depth { least, most }) => format!("{least}..{most}"),
        Arg::Expr(expr) | Arg::Order(expr, _) => excerpt(expr.origin.text()),
        Arg::Fields(fields) | Arg::Groups(fields, _) => fields.iter().map(|field| &field.name).join("+"),
    })
}
