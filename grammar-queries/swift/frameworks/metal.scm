; when: makeFunction\(

((call_expression . (_) @_make (call_suffix (value_arguments . (value_argument value: (_) @key)))) @requests
  (#match? @_make "\\.makeFunction$") (#set! channel "metal"))
