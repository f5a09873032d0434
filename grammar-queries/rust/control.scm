; How control moves through Rust's statements.

[(block) (expression_statement) (else_clause)] @block
(block (label)) @optional
(return_expression) @return
((macro_invocation macro: (identifier) @_name) @raise (#any-of? @_name "panic" "unreachable" "todo" "unimplemented"))
(break_expression) @break
(break_expression (label)) @far
(continue_expression) @continue

(if_expression condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_expression condition: (_) @condition body: (_) @arm) @loop
(for_expression) @loop
(loop_expression) @loop @endless
; A macro may hold a `break`.
((macro_invocation macro: (_) @_name) @break @optional (#match? @_name "select"))
(match_expression body: (match_block (match_arm)* @arm)) @either
(match_arm value: (_) @arm) @either

((boolean_literal) @true (#eq? @true "true"))
((boolean_literal) @false (#eq? @false "false"))

(block (attribute_item) . (_) @optional)
[(function_item) (struct_item) (enum_item) (impl_item) (trait_item) (const_item) (static_item) (type_item) (mod_item)
 (use_declaration) (macro_definition) (attribute_item) (empty_statement) (label)] @declaration
