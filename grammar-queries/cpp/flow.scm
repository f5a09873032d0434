; What C++ adds to the branches of C.

(for_range_loop right: (_) @condition) @branch.loop
(try_statement body: (_) @branch.try)
(catch_clause) @branch.handler
