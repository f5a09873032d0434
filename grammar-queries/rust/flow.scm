; Rust's branches.

(else_clause (if_expression) @branch.elif)
(else_clause (block)) @branch.else
(if_expression condition: (_) @condition) @branch.if
(let_declaration alternative: (_) @branch.if)
[(for_expression value: (_) @condition) (while_expression) (loop_expression)] @branch.loop
(match_expression value: (_) @condition) @branch.match
(match_arm) @branch.case
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
