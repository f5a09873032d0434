; when: axum

; Each method of `get(a).post(b)` is a route.
((call_expression
   function: (field_expression value: (_) @of field: (_) @_route)
   arguments: (arguments . (string_literal) @path .
     [(call_expression function: [(identifier) @method (scoped_identifier name: (_) @method) (field_expression field: (_) @method)]
        arguments: (arguments . (_) @value) @route)]))
  (#eq? @_route "route") (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "any"))
((call_expression
   function: (field_expression value: (_) @of field: (_) @_route)
   arguments: (arguments . (string_literal) @path .
     (call_expression function: (field_expression value:
       (call_expression function: [(identifier) @method (scoped_identifier name: (_) @method) (field_expression field: (_) @method)]
         arguments: (arguments . (_) @value) @route)))))
  (#eq? @_route "route") (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "any"))
((call_expression
   function: (field_expression value: (_) @of field: (_) @_route)
   arguments: (arguments . (string_literal) @path .
     (call_expression function: (field_expression value: (call_expression function: (field_expression value:
       (call_expression function: [(identifier) @method (scoped_identifier name: (_) @method) (field_expression field: (_) @method)]
         arguments: (arguments . (_) @value) @route)))))))
  (#eq? @_route "route") (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "any"))

((call_expression
   function: (field_expression value: (_) @of field: (_) @_nest)
   arguments: (arguments . (string_literal)? @path
     [(identifier) @value (call_expression function: [(identifier) (scoped_identifier)] @value) (call_expression)] .) @mount)
  (#any-of? @_nest "nest" "merge"))

; A layer goes around the routes before it.
((call_expression
   function: (field_expression value: (_) @of field: (_) @_layer)
   arguments: (arguments .
     [(call_expression function: (_) @_adapter arguments: (arguments (_) @middleware .)) (call_expression function: (scoped_identifier path: (_) @middleware))
      (_) @middleware])) @mount
  (#any-of? @_layer "layer" "route_layer") (#match? @_adapter "from_fn(_with_state)?$") (#set! is hoisted deferred))
