//! The rows between two stages. They stay bitmaps and numbers for as long as they can.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Either;
use roaring::RoaringBitmap;

use super::{Context, Past};
use crate::answer::{Document, SymbolRow, Value, Verdict};
use crate::model::{Marks, Position};
use crate::query::Result;
use crate::snapshot::{FileView, Graph, SiteId, SymbolId};

/// What one row is about. A record keeps the item that it was made from, which says where a finding is.
#[derive(Clone, Debug)]
pub enum Item {
    Symbol(SymbolId),
    Deleted(Arc<Deleted>),
    /// A row of another commit. Fields and selectors are read there.
    Past(Arc<Past>),
    Use(SiteId),
    Found(Arc<Found>),
    /// The same in a file that may hold secrets, whose line nobody asked for.
    Unquoted(Arc<Found>),
    Nothing,
}

/// A symbol that is no longer in the graph. Selectors see its name, kind, path, marks and the fields of its row.
#[derive(Debug)]
pub struct Deleted {
    pub row: SymbolRow,
    pub marks: Marks,
}

/// A site that is not a use of a name: a match, a finding, a range of lines.
#[derive(Debug)]
pub struct Found {
    /// The innermost symbol around it. See [`innermost`].
    pub from: SymbolId,
    pub position: Position,
    pub end_line: u32,
    /// The text that matched.
    pub name: String,
}

/// What all sites have in common.
pub struct Spot<'a> {
    pub file: FileView<'a>,
    pub from: SymbolId,
    pub position: Position,
    pub name: &'a str,
    /// Whether its line may be shown.
    pub is_quoted: bool,
}

/// The innermost symbol of `file` whose lines include `line`.
pub fn innermost(graph: &Graph, file: FileView, line: u32) -> SymbolId {
    let symbols = file.symbols().map(|id| graph.symbol(SymbolId(id)));
    let around = symbols.filter(|symbol| (symbol.start_line()..=symbol.end_line()).contains(&line));
    // Parents come first. Of two symbols side by side on one line, the first wins.
    let inner = around.reduce(|outer, next| {
        let beside = next.enclosing() != Some(outer.id()) && next.enclosing() == outer.enclosing();
        if beside { outer } else { next }
    });
    inner.map_or(file.symbol(), |symbol| symbol.id())
}

impl Item {
    /// The symbol that the item is, or lies in.
    pub fn symbol(&self, graph: &Graph) -> Option<SymbolId> {
        match self {
            Self::Symbol(id) => Some(*id),
            Self::Use(site) => Some(graph.site(*site).from()),
            Self::Found(found) | Self::Unquoted(found) => Some(found.from),
            Self::Deleted(_) | Self::Past(_) | Self::Nothing => None,
        }
    }

    pub fn spot<'a>(&'a self, graph: &'a Graph) -> Option<Spot<'a>> {
        match self {
            Self::Use(site) => {
                let site = graph.site(*site);
                Some(Spot {
                    file: site.file(),
                    from: site.from(),
                    position: site.position(),
                    name: site.name(),
                    is_quoted: true,
                })
            }
            Self::Found(found) | Self::Unquoted(found) => {
                let file = graph.symbol(found.from).file()?;
                Some(Spot {
                    file,
                    from: found.from,
                    position: found.position,
                    name: &found.name,
                    is_quoted: matches!(self, Self::Found(_)),
                })
            }
            _ => None,
        }
    }
}

#[derive(Clone)]
enum Items {
    /// In row order, as are `Uses`.
    Symbols(RoaringBitmap),
    Uses(RoaringBitmap),
    List(Vec<Item>),
}

type Cells = Rc<dyn Fn(&Context, usize) -> Result<Value>>;

/// An added field. Sorting and filtering move only its slots, and a cell is made when it is read.
#[derive(Clone)]
struct Column {
    name: Arc<str>,
    cells: Cells,
    slots: Vec<u32>,
}

#[derive(Clone)]
pub struct Rows {
    items: Items,
    columns: Vec<Column>,
    /// Outlasts filters and sorts.
    pub verdict: Option<Verdict>,
    /// Shown in place of the rows, unless another stage follows.
    pub document: Option<Document>,
    /// Replaces the count of rows, unless another stage follows.
    pub summary: Option<String>,
    /// So many rows lead, and text only counts the rest, unless another stage follows.
    pub leading: Option<usize>,
}

impl Rows {
    fn new(items: Items) -> Self {
        Self { items, columns: Vec::new(), verdict: None, document: None, summary: None, leading: None }
    }

    pub fn none() -> Self {
        Self::list(Vec::new())
    }

    /// These symbols, by file and line.
    pub fn symbols(symbols: RoaringBitmap) -> Self {
        Self::new(Items::Symbols(symbols))
    }

    /// These sites, by file and line.
    pub fn uses(sites: RoaringBitmap) -> Self {
        Self::new(Items::Uses(sites))
    }

    /// These items, in this order.
    pub fn list(items: impl IntoIterator<Item = Item>) -> Self {
        Self::new(Items::List(items.into_iter().collect()))
    }

