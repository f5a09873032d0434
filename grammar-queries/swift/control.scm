; How control moves through Swift's statements.

(statements) @block
(control_transfer_statement "return") @return
(control_transfer_statement (throw_keyword)) @raise
(control_transfer_statement "break") @break
(control_transfer_statement "break" result: (_)) @far
(control_transfer_statement "continue") @continue

(if_statement . (boolean_literal) @condition . (statements) @arm)
(if_statement (statements) @arm (else) [(statements) (if_statement)] @arm) @if
(if_statement . (boolean_literal) . (statements)) @if
(while_statement . (boolean_literal) @condition . (statements) @arm)
[(while_statement) (repeat_while_statement) (for_statement)] @loop
(switch_statement) @switch

((boolean_literal) @true (#eq? @true "true"))
((boolean_literal) @false (#eq? @false "false"))

[(function_declaration) (class_declaration) (typealias_declaration)] @declaration
; What follows a directive may be built without what comes before it.
(directive) @label
