; when: [hH]andler:

; The Serverless Framework and AWS SAM name a handler by its file and its export, or by its class and its method.
((block_mapping_pair key: (_) @_handler value: (flow_node (_) @key)) @requests
  (#any-of? @_handler "handler" "Handler") (#set! channel "entry") (#set! key "^(?:\\./)?([\\w./-]+)\\.([a-z_]\\w*)$") (#set! separator ".")
  (#set! spelled "$2") (#set! file "./$1.*" "$1.*" "$1/index.*") (#set! via "$2") (#set! edge references) (#set! is hidden entry))
((block_mapping_pair key: (_) @_handler value: (flow_node (_) @key)) @requests
  (#any-of? @_handler "handler" "Handler") (#set! channel "name") (#set! key "((?:\\w+\\.)+[A-Z]\\w*)(?:::(\\w+))?$")
  (#set! spelled "$1") (#set! via "$2" handleRequest) (#set! edge references) (#set! is hidden entry))
