; Solidity's branches.

(if_statement "else" body: (statement (if_statement) @branch.elif))
(if_statement "else" body: (statement (block_statement) @branch.else))
[(if_statement condition: (_) @condition) (ternary_expression . (_) @condition)] @branch.if
[(for_statement) (while_statement) (do_while_statement)] @branch.loop
(try_statement) @branch.try
(catch_clause) @branch.handler
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
