//! The routes of a file that is a page by where it lies.

use crate::extract::builder::Builder;
use crate::facts::{DeclId, Expr, NameId, Place, Route, ScopeId};
use crate::languages::Page;
use crate::model::join_route;

impl Builder<'_> {
    /// The path of a page of markup that holds its own handlers.
    pub(super) fn own_page(&self, page: &Page) -> Option<String> {
        let (path, has_model) = page.is_markup().then(|| page.declared_in(self.lines.text()))??;
        (!has_model).then_some(path)
    }

    /// Markup tells the handlers beside it their path, or else is its own handler.
    pub(super) fn complete_markup(&mut self, page: &Page) {
        match page.declared_in(self.lines.text()) {
            Some((path, true)) => self.add_property(&page.path, &path),
            Some((path, false)) => self.route_to_file(page, &path),
            None => {}
        }
    }

    /// A component file is its own handler.
    pub(super) fn route_to_file(&mut self, page: &Page, path: &str) {
        let decl = self.declare_route(0, 0, 0, ScopeId::NONE);
        let symbol = self.symbols.len() - 1;
        self.symbols[symbol].end_line = self.symbols[symbol].start_line;
        let place = Place { path: vec![self.piece(path)], ..Place::default() };
        let (method, handler) = (self.tables.made_name(&page.method), self.tables.expr(Expr::Local(DeclId::NONE)));
        let position = self.symbols[symbol].position;
        let call = Some(self.call_with_anything(decl, handler, position));
        self.name_route(decl, &page.method, &join_route(&[path]));
        self.push_route(Route {
            decl,
            method,
            place,
            handler,
            actions: Vec::new(),
            call,
            properties: Vec::new(),
            alias: NameId::NONE,
            position,
        });
    }
}
