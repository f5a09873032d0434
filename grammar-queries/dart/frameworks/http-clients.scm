; when: package:(dio|http)/

((call_expression
   function: [(member_expression object: (_) @of property: (_) @method) (instantiation_expression function: (member_expression object: (_) @of property: (_) @method))]
   arguments: (arguments . (_) @path)) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head") (#match? @of "(?i)(dio|http|client)(\\(\\))?$") (#set! channel "http") (#set! is optional))
((call_expression function: (_) @_class arguments: (arguments . (call_expression arguments: (arguments (named_argument (label) @_key (_) @path))))) @mount
  (#eq? @_class "Dio") (#eq? @_key "baseUrl:"))

((call_expression function: (_) @_parse arguments: (arguments . (_) @item .)) @text (#eq? @_parse "Uri.parse"))
((additive_expression . (_) @item (additive_operator) @_plus (_) @item .) @text (#eq? @_plus "+"))
