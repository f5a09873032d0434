; Zig's branches.

(else_clause alternative: (if_statement) @branch.elif)
(else_clause alternative: (labeled_statement)) @branch.else
[(if_statement condition: (_) @condition) (if_expression condition: (_) @condition)] @branch.if
[(for_statement) (for_expression) (while_statement) (while_expression)] @branch.loop
(switch_expression . (_) @condition) @branch.match
((switch_case) @_text @branch.case (#not-match? @_text "^else\\s*=>"))
(catch_expression . (_) @condition) @branch.handler
(binary_expression operator: ["and" "or"] @operator) @branch.logic
