; Dart's branches, and the tests that promote a variable.

(if_statement alternative: (if_statement condition: (_) @condition) @branch.elif)
(if_statement alternative: (_) @branch.else)
[(if_statement condition: (_) @condition) (if_element condition: (_) @condition) (conditional_expression . (_) @condition)] @branch.if
[(for_statement value: (_)? @condition) (for_element value: (_)? @condition) (while_statement) (do_statement)] @branch.loop
(try_statement body: (_) @branch.try)
(try_statement body: (_) (block) @branch.handler)
[(switch_statement condition: (_) @condition) (switch_expression condition: (_) @condition)] @branch.match
[(switch_statement_case) (switch_expression_case)] @branch.case
[(logical_and_expression "&&" @operator) (logical_or_expression "||" @operator)] @branch.logic

((if_statement condition: (_) @condition consequence: [(return_statement) (continue_statement) (block [(return_statement) (continue_statement) (expression_statement (throw_expression))] .) (expression_statement (throw_expression))] @body) @guard
  (#set! after false))
[(if_statement condition: (_) @condition consequence: (_) @body alternative: (_)? @otherwise)
 (conditional_expression . (_) @condition consequence: (_) @body alternative: (_) @otherwise)
 (logical_and_expression . (_) @condition (_) @body)] @guard
((type_test_expression . (_) @of (type_test (is_operator) @_is (type) @type)) @test.is (#eq? @_is "is"))
(type_test_expression (type_test) @of) @test.not
(type_test_expression . (_) @of (type_test (type) @type) @test.is)
(logical_and_expression (_)* @of) @test.all
(logical_or_expression (_)* @of) @test.any
