//! The link phase: the edges that no name makes. It runs after a file's uses are resolved, through the same view.
//!
//! Its one tool is a channel. A pattern `@provides` a key, another `@requests` it, and equal keys make a call from the
//! requester to the provider, labelled with the channel's name. Routes provide their addresses on one.

mod handlers;
mod keys;
mod names;
mod ports;
mod routes;
mod stubs;
mod texts;
mod values;

use super::explain::LineOf;
use super::sites::SiteBuilder;
use crate::facts::DeclId;
use crate::model::{Branches, EdgeKind, Evidence, Position, Site, SiteFlags, Target};

/// Keys are matched as text, and the bus or registry that they go through is not.
const BY_KEY: u8 = 90;

impl<'a> SiteBuilder<'a> {
    pub(super) fn link(&mut self) {
        let by_names = self.resolution.sites.len();
        self.link_ports();
        self.link_routes();
        if self.resolution.sites.len() > by_names {
            self.resolution.sites.sort_by_key(|site| site.position);
        }
    }

    /// Tells how the link of this kind here came about.
    pub(super) fn explain_link(&self, place: (EdgeKind, Position), line_of: LineOf) -> Vec<String> {
        let is_here = |site: &&Site| (site.edge, site.position) == place && !site.channel.is_empty();
        let step = |site: &Site| {
            let Target::Symbol(to) = site.to else { return None };
            let target = format!("{}:{}", self.evaluator.view.path(to.file), line_of(to));
            Some(format!("a framework's pattern links `{}` to {target}, on the channel `{}`", site.name, site.channel))
        };
        self.resolution.sites.iter().filter(is_here).filter_map(step).collect()
    }

    /// Starts on the sites of one link, and gives what they have in common.
    fn begin_link(
        &mut self,
        from: DeclId,
        channel: &'a str,
        name: &'a str,
        position: Position,
        branches: Branches,
    ) -> Site<'a> {
        self.evaluator.reset_budget();
        self.first = self.resolution.sites.len();
        Site {
            edge: EdgeKind::Calls,
            from: self.source(self.unit.item(from), EdgeKind::Calls),
            to: Target::Unresolved,
            name,
            position,
            confidence: 0,
            evidence: Evidence::Link,
            flags: SiteFlags::empty(),
            branches,
            receiver: None,
            channel,
        }
    }
}
