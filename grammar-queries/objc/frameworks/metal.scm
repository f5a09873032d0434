; when: newFunctionWithName:

((message_expression . (_) . method: (_) @_make . (_) @key) @requests (#eq? @_make "newFunctionWithName") (#set! channel "metal"))
