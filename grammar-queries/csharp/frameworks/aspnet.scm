; when: Microsoft\.AspNetCore|\[ApiController\]|WebApplication|IEndpointRouteBuilder|RouteGroupBuilder|\[Http(Get|Post|Put|Patch|Delete)|\w+Controller\b[^{;]*: *\w*Controller

; Several prefixes are alternatives.
((class_declaration
   (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument . (_) @element .))))+
   name: (_) @name
   body: (_) @mount) @text @path
  (#eq? @_route "Route") (#match? @path "\\A(\\s*\\[.*\\])*?\\s*\\[Route\\(.*\\](\\s*\\[.*\\])*?\\s*\\[Route\\("))
((class_declaration
   (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument . (_) @path .))))
   name: (_) @name
   body: (_) @mount)
  (#eq? @_route "Route"))
((method_declaration
   (attribute_list (attribute name: (_) @method (attribute_argument_list . (attribute_argument . (_) @path .))) @route)
   name: (_) @handler)
  (#match? @method "^Http(Get|Post|Put|Patch|Delete|Head|Options)$") (#not-match? @path "^\\w+ *="))
; The path may have an attribute of its own.
([(method_declaration
    (attribute_list (attribute name: (_) @method) @route)
    (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument . (_) @path .))))
    name: (_) @handler)
  (method_declaration
    (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument . (_) @path .))))
    (attribute_list (attribute name: (_) @method) @route)
    name: (_) @handler)]
  (#match? @method "^Http(Get|Post|Put|Patch|Delete|Head|Options)$") (#eq? @_route "Route"))
; Without any path, the application's conventions give one.
((method_declaration (attribute_list (attribute name: (_) @method) @route) name: (_) @handler)
  (#match? @method "^Http(Get|Post|Put|Patch|Delete|Head|Options)$") (#set! is abstract) (#set! property "controller-route"))
; Any other public method of a controller is an action for all methods.
((class_declaration name: (_) @_class body: (_ (method_declaration
   (attribute_list (attribute name: (_) @_route (attribute_argument_list . (attribute_argument . (_) @path .))) @route) name: (_) @handler) @_method))
  (#eq? @_route "Route") (#not-match? @_method "[\\[,] *Http(Get|Post|Put|Patch|Delete|Head|Options)\\b"))
([(class_declaration name: (_) @_class (base_list . (_) @_base) body: (_ (method_declaration (modifier) @_public @route name: (_) @handler) @_method))
  (class_declaration (modifier) @_part name: (_) @_class body: (_ (method_declaration (modifier) @_public @route name: (_) @handler) @_method))]
  (#match? @_class "Controller$") (#match? @_base "Controller") (#eq? @_part "partial") (#eq? @_public "public") (#not-match? @handler "^(Dispose|OnAction)")
  (#not-match? @_method "[\\[,] *(Http(Get|Post|Put|Patch|Delete|Head|Options)|Route|NonAction)\\b|\\A[^(]*\\b(static|abstract|override)\\b") (#set! is abstract) (#set! property "controller-route"))
((method_declaration (attribute_list (attribute name: (_) @_name (attribute_argument_list (attribute_argument (string_literal) @index)))) (modifier) @also) (#eq? @_name "ActionName"))
([(method_declaration (attribute_list (attribute) @also) (attribute_list (attribute name: (_) @_name (attribute_argument_list (attribute_argument (string_literal) @index)))))
  (method_declaration (attribute_list (attribute name: (_) @_name (attribute_argument_list (attribute_argument (string_literal) @index)))) (attribute_list (attribute) @also))
  (attribute_list (attribute) @also (attribute name: (_) @_name (attribute_argument_list (attribute_argument (string_literal) @index))))]
  (#eq? @_name "ActionName"))
((class_declaration (attribute_list (attribute name: (_) @_area)) body: (_) @mount) (#eq? @_area "Area"))
((class_declaration (attribute_list (attribute name: (_) @_area (attribute_argument_list (attribute_argument (_) @namespace)))) body: (_) @also) (#eq? @_area "Area"))

((invocation_expression function: (member_access_expression name: (_) @_map) arguments: (argument_list (argument (_) @path .))) @mount
  (#any-of? @_map "MapControllerRoute" "MapRoute") (#match? @path "\\{controller") (#set! property "controller-route"))
((invocation_expression function: (member_access_expression name: (_) @_map)) @mount
  (#any-of? @_map "MapDefaultControllerRoute" "UseMvcWithDefaultRoute") (#set! prefix "{controller=Home}/{action=Index}/{{id}?}") (#set! property "controller-route"))
((object_creation_expression type: (_) @_class arguments: (_) @_transformer) @mount
  (#eq? @_class "RouteTokenTransformerConvention") (#match? @_transformer "Slug|Kebab") (#set! property "kebab-tokens"))
((attribute (attribute_argument_list . (attribute_argument (string_literal) @_path))) @also (#match? @_path "^.~?/") (#set! is global))
((method_declaration (attribute_list (attribute) @also) (attribute_list (attribute) @_route)) (#match? @_route "^Route\\(.~?/") (#set! is global))
((method_declaration (attribute_list (attribute) @_route) (attribute_list (attribute) @also)) (#match? @_route "^Route\\(.~?/") (#set! is global))

((invocation_expression
   function: (member_access_expression expression: (_) @of name: (_) @method)
   arguments: (argument_list . (argument (_) @path) . (argument (_) @value)) @route)
  (#match? @method "^Map(Get|Post|Put|Patch|Delete)$"))
((invocation_expression
   function: (member_access_expression expression: (_) @of name: (_) @_map)
   arguments: (argument_list . (argument (_) @path) . (argument (_) @method) . (argument (_) @value)) @route)
  (#eq? @_map "MapMethods"))
(argument [(collection_expression (_)* @element) (implicit_array_creation_expression (initializer_expression (_)* @element))] @text)
((invocation_expression
   function: (member_access_expression expression: (_) @of name: (_) @_group)
   arguments: (argument_list . (argument (_) @path))) @mount
  (#eq? @_group "MapGroup"))

((invocation_expression function: (member_access_expression expression: (_) @of name: (_) @middleware)) @mount (#eq? @middleware "RequireAuthorization") (#set! is hoisted))
((invocation_expression function: (member_access_expression expression: (_) @of name: (_) @middleware)) @mount
  (#eq? @middleware "AllowAnonymous") (#set! name "RequireAuthorization") (#set! is hidden))
((expression_statement (invocation_expression function: (member_access_expression expression: (identifier) @of name: (_) @middleware)) @use)
  (#eq? @middleware "RequireAuthorization") (#set! is hoisted))
([(method_declaration (attribute_list (attribute name: (_) @middleware) @use) name: (_) @handler)
  (class_declaration (attribute_list (attribute name: (_) @middleware) @use) name: (_) @handler)]
  (#match? @middleware "^(Authorize|ValidateAntiForgeryToken|\\w+Filter)$"))
([(method_declaration (attribute_list (attribute name: (_) @middleware) @use) name: (_) @handler)
  (class_declaration (attribute_list (attribute name: (_) @middleware) @use) name: (_) @handler)]
  (#eq? @middleware "AllowAnonymous") (#set! name "Authorize") (#set! is hidden))
