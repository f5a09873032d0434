; Elixir's branches.

((call target: (identifier) @_form (arguments) @condition) @branch.if (#any-of? @_form "if" "unless"))
((call target: (identifier) @_form) @branch.loop (#eq? @_form "for"))
((call target: (identifier) @_form) @branch.try (#eq? @_form "try"))
((call target: (identifier) @_form (arguments)? @condition) @branch.match (#any-of? @_form "case" "cond" "receive" "with"))
[(rescue_block (stab_clause) @branch.handler) (catch_block (stab_clause) @branch.handler)]
([(do_block (stab_clause left: (_) @_pattern) @branch.case) (else_block (stab_clause left: (_) @_pattern) @branch.case)]
  (#not-any-of? @_pattern "_" "true"))
(binary_operator operator: ["&&" "||" "and" "or"] @operator) @branch.logic
