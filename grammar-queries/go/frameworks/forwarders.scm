; when: \) (GET|Get|POST|Post)\(\w+ string

; A method that wraps its namesake on a router adds no route itself. Its callers do.
((method_declaration name: (_) @_own body: (_ (_ (_ (call_expression
   function: (selector_expression field: (_) @_wrapped) arguments: (argument_list . (identifier)) @also)))))
  (#eq? @_own @_wrapped) (#match? @_own "(?i)^(get|post|put|patch|delete|head|options|any)$") (#set! is prototype))
