; when: @nestjs/(common|core)

([(export_statement
    decorator: (decorator (call_expression function: (_) @_controller
      arguments: (arguments . [(object (pair key: (_) @_key value: (_) @path)) (object) (_) @path])))
    declaration: (class_declaration body: (_) @mount))
  (class_declaration
    decorator: (decorator (call_expression function: (_) @_controller
      arguments: (arguments . [(object (pair key: (_) @_key value: (_) @path)) (object) (_) @path])))
    body: (_) @mount)]
  (#eq? @_controller "Controller") (#eq? @_key "path"))
((class_body
   decorator: (decorator (call_expression function: (identifier) @method arguments: (arguments . (_)? @path))) @route
   (decorator)*
   . (method_definition name: (_) @handler))
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All") (#set! property "nest-prefix" "nest-guards"))
(decorator (call_expression arguments: (arguments . (array (_)* @element) @text)))

; `RouterModule` gives a module a prefix, which its controllers take.
([(export_statement
    decorator: (decorator (call_expression arguments: (arguments (object (pair key: (_) @_key value: (array (identifier)+ @value) @mount)))))
    declaration: (class_declaration name: (_) @handler))
  (class_declaration
    decorator: (decorator (call_expression arguments: (arguments (object (pair key: (_) @_key value: (array (identifier)+ @value) @mount)))))
    name: (_) @handler)]
  (#eq? @_key "controllers"))
((object (pair key: (_) @_path value: (_) @path) (pair key: (_) @_module value: (_) @value)) @mount (#eq? @_path "path") (#eq? @_module "module"))

([(export_statement
    decorator: (decorator (call_expression function: (_) @_use arguments: (arguments (_)* @middleware)) @use)
    declaration: (class_declaration name: (_) @handler))
  (class_declaration decorator: (decorator (call_expression function: (_) @_use arguments: (arguments (_)* @middleware)) @use) name: (_) @handler)
  (class_body
    decorator: (decorator (call_expression function: (_) @_use arguments: (arguments (_)* @middleware)) @use)
    (decorator)*
    . (method_definition name: (_) @handler))]
  (#any-of? @_use "UseGuards" "UseInterceptors") (#set! via canActivate intercept))

((call_expression function: (member_expression property: (_) @_set) arguments: (arguments . (_) @path)) @mount
  (#eq? @_set "setGlobalPrefix") (#set! property "nest-prefix"))
((call_expression arguments: (arguments (_) . (object (pair key: (_) @_key value: (array [(string) @otherwise (object . (pair value: (string) @otherwise))]+))))) @also
  (#eq? @_key "exclude"))

; These guard every route of the application.
((call_expression function: (member_expression property: (_) @_use) arguments: (arguments (_)+ @middleware)) @use
  (#eq? @_use "useGlobalGuards") (#set! property "nest-guards") (#set! via canActivate))
((object (pair value: (identifier) @_token) (pair key: (_) @_use value: (_) @middleware)) @use
  (#eq? @_token "APP_GUARD") (#any-of? @_use "useClass" "useExisting") (#set! property "nest-guards") (#set! via canActivate))
