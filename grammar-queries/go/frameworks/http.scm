; when: "net/http"

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_handle)
   arguments: (argument_list . (interpreted_string_literal) @path .
     [(call_expression function: (_) @_adapter arguments: (argument_list . (_) @value .))
      (func_literal) (identifier) @value (selector_expression) @value (_)] .) @route)
  (#any-of? @_handle "Handle" "HandleFunc") (#eq? @_adapter "http.HandlerFunc"))
