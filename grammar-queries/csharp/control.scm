; How control moves through C#'s statements.

[(block) (switch_section)] @block
(return_statement) @return
(yield_statement "break") @return
(throw_statement) @raise
(break_statement) @break
(break_statement label: (_)) @far
(continue_statement) @continue
(goto_statement) @goto
(labeled_statement) @label

(if_statement condition: (_) @condition consequence: (_) @arm alternative: (_)? @arm) @if
(while_statement condition: (_) @condition body: (_) @arm) @loop
(do_statement condition: (_) @condition) @loop
[(for_statement) (foreach_statement)] @loop
(for_statement !condition) @endless
(switch_statement) @switch
[(try_statement body: (_) @arm (catch_clause)* @arm) (catch_clause body: (_) @arm)] @either

((boolean_literal) @true (#eq? @true "true"))
((boolean_literal) @false (#eq? @false "false"))

[(local_function_statement) (empty_statement)] @declaration
; What follows a directive may be built without what comes before it.
[(preproc_else) (preproc_if) (preproc_endif)] @label
