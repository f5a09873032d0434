; when: \btonic\b|_client::\w+Client

((call_expression function: (field_expression value: (_) @of field: (_) @key)) @requests
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((impl_item trait: (_) @of body: (_ (function_item name: (_) @key) @provides))
  (#set! channel "grpc-server") (#set! kebab true))
