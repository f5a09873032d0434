; Go's branches.

(if_statement alternative: (if_statement) @branch.elif)
(if_statement alternative: (block) @branch.else)
(if_statement initializer: (_)? @condition condition: (_) @condition) @branch.if
(for_statement (range_clause)? @condition) @branch.loop
[(expression_switch_statement value: (_)? @condition) (type_switch_statement value: (_) @condition) (select_statement)] @branch.match
[(expression_case) (type_case) (communication_case)] @branch.case
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
