; How control moves through Bash's statements.

[(program) (compound_statement) (do_group) (else_clause)] @block
[(if_statement) (elif_clause) (case_item)] @block @optional
[(elif_clause) (else_clause)] @label
((command name: (_) @_name) @return (#any-of? @_name "return" "exit"))
((command name: (_) @_name) @break (#eq? @_name "break"))
((command name: (_) @_name argument: (_)) @far (#eq? @_name "break"))
((command name: (_) @_name) @continue (#eq? @_name "continue"))

(while_statement "while" . (command) @condition . body: (_) @arm)
[(while_statement) (for_statement) (c_style_for_statement)] @loop

((command) @true (#any-of? @true "true" ":"))
((command) @false (#eq? @false "false"))
