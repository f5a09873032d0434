; How control moves through VB.NET's statements. `Exit Sub` is a `return`, and `GoTo` a `continue` with a label.

(statement_block) @block
(return_statement) @return
(throw_statement) @raise
(break_statement !label) @break @far
(continue_statement !label) @continue
(continue_statement label: (_)) @goto
(labeled_statement) @label

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_ (_) @arm)?) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
[(for_statement) (for_in_statement)] @loop
(switch_statement) @switch

(true) @true
(false) @false
(empty_statement) @declaration
