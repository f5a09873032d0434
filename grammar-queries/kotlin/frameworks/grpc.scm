; when: Grpc(Kt)?\b

((call_expression (navigation_expression . (_) @of (identifier) @key .)) @requests
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((class_declaration (delegation_specifiers (_ (constructor_invocation . (_) @of))) (class_body (function_declaration name: (_) @key) @provides))
  (#match? @of "ImplBase$") (#set! channel "grpc-server") (#set! kebab true))
