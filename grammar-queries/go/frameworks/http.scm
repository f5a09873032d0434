; when: "net/http"(?s:.*)(\.Handle(Func)?\(|\.Handler(Func)?\(|ListenAndServe|http\.Server\{|http\.Handler\b)

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_handle)
   arguments: (argument_list . (_) @path .
     [(call_expression function: (_) @_adapter arguments: (argument_list . (_) @value .)) (_) @value] .) @route)
  (#any-of? @_handle "Handle" "HandleFunc") (#eq? @_adapter "http.HandlerFunc") (#match? @path "[\"`]|(?i)path|route|pattern|prefix|url|endpoint"))
((call_expression function: (_) @_strip arguments: (argument_list . (_) @path . (_) @value) @mount) (#eq? @_strip "http.StripPrefix") (#set! is global))

; A router within a router keeps its whole paths, and takes the guards.
((call_expression function: (selector_expression operand: (_) @of field: (_) @_handle) arguments: (argument_list . (_) @_path . (call_expression) @value .)) @mount
  (#eq? @_handle "Handle") (#match? @_path "/\"$") (#not-match? @value "StripPrefix"))
([(call_expression function: (_) @_serve arguments: (argument_list (call_expression) @value .)) (keyed_element key: (_) @_serve value: (_ (call_expression) @value))] @mount
  (#match? @_serve "^(http\\.ListenAndServe(TLS)?|Handler)$"))
; Middleware is a function from one handler to another.
([(expression_list (call_expression function: (_) @middleware arguments: (argument_list . [(identifier) (call_expression)] @of .)) @use)
  (argument_list (call_expression function: (_) @middleware arguments: (argument_list . [(identifier) (call_expression)] @of .)) @use)
  (literal_element (call_expression function: (_) @middleware arguments: (argument_list . [(identifier) (call_expression)] @of .)) @use)]
  (#not-match? @middleware "^(fmt|http|httptest)\\.|(?i)(^|\\.)(new|serve|register|setup|mount|add|init|start|run|build|make)\\w*$|(?i)(routes?|router|mux)$")
  (#set! is transparent))

; Gorilla's additions.
((call_expression
   function: (selector_expression
     operand: (call_expression function: (selector_expression operand: (_) @of field: (_) @_path) arguments: (argument_list . (_) @path .))
     field: (_) @_handler)
   arguments: (argument_list . (_) @value .) @route)
  (#eq? @_path "Path") (#any-of? @_handler "Handler" "HandlerFunc"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_methods) arguments: (argument_list (_)* @method)) @mount (#eq? @_methods "Methods"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_prefix) arguments: (argument_list . (_) @path)) @mount (#eq? @_prefix "PathPrefix"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_use) arguments: (argument_list (_)* @middleware)) @use
  (#eq? @_use "Use") (#set! is hoisted))
