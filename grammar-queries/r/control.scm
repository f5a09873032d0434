; How control moves through R's statements.

(braced_expression) @block
((call function: (identifier) @_name) @return (#eq? @_name "return"))
((call function: (identifier) @_name) @raise (#eq? @_name "stop"))
(break) @break
(next) @continue

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(for_statement) @loop
(repeat_statement) @loop @endless

(true) @true
(false) @false
