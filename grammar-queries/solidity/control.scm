; How control moves through Solidity's statements.

[(function_body) (block_statement) (statement)] @block
(return_statement) @return
(revert_statement) @raise
(break_statement) @break
(continue_statement) @continue

(if_statement condition: (_) @condition body: (_)* @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
[(for_statement) (do_while_statement)] @loop

(true) @true
(false) @false
