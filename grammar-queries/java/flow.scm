; Java's branches.

(if_statement alternative: (if_statement) @branch.elif)
(if_statement alternative: (_) @branch.else)
[(if_statement condition: (_) @condition) (ternary_expression condition: (_) @condition)] @branch.if
[(for_statement init: (_)? @condition) (enhanced_for_statement value: (_) @condition) (while_statement) (do_statement)] @branch.loop
[(try_statement) (try_with_resources_statement)] @branch.try
(catch_clause) @branch.handler
(switch_expression condition: (_) @condition) @branch.match
[(switch_block_statement_group (switch_label "case")) (switch_rule (switch_label "case"))] @branch.case
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
