; How control moves through CFML's statements.

[(statement_block) (switch_case) (switch_default)] @block
(return_statement) @return
(throw_statement) @raise
(break_statement) @break
(break_statement label: (_)) @far
(continue_statement) @continue

(if_statement condition: (_) @condition consequence: (_) @arm alternative: [(else_clause (_) @arm) (else_if_clause) @arm]?) @if
(else_if_clause condition: (_) @condition consequence: (_) @arm alternative: [(else_clause (_) @arm) (else_if_clause) @arm]?) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
[(for_statement) (for_in_statement) (do_statement)] @loop
(switch_statement) @switch

(true) @true
(false) @false
[(function_declaration) (empty_statement)] @declaration
