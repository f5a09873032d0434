; when: [gG]rpc

((call_expression function: (member_expression object: (_) @of property: (_) @key)) @requests
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((call_expression
   function: (member_expression property: (_) @_add)
   arguments: (_ . (_) @of . (object (pair key: (_) @key value: (call_expression function: (member_expression object: (_) @value property: (_) @_bind))) @provides)))
  (#eq? @_add "addService") (#eq? @_bind "bind") (#set! channel "grpc-server") (#set! kebab true))
((call_expression
   function: (member_expression property: (_) @_add)
   arguments: (_ . (_) @of . (object [(pair key: (_) @key value: (_) @value) @provides (method_definition name: (_) @key) @provides])))
  (#eq? @_add "addService") (#set! channel "grpc-server") (#set! kebab true))
((call_expression function: (member_expression property: (_) @_add) arguments: (_ . (_) @of . (object (shorthand_property_identifier) @key @value @provides)))
  (#eq? @_add "addService") (#set! is verbatim) (#set! channel "grpc-server") (#set! kebab true))

; NestJS
((class_body
   decorator: (decorator (call_expression function: (_) @_method arguments: (_ . (string) @of . (string) @key)))
   (decorator)* . (method_definition) @provides)
  (#match? @_method "^Grpc\\w*(Method|Call)$") (#set! channel "grpc-server") (#set! kebab true))
((class_body
   decorator: (decorator (call_expression function: (_) @_method arguments: (_ . (string) @of .)))
   (decorator)* . (method_definition name: (_) @key) @provides)
  (#match? @_method "^Grpc\\w*(Method|Call)$") (#set! channel "grpc-server") (#set! kebab true))
