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
