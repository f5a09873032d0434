; How control moves through Ruby's statements.

[(program) (body_statement) (block_body) (begin) (then) (else) (ensure) (do)] @block
(return) @return
((call !receiver method: (identifier) @_name) @raise (#eq? @_name "raise"))
(break) @break
[(next) (redo) (retry)] @continue
[(rescue) (ensure)] @label
[(body_statement (else) @label) (begin (else) @label)]

[(if condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm)
 (elsif condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm)
 (unless consequence: (_) @arm alternative: (_)? @arm)
 (if_modifier body: (_) @arm condition: (_) @condition)] @if
(while condition: (_) @condition body: (_) @arm) @loop
[(until) (for)] @loop

(true) @true
[(false) (nil)] @false
[(empty_statement) (uninterpreted) (heredoc_body)] @declaration