    /// Rows from their items and the values of the fields `names`.
    pub fn table<const N: usize>(names: [&str; N], rows: impl IntoIterator<Item = (Item, [Value; N])>) -> Self {
        let mut columns = [const { Vec::new() }; N];
        let items = rows.into_iter().map(|(item, values)| {
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
            item
        });
        let rows = Self::list(items);
        names.into_iter().zip(columns).fold(rows, |rows, (name, values)| rows.with_column(name, values))
    }

    /// No rows, only text.
    pub fn document(document: Document) -> Self {
        Self { document: Some(document), ..Self::none() }
    }

    /// Adds or replaces a field, with a value for each row.
    #[must_use]
    pub fn with_column(self, name: &str, values: Vec<Value>) -> Self {
        debug_assert_eq!(values.len(), self.len());
        self.with_lazy_column(name, move |_, row| Ok(values[row].clone()))
    }

    /// Adds a field whose values are made only for rows that need them. `cell` gets the row's index as it is now.
    #[must_use]
    pub fn with_lazy_column(mut self, name: &str, cell: impl Fn(&Context, usize) -> Result<Value> + 'static) -> Self {
        self.columns.retain(|column| *column.name != *name);
        self.columns.push(Column { name: name.into(), cells: Rc::new(cell), slots: (0..self.len() as u32).collect() });
        self
    }

    /// Drops every added field but these.
    #[must_use]
    pub fn with_only_columns(mut self, names: &[&str]) -> Self {
        self.columns.retain(|column| names.contains(&&*column.name));
        self
    }

    pub fn len(&self) -> usize {
        match &self.items {
            Items::Symbols(set) | Items::Uses(set) => set.len() as usize,
            Items::List(items) => items.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of added fields.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn items<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Item> + 'a {
        match &self.items {
            Items::Symbols(set) => Either::Left(Either::Left(graph.in_order(set).map(Item::Symbol))),
            Items::Uses(set) => Either::Left(Either::Right(graph.sites_in_order(set).map(Item::Use))),
            Items::List(items) => Either::Right(items.iter().cloned()),
        }
    }

    /// The rows of other commits, each with its index.
    pub fn past(&self) -> impl Iterator<Item = (usize, &Past)> {
        let items = if let Items::List(items) = &self.items { &items[..] } else { &[] };
        items
            .iter()
            .enumerate()
            .filter_map(|(row, item)| if let Item::Past(past) = item { Some((row, &**past)) } else { None })
    }

    /// The symbols that the rows are, or lie in.
    pub fn symbol_set(&self, graph: &Graph) -> RoaringBitmap {
        match &self.items {
            Items::Symbols(set) => set.clone(),
            _ => self.items(graph).filter_map(|item| item.symbol(graph)).map(|id| id.0).collect(),
        }
    }

    /// The bitmap, if the rows are symbols and nothing more.
    pub fn as_set(&self) -> Option<&RoaringBitmap> {
        match &self.items {
            Items::Symbols(set) if self.columns.is_empty() && self.verdict.is_none() => Some(set),
            _ => None,
        }
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| *column.name == *name)
    }

    /// The values of an added field; nulls if there is none of that name.
    pub fn column(&self, cx: &Context, name: &str) -> Result<Vec<Value>> {
        match self.columns.iter().find(|column| *column.name == *name) {
            Some(column) => column.slots.iter().map(|&slot| (column.cells)(cx, slot as usize)).collect(),
            None => Ok(vec![Value::Null; self.len()]),
        }
    }

    /// The rows at these indices, in this order.
    #[must_use]
    pub fn pick(&self, graph: &Graph, indices: &[usize]) -> Self {
        let items = match &self.items {
            Items::List(items) => indices.iter().map(|&index| items[index].clone()).collect(),
            _ => {
                let items: Vec<_> = self.items(graph).take(indices.iter().max().map_or(0, |last| last + 1)).collect();
                indices.iter().map(|&index| items[index].clone()).collect()
            }
        };
        let columns = self.columns.iter().map(|column| Column {
            name: column.name.clone(),
            cells: column.cells.clone(),
            slots: indices.iter().map(|&index| column.slots[index]).collect(),
        });
        Self { columns: columns.collect(), verdict: self.verdict, ..Self::new(Items::List(items)) }
    }

    /// At most `count` rows, from the one at `start` on.
    #[must_use]
    pub fn slice(&self, graph: &Graph, start: usize, count: usize) -> Self {
        self.pick(graph, &(start..self.len()).take(count).collect::<Vec<_>>())
    }

    /// These rows and then `other`'s. A field that only one side has is null on the other.
    #[must_use]
    pub fn append(&self, graph: &Graph, other: &Self) -> Self {
        let mut all = Self::list(self.items(graph).chain(other.items(graph)));
        let split = self.len();
        for Column { name, .. } in self.columns.iter().chain(&other.columns) {
            let sides = [self, other].map(|side| side.columns.iter().find(|column| column.name == *name).cloned());
            all = all.with_lazy_column(name, move |cx, row| {
                let (side, row) = if row < split { (&sides[0], row) } else { (&sides[1], row - split) };
                side.as_ref().map_or(Ok(Value::Null), |column| (column.cells)(cx, column.slots[row] as usize))
            });
        }
        Self { verdict: self.verdict.max(other.verdict), ..all }
    }
}
