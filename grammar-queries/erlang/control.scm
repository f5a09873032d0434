; How control moves through Erlang's statements.

(clause_body) @block
((call expr: (atom) @_name) @raise (#any-of? @_name "throw" "exit") (#not-match? @raise ","))
