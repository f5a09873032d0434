; How control moves through Java's statements.

[(block) (constructor_body) (switch_block_statement_group)] @block
(return_statement) @return
(throw_statement) @raise
(break_statement) @break
(break_statement (identifier)) @far
(continue_statement) @continue

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
[(for_statement) (enhanced_for_statement)] @loop
(for_statement !condition) @endless
(switch_expression) @switch
[(try_statement body: (_) @arm (catch_clause)* @arm) (catch_clause body: (_) @arm)] @either

(true) @true
(false) @false
