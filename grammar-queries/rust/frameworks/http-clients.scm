; when: reqwest|TestRequest|Request::builder

((call_expression function: [(field_expression value: (_) @_client field: (_) @method) (scoped_identifier path: (_) @_client name: (_) @method)]
   arguments: (arguments . (_) @path .)) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head") (#match? @_client "(client|http|reqwest|blocking|Client::new\\(\\))$") (#set! channel "http"))
((call_expression function: (field_expression value: (_) @_client field: (_) @_send) arguments: (arguments . (_) @method . (_) @path .)) @requests
  (#eq? @_send "request") (#match? @_client "(client|http|Client::new\\(\\))$") (#set! channel "http"))
((call_expression
   function: (field_expression
     value: [(call_expression function: (field_expression field: (_) @_method) arguments: (arguments . (_) @method .))
             (call_expression function: (scoped_identifier path: (_) @_test name: (_) @method))]
     field: (_) @_uri)
   arguments: (arguments . (_) @path .)) @requests
  (#eq? @_uri "uri") (#eq? @_method "method") (#match? @_test "Request$") (#set! channel "http"))

((macro_invocation macro: (_) @_format (token_tree . (string_literal) @pattern (_)* @item)) @text (#eq? @_format "format"))
