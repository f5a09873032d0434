//! What the graph does not know, and how it knows the rest: `mentions` and `why`.

use itertools::Itertools;

use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::quality::dead::{Cause, Entry, Roots, liveness};
use crate::answer::{Code, Diagnostic, Value};
use crate::index::explain_sites;
use crate::model::EdgeKind;
use crate::query::Result;
use crate::query::plan::{Args, RowKind, Schema, Type};
use crate::query::run::gaps::{self, Adds, Gap};
use crate::query::run::{Context, Found, Item, Rows, Walker, check_size};
use crate::snapshot::{Direction, SiteId, SymbolId};
use crate::walk::Label;

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Gaps and reasons",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "mentions",
            params: &[Param::optional("query", ParamType::Query)],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Site, &[("of", Type::Path), ("reason", Type::Text)]),
            doc: "The places that may use the rows but have no followed edge to them: unresolved, partly resolved and \
                  guessed uses, and words in strings, templates, data and broken code. `mentions(Q)` gives those that \
                  keep the answer to `Q` from being complete.",
            example: "#save | mentions",
            run: mentions,
        },
        Stage {
            name: "why",
            params: &[Param::default("api", ParamType::Flag, "true")],
            takes: Takes::SymbolsOrSites,
            gives: Gives::Depends(|input, _| match input.kind {
                RowKind::Symbol => Ok(Schema::of(RowKind::Symbol)
                    .with("step", Type::Position)
                    .with("reason", Type::Text)
                    .with("at", Type::Text)),
                RowKind::Use => Ok(Schema::of(RowKind::Record)
                    .with("site", Type::Text)
                    .with("step", Type::Position)
                    .with("reason", Type::Text)),
                _ => Err(Diagnostic::new(Code::Shape, "`why` needs symbols, or the uses that `sites` gives")),
            }),
            doc: "For a symbol, a shortest chain of uses from an entry point, which shows why it is not dead, with \
                  `api` as in `:dead`. For a use, the steps by which its target was found, or where they stopped.",
            example: "#open_db | why",
            run: why,
        },
    ],
};

fn mentions(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let graph = cx.graph;
    let (outcome, account) = cx.accounted(|| match args.has("query") {
        true => cx.rows_with_misses(args.query("query")).map(drop),
        false => {
            let walker = Walker::new(&EdgeKind::USES, Direction::In);
            let targets = walker.starts(graph, &gaps::in_code(cx, &rows.symbol_set(graph)));
            cx.doubt_uses_of(walker, &targets, Adds::Unknown, |_, _| true)
        }
    });
    outcome?;
    if args.has("query") && !args.opens {
        return Err(args
            .error("query", "`mentions` takes rows or a query, not both")
            .hint("write `Q | mentions` or `mentions(Q)`"));
    }
    cx.note_unread_files();
    let row = |doubt: gaps::Doubt| {
        let about = doubt.about.map(|id| graph.symbol(id));
        let item = match doubt.gap {
            Gap::Mention(trace) | Gap::Value(trace) => cx.item_at(trace, about.map_or("", |it| it.name())),
            Gap::Hook(id, _) => {
                let (position, name) = (graph.symbol(id).position(), graph.symbol(id).name().to_owned());
                Item::Found(Found { from: id, position, end_line: position.line, name }.into())
            }
        };
        (item, [about.map(|it| it.id_text()).into(), gaps::describe(cx, doubt.gap).into()])
    };
    Ok(Rows::table(["of", "reason"], gaps::distinct(cx, account.doubts).into_iter().map(row)))
}

fn why(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let sites = rows.items(cx.graph).filter_map(|item| if let Item::Use(site) = item { Some(site) } else { None });
    if let sites @ [_, ..] = &sites.collect_vec()[..] {
        return Ok(resolutions(cx, sites));
    }
    let mut chains = Vec::new();
    for id in rows.items(cx.graph).filter_map(|item| item.symbol(cx.graph)) {
        chains.extend(chain(cx, id, args.flag("api")));
        cx.check().and(check_size(chains.len(), 3))?;
    }
    Ok(Rows::table(["step", "reason", "at"], chains))
}

