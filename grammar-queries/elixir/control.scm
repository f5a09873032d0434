; How control moves through Elixir's statements.

[(do_block) (else_block) (body)] @block
((call target: (identifier) @_name) @raise (#any-of? @_name "raise" "reraise" "throw" "exit"))
[(else_block) (rescue_block) (catch_block) (after_block)] @label
