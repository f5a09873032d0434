; when: Route::

([(scoped_call_expression scope: (_) @_route name: (_) @method arguments: (arguments . (argument [(string) (encapsed_string)] @path) . (_)) @route)
  (member_call_expression object: (_) @of @_route name: (_) @method arguments: (arguments . (argument [(string) (encapsed_string)] @path) . (_)) @route)]
  (#match? @_route "^\\\\?Route\\b") (#any-of? @method "get" "post" "put" "patch" "delete" "options" "any" "view"))
((scoped_call_expression scope: (_) @_route name: (_) @_resource arguments: (arguments . (argument (string) @path) . (argument (_) @value)) @route)
  (#eq? @_route "Route") (#eq? @_resource "resource")
  (#set! actions "GET / index" "GET /create create" "POST / store" "GET /{id} show" "GET /{id}/edit edit" "PUT /{id} update" "DELETE /{id} destroy"))
((scoped_call_expression scope: (_) @_route name: (_) @_resource arguments: (arguments . (argument (string) @path) . (argument (_) @value)) @route)
  (#eq? @_route "Route") (#eq? @_resource "apiResource")
  (#set! actions "GET / index" "POST / store" "GET /{id} show" "PUT /{id} update" "DELETE /{id} destroy"))

; The handler: `[Controller::class, "action"]`, `"Controller@action"` or an invokable class.
(arguments . (argument [(string) (encapsed_string)]) .
  (argument (array_creation_expression . (_ (class_constant_access_expression) @value) . (_ [(string) (encapsed_string)] @name)))) @also
((arguments . (argument [(string) (encapsed_string)]) . (argument (string) @module)) @also (#match? @module "@"))
([(scoped_call_expression name: (_) @_verb arguments: (arguments . (argument (string)) . (argument (class_constant_access_expression) @value)) @also)]
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "any") (#set! via "__invoke"))

([(scoped_call_expression name: (_) @_prefix arguments: (arguments . (argument (string) @path)))
  (member_call_expression object: (_) @of name: (_) @_prefix arguments: (arguments . (argument (string) @path)))] @mount
  (#eq? @_prefix "prefix"))
((member_call_expression object: (_) @of name: (_) @_group arguments: (_) @mount) (#eq? @_group "group"))
((scoped_call_expression name: (_) @_group
   arguments: (arguments . (argument (array_creation_expression (_ . (string) @_key . (string) @path)))) @mount)
  (#eq? @_group "group") (#match? @_key "^.prefix.$"))
