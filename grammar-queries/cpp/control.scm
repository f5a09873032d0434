; What C++ adds to C's ways of moving control.

(co_return_statement) @return
(throw_statement) @raise
(for_range_loop) @loop
[(try_statement body: (_) @arm (catch_clause)* @arm) (catch_clause body: (_) @arm)] @either
