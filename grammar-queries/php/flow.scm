; PHP's branches, and the tests that narrow a type.

(else_clause (if_statement) @branch.elif)
(else_if_clause) @branch.elif
(else_clause (compound_statement)) @branch.else
[(if_statement condition: (_) @condition) (conditional_expression condition: (_) @condition)] @branch.if
[(for_statement) (foreach_statement . (_) @condition) (while_statement) (do_statement)] @branch.loop
(try_statement) @branch.try
(catch_clause) @branch.handler
[(switch_statement condition: (_) @condition) (match_expression condition: (_) @condition)] @branch.match
[(case_statement) (match_conditional_expression)] @branch.case
(binary_expression operator: ["&&" "||" "and" "or"] @operator) @branch.logic

(binary_expression left: (_) @of "instanceof" right: (_) @type) @test.is
(binary_expression left: (_) @of "&&" right: (_) @of) @test.all
(binary_expression left: (_) @of "||" right: (_) @of) @test.any
(unary_op_expression "!" argument: (_) @of) @test.not

[(if_statement condition: (_) @condition body: (_) @body) (else_if_clause condition: (_) @condition body: (_) @body)
 (conditional_expression condition: (_) @condition body: (_) @body) (binary_expression left: (_) @condition "&&" right: (_) @body)] @guard
((if_statement body: (compound_statement [(return_statement) (continue_statement) (expression_statement (throw_expression))] .)) @also
  (#set! after false))
