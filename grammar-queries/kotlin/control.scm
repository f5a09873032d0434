; How control moves through Kotlin's statements.

[(block) (lambda_literal)] @block
(lambda_literal) @optional
(return_expression) @return
(throw_expression) @raise
((identifier) @break (#eq? @break "break"))
((label) @far (#match? @far "^break"))
((identifier) @continue (#eq? @continue "continue"))

(if_expression condition: (_) @condition (_)* @arm) @if
(while_statement condition: (_) @condition (_)? @arm) @loop
(do_while_statement condition: (_) @condition) @loop
(for_statement) @loop
[(try_expression (block) @arm (catch_block)* @arm) (catch_block (block) @arm)] @either

((identifier) @true (#eq? @true "true"))
((identifier) @false (#eq? @false "false"))
