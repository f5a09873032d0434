; when: ::(Stub|Service)\b
; with: grpc
; else: _services_pb|GRPC

((call receiver: (_) @of method: (_) @key) @requests
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((class superclass: (_ (_) @of) body: (_ (method name: (_) @key) @provides)) (#match? @of "::Service$")
  (#set! channel "grpc-server") (#set! kebab true))