fn resolutions(cx: &Context, sites: &[SiteId]) -> Rows {
    let explained = sites
        .iter()
        .zip(explain_sites(cx.graph, sites, cx.codebase().cache_folder, cx.setting.cancel))
        .flat_map(|(&id, mut steps)| {
            let site = cx.graph.site(id);
            let place = format!("{}:{} {}", site.file().path(), site.position().line, site.name());
            if let Some(channel) = site.channel().filter(|_| steps.is_empty()) {
                let outcome = site.target().map_or("nothing".into(), |to| format!("`{}`", to.id_text()));
                steps.push(format!(
                    "it requests `{}` on the channel `{channel}`, which {outcome} provides",
                    site.name()
                ));
            }
            let row = move |(reason, step): (String, u32)| {
                (Item::Use(id), [place.as_str().into(), step.into(), reason.into()])
            };
            steps.into_iter().zip(1..).map(row)
        });
    Rows::table(["site", "step", "reason"], explained)
}

/// The symbols from an entry down to `end`, each with what the one before does to keep it alive.
fn chain(cx: &Context, end: SymbolId, api: bool) -> Vec<(Item, [Value; 3])> {
    let (graph, life) = (cx.graph, liveness(cx.codebase(), Roots { api, tests: true }));
    let before = |id: &SymbolId| match *life.causes.get(id)? {
        Cause::Entry(_) => None,
        Cause::Step(from, _) | Cause::Holds(from) | Cause::Replaces(from) | Cause::PartOf(from) => Some(from),
    };
    let name = |id| format!("`{}`", graph.symbol(id).qualified());
    let row = |(id, step): (SymbolId, u32)| {
        let cause = life.causes.get(&id);
        let reason = match cause {
            None if life.dead.contains(id.0) => {
                "is dead: no entry point leads to it, by any edge or mention".to_owned()
            }
            None => "is outside the project, and so neither alive nor dead".to_owned(),
            Some(Cause::Entry(entry)) => match entry {
                Entry::Program => "is an entry",
                Entry::File => "takes effect when its file is loaded",
                Entry::Api => "is public, so other projects may use it; `api=false` ignores that",
                Entry::Test => "is a test",
                Entry::Generated => "is generated",
                Entry::Vendored => "is a part of a library that was copied into the project",
            }
            .to_owned(),
            Some(&Cause::Holds(member)) => format!("holds {}", name(member)),
            Some(&Cause::Replaces(other)) => format!("may run in place of {}", name(other)),
            Some(&Cause::PartOf(whole)) => format!("comes with {}", name(whole)),
            Some(&Cause::Step(from, step)) => match (step.label, step.trace) {
                (Label::Uses, Some(trace)) if let Some(site) = trace.site() => match graph.site(site).edge() {
                    EdgeKind::Calls => format!("is called by {}", name(from)),
                    EdgeKind::References | EdgeKind::Imports => format!("is named by {}", name(from)),
                    EdgeKind::Overrides => format!("is overridden by {}", name(from)),
                    _ => format!("is a base of {}", name(from)),
                },
                (_, Some(trace)) => {
                    format!("may be meant by {}: {}", name(from), gaps::describe(cx, Gap::Mention(trace)))
                }
                (_, None) => cx.links.hook(graph.symbol(id)).map_or_else(String::new, |(hook, _)| hook.to_string()),
            },
        };
        let trace = cause.and_then(|cause| if let Cause::Step(_, step) = cause { step.trace } else { None });
        (Item::Symbol(id), [step.into(), reason.into(), trace.map(|trace| cx.place_at(trace)).into()])
    };
    std::iter::successors(Some(end), before).collect_vec().into_iter().rev().zip(1..).map(row).collect()
}
