// Lays out a grammar's parse table in full.
//
// A grammar keeps most of its states as lists, which the parser searches at every step: an eighth of its time.

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "language.h"

// A copy of `sparse` whose every state is a row of one table, or `sparse` if that would take more than `most_bytes`.
// The copy is never freed.
const TSLanguage *tql_dense(const TSLanguage *sparse, size_t most_bytes) {
  size_t row = sparse->symbol_count, bytes = sparse->state_count * row * sizeof(uint16_t);
  if (bytes > most_bytes || sparse->abi_version < LANGUAGE_VERSION_WITH_PRIMARY_STATES) return sparse;
  TSLanguage *dense = calloc(1, sizeof(TSLanguage) + bytes);
  if (!dense) abort();
  bool is_whole = sparse->abi_version >= LANGUAGE_VERSION_WITH_RESERVED_WORDS;
  memcpy(dense, sparse, is_whole ? sizeof(TSLanguage) : offsetof(TSLanguage, name));

  uint16_t *table = (uint16_t *)(dense + 1);
  memcpy(table, sparse->parse_table, sparse->large_state_count * row * sizeof(uint16_t));
  for (uint32_t state = sparse->large_state_count; state < sparse->state_count; state++) {
    LookaheadIterator entry = ts_language_lookaheads(sparse, state);
    while (ts_lookahead_iterator__next(&entry)) table[state * row + entry.symbol] = entry.table_value;
  }
  dense->parse_table = table;
  dense->large_state_count = sparse->state_count;
  return dense;
}
