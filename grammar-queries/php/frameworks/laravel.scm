; when: Route::|withRouting|\$(middleware(Groups|Aliases)|routeMiddleware)\b

([(scoped_call_expression scope: (_) @_route name: (_) @method arguments: (arguments . (argument (_) @path) . (_)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @method arguments: (arguments . (argument (_) @path) . (_)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#any-of? @method "get" "post" "put" "patch" "delete" "options" "any" "redirect" "permanentRedirect"))
([(scoped_call_expression scope: (_) @_route name: (_) @_view arguments: (arguments . (argument (_) @path) . (_)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @_view arguments: (arguments . (argument (_) @path) . (_)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#eq? @_view "view") (#set! name "GET"))
([(scoped_call_expression scope: (_) @_route name: (_) @_match arguments: (arguments . (argument (_) @method) . (argument (_) @path) . (_)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @_match arguments: (arguments . (argument (_) @method) . (argument (_) @path) . (_)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#eq? @_match "match"))
([(scoped_call_expression scope: (_) @_route name: (_) @_resource arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @_resource arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#eq? @_resource "resource") (#set! separator ".")
  (#set! actions "GET / index {last}.index" "GET /create create {last}.create" "POST / store {last}.store" "GET /{{id}} show {last}.show"
    "GET /{{id}}/edit edit {last}.edit" "PUT /{{id}} update {last}.update"
    "PATCH /{{id}} update {last}.update" "DELETE /{{id}} destroy {last}.destroy"))
([(scoped_call_expression scope: (_) @_route name: (_) @_resource arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @_resource arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#eq? @_resource "apiResource") (#set! separator ".")
  (#set! actions "GET / index {last}.index" "POST / store {last}.store" "GET /{{id}} show {last}.show" "PUT /{{id}} update {last}.update" "PATCH /{{id}} update {last}.update"
    "DELETE /{{id}} destroy {last}.destroy"))
([(scoped_call_expression scope: (_) @_route name: (_) @_single arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @_single arguments: (arguments . (argument (_) @path @key) . (argument (_) @value)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#eq? @_single "singleton") (#set! separator ".")
  (#set! actions "GET / show {last}.show" "GET /edit edit {last}.edit" "PUT / update {last}.update" "PATCH / update {last}.update"))

; The handler: `[Controller::class, "action"]`, `"Controller@action"`, an invokable class, or an action of the group's controller.
(arguments (argument (array_creation_expression . (_ [(class_constant_access_expression) (variable_name)] @value) . (_ [(string) (encapsed_string) (variable_name)] @name) .)) .) @also
((arguments (_) . (argument (string) @module) .) @also (#match? @module "@"))
([(scoped_call_expression name: (_) @_verb arguments: (arguments (_) . (argument [(class_constant_access_expression) @value (variable_name) @value (string) @name]) .) @also)
  (member_call_expression name: (_) @_verb arguments: (arguments (_) . (argument [(class_constant_access_expression) @value (variable_name) @value (string) @name]) .) @also)]
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "any" "match") (#set! via "__invoke"))

; What is chained before a group holds for all its routes, and what is chained on a route for that one.
([(scoped_call_expression name: (_) @_prefix arguments: (arguments . (argument (_) @path)))
  (member_call_expression object: (_) @of name: (_) @_prefix arguments: (arguments . (argument (_) @path)))] @mount
  (#eq? @_prefix "prefix"))
([(scoped_call_expression name: (_) @_use arguments: (arguments (argument (_) @middleware)*))
  (member_call_expression object: (_) @of name: (_) @_use arguments: (arguments (argument (_) @middleware)*))] @mount
  (#eq? @_use "middleware") (#set! via handle))
([(member_call_expression object: (_) @of name: (_) @_names
    arguments: (arguments . (argument (array_creation_expression (array_element_initializer . (string) @name . (_) @key)+))))
  (member_call_expression object: (_) @of name: (_) @_names arguments: (arguments . (argument (string) @name) . (argument (_) @key)))] @mount
  (#any-of? @_names "names" "name"))
([(scoped_call_expression name: (_) @_name arguments: (arguments . (argument (_) @key)))
  (member_call_expression object: (_) @of name: (_) @_name arguments: (arguments . (argument (_) @key)))] @mount
  (#any-of? @_name "name" "names" "as"))
([(scoped_call_expression name: (_) @_owner arguments: (arguments . (argument (_) @owner)))
  (member_call_expression object: (_) @of name: (_) @_owner arguments: (arguments . (argument (_) @owner)))] @mount
  (#eq? @_owner "controller"))
((member_call_expression object: (_) @of name: (_) @_lift arguments: (arguments (argument (_) @middleware)*)) @mount
  (#eq? @_lift "withoutMiddleware") (#set! is hidden))
([(member_call_expression object: (_) @of name: (_) @_name arguments: (arguments . (argument (array_creation_expression (_ (_) . (_) @index) .))))
  (member_call_expression object: (_) @of name: (_) @_name arguments: (arguments . (_) . (argument (_) @index)))] @mount
  (#any-of? @_name "parameters" "parameter"))
((member_call_expression object: (_) @of name: (_) @_shallow) @mount (#eq? @_shallow "shallow") (#set! shallow true))
((member_call_expression object: (_) @of name: (_) @_only arguments: (arguments (argument (_) @item)*)) @mount (#eq? @_only "only"))
((member_call_expression object: (_) @of name: (_) @_except arguments: (arguments (argument (_) @otherwise)*)) @mount (#eq? @_except "except"))
((member_call_expression object: (_) @of name: (_) @_group
   arguments: (arguments (argument [(function_call_expression arguments: (arguments (argument (string) @module))) (binary_expression right: (string) @module)])?) @mount)
  (#eq? @_group "group"))
((scoped_call_expression name: (_) @_group
   arguments: (arguments (argument [(function_call_expression arguments: (arguments (argument (string) @module))) (binary_expression right: (string) @module)])?) @mount)
  (#eq? @_group "group"))
([(require_expression (binary_expression right: (string) @module)) (include_expression (binary_expression right: (string) @module))] @mount)
((arguments . (argument (array_creation_expression (_ . (string) @_key . (_) @path))) . (_)) @also (#match? @_key "^.prefix.$"))
((arguments . (argument (array_creation_expression (_ . (string) @_key . (_) @middleware))) . (_)) @also (#match? @_key "^.middleware.$") (#set! via handle))
((arguments . (argument (array_creation_expression (_ . (string) @_key . (_) @key))) . (_)) @also (#match? @_key "^.as.$"))
((arguments (_) . (_) . (argument (array_creation_expression (_ . (string) @_key . (_) @item)))) @also (#match? @_key "^.only.$"))
((arguments (_) . (_) . (argument (array_creation_expression (_ . (string) @_key . (_) @otherwise)))) @also (#match? @_key "^.except.$"))
(array_creation_expression (array_element_initializer . (_) @element .)*) @text

; The files of `withRouting` lie in the middleware groups `web` and `api`.
((member_call_expression name: (_) @_routing
   arguments: (arguments (argument name: (_) @_api @middleware (binary_expression right: (string) @module)) @mount (argument name: (_) @_prefix (string) @path)))
  (#eq? @_routing "withRouting") (#eq? @_api "api") (#eq? @_prefix "apiPrefix") (#set! name "api"))
((member_call_expression name: (_) @_routing arguments: (arguments (argument name: (_) @path @middleware (binary_expression right: (string) @module)) @mount))
  (#eq? @_routing "withRouting") (#eq? @path "api") (#set! name "api"))
((member_call_expression name: (_) @_routing arguments: (arguments (argument name: (_) @middleware (binary_expression right: (string) @module)) @mount))
  (#eq? @_routing "withRouting") (#eq? @middleware "web") (#set! name "web"))

; What the names of groups and aliases stand for.
((member_call_expression object: (_) @_all name: (_) @key arguments: (arguments [(argument !name (_) @middleware) (argument name: (_) @_add (_) @middleware .)] @use))
  (#match? @_all "^\\$middleware\\b") (#any-of? @key "web" "api") (#any-of? @_add "append" "prepend") (#set! via handle))
((member_call_expression object: (_) @_all name: (_) @_group arguments: (arguments . (argument (_) @key) . (argument (_) @middleware)) @use)
  (#match? @_all "^\\$middleware\\b") (#any-of? @_group "group" "appendToGroup" "prependToGroup") (#set! via handle))
([(member_call_expression name: (_) @_names arguments: (arguments (argument (array_creation_expression (_ . (string) @key . (_) @middleware) @use))))
  (property_element name: (_) @_names default_value: (array_creation_expression (_ . (string) @key . (_) @middleware) @use))]
  (#any-of? @_names "alias" "$middlewareGroups" "$middlewareAliases" "$routeMiddleware") (#set! via handle))
