; VB.NET's branches. The handlers of a `Try` are labelled blocks within one `catch`.

(else_clause (if_statement condition: (_) @condition) @branch.elif)
(else_clause (statement_block)) @branch.else
[(if_statement condition: (_) @condition) (ternary_expression condition: (_) @condition)] @branch.if
[(for_statement) (for_in_statement kind: "let" right: (_) @condition) (while_statement) (do_statement)] @branch.loop
(try_statement) @branch.try
(catch_clause body: (_ (labeled_statement) @branch.handler))
(switch_statement value: (_) @condition) @branch.match
(switch_case) @branch.case
(binary_expression operator: ["&&" "||" "??"] @operator) @branch.logic
