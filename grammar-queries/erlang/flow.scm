; Erlang's branches.

[(case_expr expr: (_) @condition) (if_expr) (receive_expr)] @branch.match
((cr_clause pat: (_) @_pattern) @branch.case (#not-eq? @_pattern "_"))
((if_clause guard: (_) @_guard) @branch.case (#not-eq? @_guard "true"))
[(list_comprehension) (binary_comprehension) (map_comprehension)] @branch.loop
(try_expr) @branch.try
(catch_clause) @branch.handler
(binary_op_expr ["andalso" "orelse"] @operator) @branch.logic
