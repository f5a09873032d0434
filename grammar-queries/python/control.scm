; How control moves through Python's statements.

[(module) (block) (else_clause)] @block
(return_statement) @return
(raise_statement) @raise
(break_statement) @break
(continue_statement) @continue

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)* @arm) @if
(elif_clause condition: (_) @condition consequence: (_) @arm) @elif
(while_statement condition: (_) @condition body: (_) @arm) @loop
(for_statement) @loop
; A `break` in a loop's `else` leaves the loop around that one.
(else_clause (block (break_statement) @far))
(try_statement body: (_) @arm (except_clause)* @arm) @either
(except_clause (block) @arm) @either

(true) @true
[(false) (none)] @false
((integer) @true (#eq? @true "1"))
((integer) @false (#eq? @false "0"))

; A `yield` makes a generator, even where it cannot run.
[(expression_statement (yield)) (global_statement) (pass_statement)] @declaration
[(block . (expression_statement (string)) @comment) (module . (expression_statement (string)) @comment)]
