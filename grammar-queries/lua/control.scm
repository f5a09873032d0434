; How control moves through Lua's statements.

[(chunk) (block) (do_statement) (else_statement)] @block
(return_statement) @return
((function_call name: (identifier) @_name) @raise (#eq? @_name "error"))
(break_statement) @break

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)* @arm) @if
(elseif_statement) @elif
(elseif_statement condition: (_) @condition consequence: (_) @arm)
(while_statement condition: (_) @condition body: (_) @arm) @loop
[(for_statement) (repeat_statement)] @loop

(true) @true
[(false) (nil)] @false
(empty_statement) @declaration
; Luau, which shares this file, has no labels, and so no name for their node.
(block (_) @label (#match? @label "^::"))
