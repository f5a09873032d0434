; Swift's branches.

(if_statement (else) . (if_statement condition: (_)* @condition) @branch.elif)
(if_statement (else) . (statements) @branch.else)
[(if_statement condition: (_)* @condition) (guard_statement condition: (_)* @condition) (ternary_expression condition: (_) @condition)] @branch.if
[(for_statement collection: (_) @condition) (while_statement) (repeat_while_statement)] @branch.loop
(do_statement (statements) @branch.try (catch_block))
(catch_block) @branch.handler
(switch_statement expr: (_) @condition) @branch.match
(switch_entry . (switch_pattern)) @branch.case
[(conjunction_expression op: _ @operator) (disjunction_expression op: _ @operator)] @branch.logic
