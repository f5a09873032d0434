; when: URLSession|URLRequest|import Alamofire

; The method of a `URLRequest` is set in a later statement.
((statements
   (property_declaration name: (_) value: (call_expression . (_) @_class (call_suffix (value_arguments . (value_argument value: (_) @path)))) @requests)
   (assignment target: (_) @_target result: (_) @method))
  (#eq? @_class "URLRequest") (#match? @_target "\\.httpMethod$") (#set! channel "http"))
((call_expression . (_) @_send (call_suffix (value_arguments . (value_argument value: (_) @path) (value_argument name: (_) @_key value: (_) @method)))) @requests
  (#match? @_send "^(AF|session)\\.request$") (#eq? @_key "method") (#set! channel "http"))
([(call_expression . (_) @_send (call_suffix (value_arguments . (value_argument value: (_) @path))))
  (call_expression . (_) @_task (call_suffix (value_arguments . (value_argument name: (_) @_from value: (_) @path))))] @requests
  (#match? @_send "^(URLRequest|AF\\.request)$") (#match? @_task "\\.(data|dataTask|dataTaskPublisher|bytes|download)$") (#any-of? @_from "from" "with" "for")
  (#not-match? @path "(?i)^\\w*req(uest)?$") (#set! channel "http") (#set! name "GET"))

((call_expression . (_) @_class (call_suffix (value_arguments . (value_argument name: (_) @_label value: (_) @item)))) @text (#eq? @_class "URL") (#eq? @_label "string"))
((call_expression . (navigation_expression target: (_) @item suffix: (_) @_append) (call_suffix (value_arguments . (value_argument value: (_) @item)))) @text
  (#any-of? @_append ".appendingPathComponent" ".appending") (#set! separator "/"))
((additive_expression lhs: (_) @item op: "+" rhs: (_) @item) @text)
((postfix_expression target: (_) @item operation: (bang)) @text (#match? @item "(?i)url"))
