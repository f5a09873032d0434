; when: flask|quart|import .*\b(bp|blueprint)\b

((decorated_definition
   (decorator
     (call
       function: (attribute object: (_) @of attribute: (_) @_route)
       arguments: (argument_list . (_) @path (keyword_argument name: (_) @_key value: (_ (string)* @method))?))) @route
   definition: (function_definition name: (_) @handler @key))
  (#eq? @_route "route") (#eq? @_key "methods") (#set! name "GET"))
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @method) arguments: (argument_list . (_) @path))) @route
   definition: (_ name: (_) @handler @key))
  (#any-of? @method "get" "post" "put" "patch" "delete") (#match? @path "^(f?.(/|\\{|.$)|[\\w.]+( *\\+.*)?$)") (#not-match? @of "(?i)mock"))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (_) @path
     (keyword_argument name: (_) @_key value: (call function: (attribute attribute: (_) @_view) arguments: (_ . (string)? @key)) @value)) @route)
  (#eq? @_add "add_url_rule") (#eq? @_key "view_func") (#eq? @_view "as_view") (#set! via get post put patch delete))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (_) @path [(identifier) @value (keyword_argument name: (_) @_key value: (_) @value)]) @route)
  (#eq? @_add "add_url_rule") (#eq? @_key "view_func") (#set! name "GET"))

; A prefix given at registration replaces the blueprint's own.
((call function: (_) @_class arguments: (argument_list . (string)? @namespace (keyword_argument name: (_) @_key value: (_) @path)?)) @mount
  (#match? @_class "^[\\w.]*Blueprint$") (#eq? @_key "url_prefix") (#set! is optional))
((call
   function: (attribute object: (_) @of attribute: (_) @_register)
   arguments: (argument_list . (_) @value (keyword_argument name: (_) @_key value: (_) @path)?) @mount)
  (#eq? @_register "register_blueprint") (#eq? @_key "url_prefix"))

((decorated_definition (decorator (attribute object: (_) @of attribute: (_) @_before) @use) definition: (_ name: (_) @middleware))
  (#any-of? @_before "before_request" "url_value_preprocessor") (#set! is hoisted))

((call function: (_) @_url arguments: (argument_list . (string) @key)) @requests
  (#match? @_url "^(flask\\.)?url_for$") (#set! channel "http") (#set! separator "."))

; The path `/` adds its slash to a prefix.
((decorator (call arguments: (argument_list . (string) @_path))) @also (#match? @_path "^./.$") (#set! is verbatim))
