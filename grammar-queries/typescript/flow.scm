; TypeScript's branches, and the tests that narrow a type.

(else_clause (if_statement) @branch.elif)
(else_clause (statement_block)) @branch.else
[(if_statement condition: (_) @condition) (ternary_expression condition: (_) @condition)] @branch.if
[(for_statement initializer: (_) @condition) (for_in_statement right: (_) @condition) (while_statement) (do_statement)] @branch.loop
(try_statement) @branch.try
(catch_clause) @branch.handler
(switch_statement value: (_) @condition) @branch.match
(switch_case) @branch.case
(binary_expression operator: ["&&" "||" "??"] @operator) @branch.logic

(binary_expression left: (_) @of operator: "instanceof" right: (_) @type) @test.is
((call_expression function: (_) @type arguments: (arguments . (_) @of .)) @test.is (#match? @type "^(\\w+\\.)?is[A-Z]\\w*$"))
(binary_expression left: (_) @of operator: "&&" right: (_) @of) @test.all
(binary_expression left: (_) @of operator: "||" right: (_) @of) @test.any
(unary_expression operator: "!" argument: (_) @of) @test.not

[(if_statement condition: (_) @condition consequence: (_) @body alternative: (_)? @otherwise)
 (ternary_expression condition: (_) @condition consequence: (_) @body alternative: (_) @otherwise)
 (while_statement condition: (_) @condition body: (_) @body)
 (binary_expression left: (_) @condition operator: "&&" right: (_) @body)
 (binary_expression left: (_) @condition operator: "||" right: (_) @otherwise)] @guard
((if_statement
   consequence: [(return_statement) (throw_statement) (continue_statement)
                 (statement_block [(return_statement) (throw_statement) (continue_statement) (break_statement)] .)]) @also
  (#set! after false))
