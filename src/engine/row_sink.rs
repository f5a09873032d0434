//! What becomes of rows as they are made: a rule's pass the gate, and a query's may be streamed.

use super::gate::Sieve;
use crate::answer::{Diagnostic, Finding, Row};
use crate::query::plan::Statement;
use crate::query::run::{Context, RowSink};

type Consumer<'a> = &'a mut dyn FnMut(&[Row]) -> Result<(), Diagnostic>;

pub struct Stream<'a> {
    consume: Consumer<'a>,
    /// A query that meets a damaged index runs again, and must not send these rows twice.
    sent: usize,
}

/// Serves one attempt at a request.
pub struct RequestSink<'a, 's> {
    pub sieve: Sieve<'a>,
    stream: Option<&'a mut Stream<'s>>,
    seen: usize,
}

impl<'a> Stream<'a> {
    pub fn new(consume: Consumer<'a>) -> Self {
        Self { consume, sent: 0 }
    }
}

impl<'a, 's> RequestSink<'a, 's> {
    pub fn new(sieve: Sieve<'a>, stream: Option<&'a mut Stream<'s>>) -> Self {
        Self { sieve, stream, seen: 0 }
    }
}

impl RowSink for RequestSink<'_, '_> {
    fn needs_measures(&self) -> bool {
        self.sieve.needs_measures()
    }

    fn sift(
        &mut self,
        cx: &Context,
        rule: (&str, &Statement),
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<String>, Diagnostic> {
        self.sieve.sift(cx, rule, findings)
    }

    fn drain(&mut self, batch: &mut Vec<Row>) -> Result<(), Diagnostic> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        (stream.consume)(batch.get(stream.sent - self.seen..).unwrap_or_default())?;
        self.seen += batch.len();
        stream.sent = stream.sent.max(self.seen);
        batch.clear();
        Ok(())
    }
}
