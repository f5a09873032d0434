; when: \bfor .*:\s+.*\b(add_url_rule|add_api_route|router\.register|path)\(|\bpath\(.*\)\s+for\b

; A loop over a literal table makes a route for each row.
([(for_statement left: (pattern_list . (_) @key . (_) @value .) right: (call function: (attribute object: (_) @of attribute: (_) @_items)))
  (list_comprehension (for_in_clause left: (pattern_list . (_) @key . (_) @value .) right: (call function: (attribute object: (_) @of attribute: (_) @_items))) .)] @loop
  (#eq? @_items "items"))
[(for_statement left: [(identifier) @value (pattern_list (_)* @item) (tuple_pattern (_)* @item)] right: (_) @of)
 (list_comprehension (for_in_clause left: [(identifier) @value (pattern_list (_)* @item) (tuple_pattern (_)* @item)] right: (_) @of) .)] @loop
[(list (_)* @element) (tuple (_)* @element) (dictionary (_)* @element) (pair key: (_) @key value: (_) @value)] @table
