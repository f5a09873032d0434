; when: Client\b|ServerCallContext
; with: grpc.aspnetcore grpc.net.client grpc.net.clientfactory grpc.core grpc.core.api grpc.tools
; else: \bGrpc\.

((invocation_expression function: (member_access_expression expression: (_) @of name: (identifier) @key)) @requests
  (#set! channel "grpc") (#set! key "^(\\w+?)(?:Async)?$") (#set! spelled "$1") (#set! is hidden))
((class_declaration (base_list . (_) @of) body: (_ (method_declaration name: (_) @key) @provides)) (#match? @of "Base$")
  (#set! channel "grpc-server") (#set! kebab true))
