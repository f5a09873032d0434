; when: fastapi

((decorated_definition
   (decorator
     (call
       function: (attribute object: (_) @of attribute: (_) @method)
       arguments: (argument_list . [(string) @path (keyword_argument value: (string) @path)]))) @route
   definition: (_ name: (_) @handler))
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "websocket" "api_route") (#match? @path "^.(/|.$)"))

((call function: (_) @_class arguments: (argument_list (keyword_argument name: (_) @_key value: (string) @path))) @mount
  (#match? @_class "APIRouter$") (#eq? @_key "prefix"))
((call
   function: (attribute object: (_) @of attribute: (_) @_include)
   arguments: (argument_list . (_) @value (keyword_argument name: (_) @_key value: (string) @path)?) @mount)
  (#eq? @_include "include_router") (#eq? @_key "prefix"))
((call function: (attribute object: (_) @of attribute: (_) @_mount) arguments: (argument_list . (string) @path . (identifier) @value) @mount)
  (#eq? @_mount "mount"))
