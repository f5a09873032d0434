; when: flask|\.add_resource\(

; A resource answers the HTTP methods that it defines, at each address that it is added under.
((class_definition superclasses: (argument_list (_) @_base)
   body: (block [(function_definition name: (_) @handler @method @route)
                 (decorated_definition definition: (function_definition name: (_) @handler @method @route))]))
  (#match? @_base "Resource$") (#any-of? @method "get" "post" "put" "patch" "delete") (#set! is abstract))
((call function: (attribute object: (_) @of attribute: (_) @_add) arguments: (argument_list . (_) @value (string) @path @mount))
  (#eq? @_add "add_resource"))

; An API is a group on its application or blueprint.
((call function: (_) @_class arguments: (argument_list . (identifier) @of (keyword_argument name: (_) @_key value: (_) @path)?)) @mount
  (#match? @_class "^[\\w.]*Api$") (#eq? @_key "prefix"))

((class_definition name: (_) @handler body: (block (expression_statement (assignment left: (_) @_name right: (list (_)* @middleware)) @use)))
  (#any-of? @_name "method_decorators" "decorators"))

; RESTX and Smorest put the address on the class.
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @_route) arguments: (argument_list . (_) @path))) @mount
   definition: (class_definition name: (_) @value))
  (#eq? @_route "route"))
((decorated_definition
   (decorator) @_route
   definition: (class_definition superclasses: (argument_list) @_bases
     body: (block [(function_definition name: (_) @handler @method @route)
                   (decorated_definition definition: (function_definition name: (_) @handler @method @route))])))
  (#match? @_route "^@[\\w.]+\\.route\\(") (#not-match? @_bases "Resource\\b")
  (#any-of? @method "get" "post" "put" "patch" "delete") (#set! is abstract))

; A namespace lies under its name, unless it is given a path.
((call function: (_) @_class arguments: (argument_list . (string) @path (keyword_argument name: (_) @_key value: (_) @alias)?)) @mount
  (#match? @_class "^(flask_rest\\w+\\.)?Namespace$|\\.namespace$") (#eq? @_key "path") (#set! is optional))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (_) @value [(string) @path (keyword_argument value: (_) @path)]?) @mount)
  (#eq? @_add "add_namespace"))
