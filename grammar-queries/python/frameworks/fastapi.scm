; when: fastapi|APIRouter\(|\.include_router\(

((decorated_definition
   (decorator
     (call
       function: (attribute object: (_) @of attribute: (_) @method)
       arguments: (argument_list [(keyword_argument name: (_) @_key value: (_) @path)]))) @route
   definition: (_ name: (_) @handler @key))
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "websocket" "api_route") (#eq? @_key "path"))
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @_any)
     arguments: (argument_list . (_) @path (keyword_argument name: (_) @_key value: (_ (string)+ @method))))) @route
   definition: (_ name: (_) @handler @key))
  (#eq? @_any "api_route") (#eq? @_key "methods"))
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @method) arguments: (argument_list . (_) @path))) @route
   definition: (_ name: (_) @handler @key))
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "websocket" "api_route")
  (#match? @path "^(f?.(/|\\{|.$)|[\\w.]+( *\\+.*)?$)") (#not-match? @of "(?i)mock"))
; The project's own decorator may be handed the router's.
((decorated_definition
   (decorator (call arguments: (argument_list . (attribute object: (_) @of attribute: (_) @method) . (_) @path))) @route
   definition: (_ name: (_) @handler @key))
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "websocket") (#match? @of "(?i)(router|app|api)$"))
((call
   function: (attribute object: (_) @of attribute: (_) @_add)
   arguments: (argument_list . (_) @path . [(keyword_argument value: (_) @value) (_) @value]
     (keyword_argument name: (_) @_key value: (_ (string)* @method))?) @route)
  (#eq? @_add "add_api_route") (#eq? @_key "methods") (#set! name "GET"))

; A subclass of a router may have any name.
((call function: (_) @_class arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @path))) @mount
  (#match? @_class "^([\\w.]*\\.)?[A-Z]\\w*$") (#eq? @_key "prefix"))
((call function: (_) @_class) @mount (#match? @_class "^[\\w.]*(Router|FastAPI)$"))
((call
   function: (attribute object: (_) @of attribute: (_) @_include)
   arguments: (argument_list . [(keyword_argument value: (_) @value) (_) @value]) @mount)
  (#eq? @_include "include_router"))
((call function: (attribute attribute: (_) @_include) arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @path)) @also)
  (#eq? @_include "include_router") (#eq? @_key "prefix"))
((call function: (attribute object: (_) @of attribute: (_) @_mount) arguments:
   (argument_list . (_) @path . [(identifier) @value (attribute) @value (keyword_argument value: [(identifier) (attribute)] @value)]) @mount)
  (#eq? @_mount "mount"))

; Dependencies: of a router, a mount or a route; of a parameter; and of a type that stands for one.
([(decorator (call arguments: (argument_list (keyword_argument name: (_) @_key value: (list (call arguments: (_ . (_) @middleware))*))))) @also
  (call arguments: (argument_list (keyword_argument name: (_) @_key value: (list (call arguments: (_ . (_) @middleware))*))) @also) @also]
  (#eq? @_key "dependencies") (#set! via __call__))
([(default_parameter value: (call function: (_) @_depends arguments: (_ . (_) @middleware)) @use)
  (typed_default_parameter value: (call function: (_) @_depends arguments: (_ . (_) @middleware)) @use)
  (subscript subscript: (call function: (_) @_depends arguments: (_ . (_) @middleware)) @use)
  (type (call function: (_) @_depends arguments: (_ . (_) @middleware)) @use)]
  (#match? @_depends "\\b(Depends|Security)$") (#set! is transparent) (#set! via __call__))
((call function: (attribute object: (_) @of attribute: (_) @_add) arguments: (argument_list . (_) @middleware)) @use
  (#eq? @_add "add_middleware") (#set! is hoisted) (#set! via dispatch __call__))

; The path `/` adds its slash to a prefix.
((decorator (call arguments: (argument_list (string) @_path))) @also (#match? @_path "^./.$") (#set! is verbatim))

; A class of routers may give all of them its dependencies.
((class_definition name: (_) @handler superclasses: (_) @_bases body: (_ (function_definition body: (_ (_ (call function: (_) @_init
   arguments: (_ (keyword_argument name: (_) @_key value: (list (call arguments: (_ . (_) @middleware)) @use)))))))))
  (#match? @_bases "Router") (#match? @_init "\\.__init__$") (#eq? @_key "dependencies"))
