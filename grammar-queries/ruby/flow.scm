; Ruby's branches, and the tests that narrow a type.

[(if condition: (_) @condition) (unless condition: (_) @condition) (if_modifier condition: (_) @condition)
 (unless_modifier condition: (_) @condition) (conditional condition: (_) @condition)] @branch.if
(elsif) @branch.elif
[(if (else) @branch.else) (elsif (else) @branch.else) (unless (else) @branch.else)]
[(while) (until) (while_modifier) (until_modifier) (for value: (_) @condition)] @branch.loop
(begin) @branch.try
[(rescue) (rescue_modifier handler: (_))] @branch.handler
[(case value: (_)? @condition) (case_match value: (_) @condition)] @branch.match
[(when) (in_clause)] @branch.case
(binary operator: ["&&" "||" "and" "or"] @operator) @branch.logic

((call receiver: (_) @of method: (_) @_test arguments: (_ . (_) @type)) @test.is (#any-of? @_test "is_a?" "kind_of?" "instance_of?"))
(binary left: (_) @of ["&&" "and"] right: (_) @of) @test.all
[(if condition: (_) @condition consequence: (_) @body) (elsif condition: (_) @condition consequence: (_) @body)
 (if_modifier body: (_) @body condition: (_) @condition)] @guard
