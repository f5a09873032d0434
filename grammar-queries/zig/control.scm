; How control moves through Zig's statements.

[(block) (block_expression) (expression_statement) (else_clause)] @block
[(block_expression (block_label)) (labeled_statement (block_label))] @optional
(labeled_statement) @block
(return_expression) @return
(break_expression) @break
(break_expression (break_label)) @far
(continue_expression) @continue

(if_statement condition: (_) @condition body: (_) @arm (else_clause)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
[(for_statement) (for_expression) (while_expression)] @loop

((boolean) @true (#eq? @true "true"))
((boolean) @false (#eq? @false "false"))
