; How control moves through PHP's statements.

[(program) (compound_statement) (colon_block) (expression_statement) (else_clause) (case_statement) (default_statement)] @block
(return_statement) @return
[(throw_expression) (exit_statement)] @raise
(break_statement) @break
[(break_statement (_)) (continue_statement (_))] @far
(continue_statement) @continue
(goto_statement) @goto
(named_label_statement) @label

(if_statement condition: (_) @condition body: (_) @arm alternative: (_)* @arm) @if
(else_if_clause condition: (_) @condition body: (_) @arm) @elif
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
[(for_statement) (foreach_statement)] @loop
(for_statement !condition) @endless
(switch_statement) @switch
[(try_statement body: (_) @arm (catch_clause)* @arm) (catch_clause body: (_) @arm)] @either

((boolean) @true (#match? @true "(?i)true"))
((boolean) @false (#match? @false "(?i)false"))
((integer) @true (#eq? @true "1"))
((integer) @false (#eq? @false "0"))

[(function_definition) (class_declaration) (interface_declaration) (trait_declaration) (enum_declaration)
 (empty_statement) (expression_statement (yield_expression))] @declaration
