; when: go-chi/chi

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @method)
   arguments: (argument_list . (interpreted_string_literal) @path .
     [(func_literal) (identifier) @value (selector_expression) @value (call_expression)] .) @route)
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Handle" "HandleFunc") (#match? @path "^./"))
((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_route)
   arguments: (argument_list . (interpreted_string_literal) @path .
     [(func_literal) (call_expression function: (_) @value) (_) @value]) @mount)
  (#any-of? @_route "Route" "Mount"))
