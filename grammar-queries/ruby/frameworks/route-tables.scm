; in: **/routes.rb **/routes/*.rb
; when: \.each\b

; A loop over a literal table makes a route for each row.
((call receiver: (_) @of method: (_) @_each block: (_ parameters: [(_ . (_) @value .) (_ . (_) @key @item . (_) @value @item .)])) @loop (#eq? @_each "each"))
[(array (_)* @element) (hash (_)* @element) (string_array (_)* @element) (symbol_array (_)* @element)
 (pair key: (_) @key value: (_) @value) (bare_string . (_) @value .) (bare_symbol . (_) @value .)] @table
