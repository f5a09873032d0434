; when: flask|quart|import .*\b(bp|blueprint)\b

((decorated_definition
   (decorator
     (call
       function: (attribute object: (_) @of attribute: (_) @_route)
       arguments: (argument_list . (string) @path (keyword_argument name: (_) @_key value: (_ (string)* @method))?))) @route
   definition: (_ name: (_) @handler))
  (#eq? @_route "route") (#eq? @_key "methods") (#set! name "GET"))
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @method) arguments: (argument_list . (string) @path))) @route
   definition: (_ name: (_) @handler))
  (#any-of? @method "get" "post" "put" "patch" "delete") (#match? @path "^.(/|.$)"))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (string) @path
     (keyword_argument name: (_) @_key value: (call function: (attribute object: (_) @value attribute: (_) @_view)))) @route)
  (#eq? @_add "add_url_rule") (#eq? @_key "view_func") (#eq? @_view "as_view") (#set! via get post put patch delete))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (string) @path [(identifier) @value (keyword_argument name: (_) @_key value: (_) @value)]) @route)
  (#eq? @_add "add_url_rule") (#eq? @_key "view_func") (#set! name "GET"))

; A prefix given at registration replaces the blueprint's own.
((call function: (_) @_class arguments: (argument_list (keyword_argument name: (_) @_key value: (string) @path))) @mount
  (#match? @_class "Blueprint$") (#eq? @_key "url_prefix") (#set! is optional))
((call
   function: (attribute object: (_) @of attribute: (_) @_register)
   arguments: (argument_list . (_) @value (keyword_argument name: (_) @_key value: (string) @path)?) @mount)
  (#eq? @_register "register_blueprint") (#eq? @_key "url_prefix"))
