; when: \bModuleDefinition\b
; Expo's modules in Kotlin. Each `Function("name")` of a definition is a function of that name.

((call_expression . (identifier) @_name (value_arguments . (value_argument (_) @key .) .) .) @provides
  (#eq? @_name "Name") (#set! channel expo) (#set! is nearest))
((class_declaration name: (_) @key (delegation_specifiers . (_) @_base)) @provides @_class
  (#eq? @_base "Module()") (#not-match? @_class "\\bName\\(") (#set! channel expo) (#set! is nearest))

([(call_expression . (call_expression . (identifier) @_function @ignore (value_arguments . (value_argument (string_literal . (string_content) @name .)))) (annotated_lambda) @body)
  (infix_expression . (call_expression . (identifier) @_function @ignore (value_arguments . (value_argument (string_literal . (string_content) @name .)))) . (identifier) @ignore (lambda_literal) @body)
  (call_expression . (identifier) @_function @ignore (value_arguments . (value_argument (string_literal . (string_content) @name .)) . (value_argument) @body))]
  @definition.function @expr.unknown (#any-of? @_function "Function" "AsyncFunction"))
((call_expression . (identifier) @_function (value_arguments . (value_argument (string_literal) @key))) @provides
  (#any-of? @_function "Function" "AsyncFunction") (#set! channel expo) (#set! spelled ".{}"))
((call_expression . (identifier) @_view (value_arguments . (value_argument (navigation_expression . (_) @value)))) @provides
  (#eq? @_view "View") (#set! channel expo) (#set! name ".View"))

((call_expression . (_) @_send (value_arguments . (value_argument (_) @key .))) @requests
  (#match? @_send "\\bsendEvent$") (#set! channel native-event) (#set! is optional))
