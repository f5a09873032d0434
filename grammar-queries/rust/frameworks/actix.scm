; when: actix_web

([(source_file
    (attribute_item (attribute . (identifier) @method arguments: (token_tree . (string_literal) @path))) @route
    (attribute_item)* . (function_item name: (_) @handler))
  (declaration_list
    (attribute_item (attribute . (identifier) @method arguments: (token_tree . (string_literal) @path))) @route
    (attribute_item)* . (function_item name: (_) @handler))]
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "route"))
((call_expression
   function: (field_expression value: (_) @of field: (_) @_route)
   arguments: (arguments . (string_literal)? @path
     (call_expression function: (field_expression value: (call_expression function: (_) @method) field: (_) @_to) arguments: (arguments . (_) @value))) @route)
  (#eq? @_route "route") (#eq? @_to "to"))
((call_expression function: (field_expression value: (call_expression) @of field: (_) @_to) arguments: (arguments . (_) @value) @route)
  (#eq? @_to "to") (#match? @of "^(web::)?resource\\("))

((call_expression function: (_) @_scope arguments: (arguments . (string_literal) @path .)) @mount (#match? @_scope "^(web::)?(scope|resource)$"))
((call_expression
   function: (field_expression value: (_) @of field: (_) @_service)
   arguments: (arguments . [(identifier) @value (scoped_identifier) @value (call_expression)]) @mount)
  (#any-of? @_service "service" "configure"))
((call_expression
   function: (field_expression value: (_) @of field: (_) @_wrap)
   arguments: (arguments .
     [(call_expression function: (_) @_adapter arguments: (arguments (_) @middleware .)) (call_expression function: (scoped_identifier path: (_) @middleware))
      (_) @middleware])) @mount
  (#eq? @_wrap "wrap") (#match? @_adapter "(from_fn|bearer|basic)$") (#set! is hoisted))
