; when: \bENV\b

((assignment left: (element_reference object: (constant) @_table . (_) @key)) @provides (#eq? @_table "ENV") (#set! channel "setting"))
((element_reference object: (constant) @_table . (_) @key) @requests (#eq? @_table "ENV") (#set! channel "setting"))
((call receiver: (constant) @_table method: (_) @_get arguments: (_ . (_) @key)) @requests
  (#eq? @_table "ENV") (#any-of? @_get "fetch" "key?" "has_key?" "include?") (#set! channel "setting"))
