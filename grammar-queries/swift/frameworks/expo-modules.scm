; when: \bModuleDefinition\b
; Expo's modules in Swift. Each `Function("name")` of a definition is a function of that name.

((call_expression . (simple_identifier) @_name (call_suffix (value_arguments . (value_argument value: (_) @key) .) .)) @provides
  (#eq? @_name "Name") (#set! channel expo) (#set! is nearest))
((class_declaration name: (_) @key (inheritance_specifier) @_base) @provides @_class
  (#eq? @_base "Module") (#not-match? @_class "\\bName\\(") (#set! channel expo) (#set! is nearest))

((call_expression . (simple_identifier) @_function @ignore
   (call_suffix (value_arguments . (value_argument value: (line_string_literal . (line_str_text) @name .))) (lambda_literal)? @body))
  @definition.function @expr.unknown (#any-of? @_function "Function" "AsyncFunction"))
((call_expression . (simple_identifier) @_function (call_suffix (value_arguments . (value_argument value: (line_string_literal) @key)))) @provides
  (#any-of? @_function "Function" "AsyncFunction") (#set! channel expo) (#set! spelled ".{}"))
((call_expression . (simple_identifier) @_view (call_suffix (value_arguments . (value_argument value: (navigation_expression target: (_) @value))))) @provides
  (#eq? @_view "View") (#set! channel expo) (#set! name ".View"))

((call_expression . (_) @_send (call_suffix (value_arguments . (value_argument !name value: (_) @key)))) @requests
  (#match? @_send "\\bsendEvent$") (#set! channel native-event) (#set! is optional))
