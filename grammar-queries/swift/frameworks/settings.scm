; when: [eE]nvironment(\[|\.get)

((call_expression . (_) @_get (call_suffix (value_arguments . (value_argument value: (_) @key)))) @requests
  (#match? @_get "processInfo\\.environment$|^Environment\\.get$") (#set! channel "setting"))
