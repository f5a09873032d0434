; How control moves through C's statements.

[(compound_statement) (else_clause) (case_statement) (labeled_statement)] @block
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
(goto_statement) @goto
[(labeled_statement) (case_statement)] @label

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
(for_statement) @loop
(for_statement !condition) @endless
(switch_statement) @switch

(true) @true
(false) @false
((number_literal) @true (#eq? @true "1"))
((number_literal) @false (#eq? @false "0"))

; A macro may hold a `break`.
((expression_statement [(identifier) @_name (call_expression function: (identifier) @_name)]) @break @optional
  (#match? @_name "^[A-Z][A-Z0-9_]+$"))
((expression_statement) @declaration (#eq? @declaration ";"))
[(declaration declarator: [(identifier) (pointer_declarator) (array_declarator) (function_declarator)] .)
 (type_definition) (preproc_def) (preproc_function_def) (preproc_call) (preproc_include)] @declaration
