; Scala's branches.

(if_expression alternative: (if_expression) @branch.elif)
(if_expression alternative: [(block) (indented_block)] @branch.else)
(if_expression condition: (_) @condition) @branch.if
[(for_expression) (while_expression) (do_while_expression)] @branch.loop
(try_expression) @branch.try
(catch_clause (_ (case_clause) @branch.handler))
(match_expression value: (_) @condition) @branch.match
((case_clause pattern: (_) @_pattern) @branch.case (#not-eq? @_pattern "_"))
((infix_expression operator: (_) @operator) @branch.logic (#any-of? @operator "&&" "||"))
