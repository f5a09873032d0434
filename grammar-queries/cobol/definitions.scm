; What a COBOL file defines and uses. `src/languages/cobol` translates it for TypeScript's grammar, and a node's text is
; still that of the file.
;
;   a program           function* P() {}, with `export` if it takes no arguments
;   a section           async function S() {}
;   a paragraph         function A() {}
;   a group, an item    class G {}, let I
;   A OF B              A in B
;   PERFORM, GO TO      (A)(), and `delete A` where control comes to A without naming it
;   CALL, FUNCTION      await P, yield F
;   ENTRY               typeof "E"
;   another statement   [operands], with `++` before what MOVE writes

(comment) @comment
((import_statement source: (_) @module) @import (#set! is glob))

(generator_function_declaration name: (_) @name body: (_) @body) @definition.function
((generator_function_declaration name: (_) @key) @provides (#set! channel "program") (#set! upper true) (#set! is nearest))
((export_statement (generator_function_declaration) @also) @extent (#set! is entry))
((unary_expression "typeof" argument: (_) @key) @provides (#set! channel "program") (#set! upper true) (#set! is nearest))
((function_declaration "async" name: (_) @name body: (_) @body) @definition.function (#set! is transparent))
(function_declaration name: (_) @name body: (_) @body) @definition.function

([(class_declaration name: (_) @name body: (_) @body) @definition.struct
  (public_field_definition value: (class name: (_) @name body: (_) @body) @definition.struct) @extent] (#set! is transparent))
(public_field_definition (accessibility_modifier) name: (_) @name value: (_)? @value) @binding
(program (lexical_declaration (variable_declarator name: (_) @name value: (_)? @value) @binding) @extent)
(lexical_declaration (variable_declarator name: (_) @name) @definition.variable) @extent

((await_expression "await" @operator (string) @key) @requests (#set! channel "program") (#set! upper true) (#set! key "\\S+"))
((await_expression "await" @operator [(identifier) (number)] @key) @requests (#set! channel "program"))
((yield_expression (_) @key) @requests (#set! channel "program") (#set! upper true) (#set! is hidden verbatim))
(yield_expression (_) @ignore)
((unary_expression "delete" @operator argument: (_) @of @ignore) @implicit (#set! calls "()"))
(call_expression function: (_) @callee) @expr.call
(update_expression argument: (_) @pattern) @assignment
(binary_expression left: (_) @name operator: "in" right: (_) @of) @expr.member
(parenthesized_expression (_) @of) @expr.same
(await_expression (number) @expr.unknown)
(identifier) @expr.name

(else_clause) @branch.else
(if_statement condition: (_) @condition) @branch.if
[(while_statement) (do_statement)] @branch.loop
(switch_statement value: (_) @condition) @branch.match
(switch_case) @branch.case
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
