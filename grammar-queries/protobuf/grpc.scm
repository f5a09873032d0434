; when: \brpc\b

; A client calls the method of a service, and that calls its handlers. Each language's pack `grpc.scm` has the other ends.
; `through` lists what the generators call a service's client, and the base or the description of its server.

((rpc (rpc_name (_) @key)) @provides (#set! channel "grpc") (#set! kebab true)
  (#set! through "{Class}" "{Class}Client" "New{Class}Client" "{Class}PromiseClient" "{Class}Grpc" "{Class}Stub" "{Class}BlockingStub"
    "{Class}FutureStub" "{Class}CoroutineStub"))
((rpc (rpc_name (_) @key)) @requests (#set! channel "grpc-server") (#set! kebab true) (#set! is optional entry)
  (#set! through "{Class}" "{Class}Service" "Unimplemented{Class}Server" "{Class}Servicer" "{Class}Base" "{Class}ImplBase"
    "{Class}CoroutineImplBase"))
