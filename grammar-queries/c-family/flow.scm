; C's branches.

(else_clause (if_statement condition: (_) @condition) @branch.elif)
((else_clause . (_) @_first) @branch.else (#not-match? @_first "^if\\b"))
[(if_statement condition: (_) @condition) (conditional_expression condition: (_) @condition)] @branch.if
[(for_statement initializer: (_)? @condition) (while_statement) (do_statement)] @branch.loop
(switch_statement condition: (_) @condition) @branch.match
(case_statement value: (_)) @branch.case
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
