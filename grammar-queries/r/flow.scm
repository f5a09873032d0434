; R's branches.

(if_statement alternative: (if_statement) @branch.elif)
(if_statement alternative: (braced_expression) @branch.else)
(if_statement condition: (_) @condition) @branch.if
[(for_statement sequence: (_) @condition) (while_statement) (repeat_statement)] @branch.loop
((call function: (_) @_name) @branch.match (#eq? @_name "switch"))
((call function: (_) @_name arguments: (arguments (argument name: (_) value: (_)) @branch.case)) (#eq? @_name "switch"))
((call function: (_) @_name) @branch.try (#any-of? @_name "try" "tryCatch"))
((call function: (_) @_name arguments: (arguments (argument name: (_) value: (function_definition)) @branch.handler)) (#eq? @_name "tryCatch"))
(binary_operator operator: ["&&" "||"] @operator) @branch.logic
