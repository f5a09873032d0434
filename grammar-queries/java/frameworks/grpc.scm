; when: Grpc\b

((method_invocation object: (_) @of name: (_) @key) @requests
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((class_declaration superclass: (_ (_) @of) body: (_ (method_declaration name: (_) @key) @provides)) (#match? @of "ImplBase$")
  (#set! channel "grpc-server") (#set! kebab true))
