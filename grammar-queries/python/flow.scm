; Python's branches, and the tests that narrow a type.

(if_statement condition: (_) @condition) @branch.if
(conditional_expression . (_) . (_) @condition) @branch.if
(if_clause) @branch.if
(elif_clause) @branch.elif
(if_statement (else_clause) @branch.else)
[(for_statement left: (_) @condition right: (_) @condition) (while_statement) (for_in_clause)] @branch.loop
(try_statement) @branch.try
(except_clause) @branch.handler
(match_statement subject: (_) @condition) @branch.match
(case_clause) @branch.case
(boolean_operator operator: _ @operator) @branch.logic

((call function: (identifier) @_test arguments: (argument_list . (_) @of . (_) @type)) @test.is (#eq? @_test "isinstance"))
(boolean_operator left: (_) @of "and" right: (_) @of) @test.all
(boolean_operator left: (_) @of "or" right: (_) @of) @test.any
(not_operator argument: (_) @of) @test.not

(if_statement condition: (_) @condition consequence: (_) @body alternative: (_)* @otherwise) @guard
((if_statement consequence: (block [(return_statement) (raise_statement) (continue_statement) (break_statement)] .)) @also
  (#set! after false))
[(elif_clause condition: (_) @condition consequence: (_) @body) (while_statement condition: (_) @condition body: (_) @body)] @guard
(conditional_expression . (_) @body . (_) @condition . (_) @otherwise) @guard
(boolean_operator left: (_) @condition "and" right: (_) @body) @guard
(boolean_operator left: (_) @condition "or" right: (_) @otherwise) @guard
[(list_comprehension body: (_) @body (if_clause (_) @condition)) (generator_expression body: (_) @body (if_clause (_) @condition))] @guard
((assert_statement . (_) @condition) @guard (#set! after true))
