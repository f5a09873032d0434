; when: @nestjs/common

([(export_statement
    decorator: (decorator (call_expression function: (_) @_controller
      arguments: (arguments [(string) @path (object (pair key: (_) @_key value: (string) @path))])))
    declaration: (class_declaration body: (_) @mount))
  (class_declaration
    decorator: (decorator (call_expression function: (_) @_controller arguments: (arguments (string) @path)))
    body: (_) @mount)]
  (#eq? @_controller "Controller") (#eq? @_key "path"))
((class_body
   decorator: (decorator (call_expression function: (identifier) @method arguments: (arguments (string)? @path))) @route
   (decorator)*
   . (method_definition name: (_) @handler))
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All"))
