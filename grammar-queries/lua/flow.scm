; Lua's branches.

(if_statement condition: (_) @condition) @branch.if
(elseif_statement) @branch.elif
(else_statement) @branch.else
[(for_statement clause: (_) @condition) (while_statement) (repeat_statement)] @branch.loop
(binary_expression ["and" "or"] @operator) @branch.logic
