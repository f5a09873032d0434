; How control moves through Dart's statements.

[(block) (expression_statement) (switch_statement_case) (switch_statement_default)] @block
(return_statement) @return
[(throw_expression) (rethrow_statement)] @raise
(break_statement) @break
(break_statement (identifier)) @far
(continue_statement) @continue

(if_statement condition: (_)? @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
(for_statement) @loop
(for_statement !condition !value) @endless
(switch_statement) @switch
(try_statement (block)* @arm) @either

(true) @true
(false) @false
(empty_statement) @declaration
