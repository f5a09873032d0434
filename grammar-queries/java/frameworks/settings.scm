; when: getenv|get(Required)?Property\(|\$\{|@ConditionalOnProperty

((method_invocation object: (_) @_from name: (_) @_get arguments: (_ . (_) @key)) @requests
  (#match? @_from "^System$|(?i)env(ironment)?(\\(\\))?$") (#any-of? @_get "getenv" "getProperty" "getRequiredProperty") (#set! channel "setting"))
((annotation arguments: (_ [(string_literal) @key (element_value_pair value: (string_literal) @key)])) @requests
  (#set! channel "setting") (#set! key "\\$\\{([\\w.-]+)") (#set! spelled "$1"))
