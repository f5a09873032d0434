; when: gin-gonic/gin|labstack/echo

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @method)
   arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @path
     [(func_literal) (identifier) @value (selector_expression) @value (call_expression)]+) @route)
  (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any"))
((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_group)
   arguments: (argument_list . (interpreted_string_literal) @path)) @mount
  (#eq? @_group "Group"))
; A function that is handed a group adds its routes there.
(expression_statement (call_expression function: (_) @value arguments: (argument_list . [(identifier) (call_expression)] @of) @mount) (#set! is optional))
