; when: Microsoft\.AspNetCore|\[ApiController\]|WebApplication|IEndpointRouteBuilder|\[Http(Get|Post|Put|Patch|Delete)

((class_declaration
   (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument (string_literal) @path))))
   name: (_) @name
   body: (_) @mount)
  (#eq? @_route "Route"))
((method_declaration
   (attribute_list (attribute name: (_) @method (attribute_argument_list . (attribute_argument . (string_literal) @path))?) @route)
   name: (_) @handler)
  (#match? @method "^Http(Get|Post|Put|Patch|Delete|Head|Options)$"))
((attribute (attribute_argument_list . (attribute_argument (string_literal) @_path))) @also (#match? @_path "^.~?/") (#set! is global))

((invocation_expression
   function: (member_access_expression expression: (_) @of name: (_) @method)
   arguments: (argument_list . (argument (string_literal) @path) . (argument [(lambda_expression) (_) @value])) @route)
  (#match? @method "^Map(Get|Post|Put|Patch|Delete)$"))
((invocation_expression
   function: (member_access_expression expression: (_) @of name: (_) @_group)
   arguments: (argument_list . (argument (string_literal) @path))) @mount
  (#eq? @_group "MapGroup"))
