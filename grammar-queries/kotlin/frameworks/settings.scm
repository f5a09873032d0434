; when: getenv|get(Required)?Property\(|\\\$\{

((call_expression . (_) @_get (value_arguments . (value_argument (_) @key .))) @requests
  (#match? @_get "^System\\.get(env|Property)$|(?i)env(ironment)?\\.get(Required)?Property$") (#set! channel "setting"))
((annotation (constructor_invocation (value_arguments (value_argument (string_literal) @key)))) @requests
  (#set! channel "setting") (#set! key "\\$\\{([\\w.-]+)") (#set! spelled "$1") (#set! is verbatim))
