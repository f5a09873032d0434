; when: django\.(contrib\.(auth|admin)|views|http|shortcuts)|rest_framework|flask|quart|fastapi

; Some say which methods reach it.
((decorator [(identifier) (attribute)] @method) @also (#match? @method "\\brequire_(GET|POST)$"))
((decorator (call function: (_) @_allows arguments: (argument_list . (_ (string)+ @method)))) @also
  (#match? @_allows "\\b(require_http_methods|api_view)$"))
((decorated_definition (decorator (call function: (_) @_view)) @use definition: (_ name: (_) @handler)) (#eq? @_view "api_view"))

((decorated_definition (decorator (_) @middleware) @use definition: (_ name: (_) @handler))
  (#match? @middleware "\\blogin_not_required\\b") (#set! name "LoginRequiredMiddleware") (#set! is hidden))

; The decorators of a handler run before it, but for those that make it one.
((decorated_definition (decorator (call function: (_) @_name arguments: (argument_list . [(list (_)* @middleware) (_) @middleware]))) @use
   definition: (_ name: (_) @handler))
  (#any-of? @_name "method_decorator" "permission_classes" "authentication_classes"))
((decorated_definition (decorator (_) @middleware) @use definition: (_ name: (_) @handler))
  (#not-match? @middleware "^([\\w.]+\\.(route|api_route|websocket|get|post|put|patch|delete|head|options)\\(|[\\w.]*(action|api_view|staticmethod|classmethod|property|wraps)\\b)"))
((class_definition name: (_) @handler superclasses: (argument_list (_) @middleware @use))
  (#match? @middleware "(Required|PassesTest)Mixin$") (#set! via dispatch))
