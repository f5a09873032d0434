; when: _pb2_grpc|\bgrpc\b|[sS]tub\.

((call function: (attribute object: (_) @of attribute: (_) @key)) @requests (#match? @key "^[A-Z]")
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((class_definition superclasses: (_ . (_) @of) body: (_ [(function_definition name: (_) @key) @provides (_ definition: (function_definition name: (_) @key) @provides)]))
  (#match? @key "^[A-Z]") (#set! channel "grpc-server") (#set! kebab true))
