; C#'s branches.

(if_statement alternative: (if_statement) @branch.elif)
(if_statement alternative: (_) @branch.else)
[(if_statement condition: (_) @condition) (conditional_expression condition: (_) @condition)] @branch.if
[(for_statement initializer: (_)? @condition) (foreach_statement right: (_) @condition) (while_statement) (do_statement)] @branch.loop
(try_statement) @branch.try
(catch_clause) @branch.handler
[(switch_statement value: (_) @condition) (switch_expression . (_) @condition)] @branch.match
(switch_section "case") @branch.case
((switch_expression_arm . (_) @_pattern) @branch.case (#not-eq? @_pattern "_"))
(binary_expression operator: ["&&" "||" "??"] @operator) @branch.logic
