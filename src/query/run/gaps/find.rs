//! Finds the gaps along a walk: those into its targets, those in its users' text, and those between two ends.

use roaring::RoaringBitmap;

use super::{Adds, Doubt, Gap};
use crate::languages::Language;
use crate::model::{EdgeKind, Form, Kind, Marks, SiteFlags};
use crate::query::Result;
use crate::query::plan::Depth;
use crate::query::run::{Context, Item, Walker};
use crate::snapshot::{Direction, SiteView, SymbolId};
use crate::walk::{Course, Subject, Trace, is_use};

impl Context<'_> {
    /// Reports the gaps by which `walker`'s edges may lead to `targets`, from a symbol that `counts`.
    pub fn doubt_uses_of(
        &self,
        walker: Walker,
        targets: impl IntoIterator<Item = u32>,
        adds: Adds,
        counts: impl Fn(SymbolId, Gap) -> bool,
    ) -> Result<()> {
        let (graph, start) = (self.graph, self.doubt_count());
        // Namesakes share their gaps, so one look at each key does, unless a gap's row is its target.
        let once = self.links.for_one_walk();
        let links = if adds == Adds::Used { &self.links } else { &once };
        let takes_calls = walker.edges.contains(&EdgeKind::Calls);
        let (mut has_route, unknown) =
            (false, std::cell::LazyCell::new(|| links.unknown_requests().collect::<Vec<_>>()));
        for target in targets.into_iter().map(SymbolId).take_while(|_| self.has_room(start)) {
            self.check()?;
            let (symbol, about) = (graph.symbol(target), Some(target));
            let subject = Subject::of(graph, symbol);
            let doubt = |gap: Gap| {
                let user = walker.node(graph, gap.trace().map_or(target, |trace| trace.from(graph)));
                let is_row = |site: SiteView| adds == Adds::Site && walker.min_confidence == 0 && site.to().is_none();
                let site = gap.trace().and_then(Trace::site).map(|site| graph.site(site));
                let is_left_out = site.is_some_and(|site| walker.leaves_out(site) || is_row(site));
                if counts(user, gap) && !is_left_out {
                    let row = match (adds, gap.trace()) {
                        (Adds::Used, _) => Some(Item::Symbol(target)),
                        (Adds::User, Some(_)) => Some(Item::Symbol(user)),
                        (Adds::Site, Some(trace)) => Some(Item::Found(self.found_at(trace, symbol.name()).into())),
                        _ => None,
                    };
                    self.doubt(Doubt { gap, about, is_unread_code: self.is_unread_code(gap, &subject), row });
                }
            };
            let stored = Course { min_confidence: u8::MAX, direction: Direction::In, ..walker.course() };
            links.steps(target, stored, |step| {
                let is_flow_left_out =
                    step.site().is_some_and(|site| !walker.flow && !walker.is_sure_of(graph.site(site)));
                let is_unsure = step.confidence < walker.min_confidence || is_flow_left_out;
                step.trace.filter(|_| is_unsure).into_iter().for_each(|it| doubt(Gap::Mention(it)));
            });
            links.mentions(&subject, walker.edges, |mention| {
                (mention.confidence < walker.min_confidence || adds == Adds::Site)
                    .then(|| doubt(Gap::Mention(mention.trace)));
            });
            // All routes share these gaps too.
            if takes_calls
                && symbol.kind() == Kind::Route
                && (!std::mem::replace(&mut has_route, true) || adds == Adds::Used)
            {
                unknown.iter().for_each(|site| doubt(Gap::Mention(Trace::Site(site.id()))));
            }
            if takes_calls
                && symbol.kind().is_function()
                && !walker.edges.contains(&EdgeKind::References)
                && !symbol.marks().contains(Marks::PROPERTY)
            {
                let values = graph.sites_at(target, EdgeKind::References, Direction::In);
                values
                    .filter(|site| {
                        is_use(graph, *site)
                            && !site.flags().contains(SiteFlags::WRITE)
                            && graph.symbol(site.from()).language() != Some("markdown")
                    })
                    .for_each(|site| doubt(Gap::Value(Trace::Site(site.id()))));
            }
            links
                .hidden_call(symbol)
                .filter(|_| takes_calls)
                .into_iter()
                .for_each(|hook| doubt(Gap::Hook(target, hook)));
        }
        Ok(())
    }

    /// Reports the gaps in the text of `users`, by which `walker`'s edges may lead further.
    pub fn doubt_uses_by(&self, walker: Walker, users: impl IntoIterator<Item = u32>, adds: Adds) -> Result<()> {
        let (graph, start) = (self.graph, self.doubt_count());
        let course = Course { direction: Direction::Out, min_confidence: u8::MAX, ..walker.course() };
        let symbols = users.into_iter().flat_map(|node| walker.symbols_of(graph, SymbolId(node)));
        for user in symbols.map(SymbolId).take_while(|_| self.has_room(start)) {
            self.check()?;
            for trace in self.links.requests(user, course) {
                let about = self.links.names_something(trace, walker.edges);
                let counts = match trace {
                    Trace::Site(site) => {
                        !walker.leaves_out(graph.site(site)) && (adds != Adds::Site || walker.min_confidence > 0)
                    }
                    Trace::Word(_, word) => {
                        about.is_some()
                            || word.form == Form::Unparsed && !graph.symbol(user).marks().contains(Marks::GENERATED)
                    }
                };
                let row = (counts && adds == Adds::Site).then(|| Item::Found(self.found_at(trace, "").into()));
                counts.then(|| self.doubt(Doubt { gap: Gap::Mention(trace), about, is_unread_code: false, row }));
            }
        }
        Ok(())
    }

    /// A missing path needs a gap that leaves what the starts reach, and one that enters what reaches the ends.
    pub fn doubt_paths(&self, forwards: Walker, starts: &RoaringBitmap, ends: &RoaringBitmap) -> Result<()> {
        let ahead = forwards.reach(self, starts, Depth::ALL)? | starts;
        let behind = forwards.reversed().reach(self, ends, Depth::ALL)? | ends;
        let is_new = |user: SymbolId, gap: Gap| !matches!(gap, Gap::Mention(_)) || !behind.contains(user.0);
        let bridges = self.doubt_count();
        self.doubt_uses_of(forwards, self.in_order(&behind), Adds::Unknown, |user, gap| {
            ahead.contains(user.0) && is_new(user, gap)
        })?;
        if self.doubt_count() == bridges && self.has_gaps(|| self.doubt_uses_by(forwards, &ahead, Adds::Unknown))? {
            self.doubt_uses_of(forwards, self.in_order(&behind), Adds::Unknown, is_new)?;
        }
        Ok(())
    }

    /// Reports what may use `name`, which no symbol has, in the files that `matter`.
    pub fn doubt_uses_of_name(&self, name: &str, matter: impl Fn(&str) -> bool) {
        let subject = Subject::named(name.rsplit(['.', ':']).next().unwrap_or(name));
        self.links.mentions(&subject, &EdgeKind::USES, |mention| {
            let gap = Gap::Mention(mention.trace);
            let is_resolved = mention.trace.site().is_some_and(|site| self.graph.site(site).to().is_some());
            if !is_resolved && matter(mention.trace.place(self.graph).0.path()) && self.open_account() {
                self.doubt(Doubt { gap, about: None, is_unread_code: self.is_unread_code(gap, &subject), row: None });
            }
        });
    }

    /// A plain word in a template is too often its own variable to stop a rule.
    fn is_unread_code(&self, gap: Gap, subject: &Subject) -> bool {
        let (file, word) = match gap.trace() {
            Some(Trace::Word(file, word)) => (file, word),
            // What a template's own language calls is not known, unless the project provides it.
            Some(Trace::Site(site)) => {
                let site = self.graph.site(site);
                let is_templates = Language::named(site.file().language()).is_some_and(|it| it.template.is_some());
                return is_templates && site.to().is_none() && subject.is_distinct_in_templates();
            }
            None => return false,
        };
        let file = self.graph.file(file);
        let is_own = !self.graph.symbol(file.symbol()).marks().contains(Marks::GENERATED);
        is_own
            && match word.form {
                Form::Unparsed => subject.is_distinct(),
                Form::Embedded => file.is_text() && subject.is_distinct_in_templates(),
                _ => false,
            }
    }
}
