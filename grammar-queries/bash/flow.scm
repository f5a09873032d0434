; The shell's branches.

(if_statement condition: (_)* @condition) @branch.if
(ternary_expression) @branch.if
(elif_clause) @branch.elif
(else_clause) @branch.else
[(for_statement value: (_)* @condition) (c_style_for_statement) (while_statement)] @branch.loop
(case_statement value: (_) @condition) @branch.match
((case_item value: (_) @_pattern) @branch.case (#not-eq? @_pattern "*"))
[(list ["&&" "||"] @operator) (binary_expression ["&&" "||"] @operator)] @branch.logic
