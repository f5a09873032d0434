; when: Client\b|Unimplemented\w+Server
; with: google.golang.org/grpc
; else: google.golang.org/grpc

((call_expression function: (selector_expression operand: (_) @of field: (_) @key)) @requests (#match? @key "^[A-Z]")
  (#set! channel "grpc") (#set! kebab true) (#set! is hidden))
((method_declaration receiver: (_ (_ type: (_) @of)) name: (_) @key) @provides (#match? @key "^[A-Z]") (#not-match? @of "^Unimplemented")
  (#set! channel "grpc-server") (#set! kebab true))
