; when: Http::|GuzzleHttp|HttpClientInterface|[cC]lient->(request|jsonRequest|xmlHttpRequest)\(

([(scoped_call_expression scope: (_) @_client name: (_) @method arguments: (arguments . (argument (_) @path .)))
  (member_call_expression object: (_) @of @_client name: (_) @method arguments: (arguments . (argument (_) @path .)))] @requests
  (#match? @method "^(get|post|put|patch|delete|head)(Async)?$") (#match? @_client "^\\\\?Http\\b|(?i)(client|http|guzzle)$") (#set! channel "http"))
([(scoped_call_expression scope: (_) @_client name: (_) @_send arguments: (arguments . (argument (_) @method .) . (argument (_) @path .)))
  (member_call_expression object: (_) @of @_client name: (_) @_send arguments: (arguments . (argument (_) @method .) . (argument (_) @path .)))] @requests
  (#any-of? @_send "request" "requestAsync" "jsonRequest" "xmlHttpRequest" "send") (#match? @_client "^\\\\?Http\\b|(?i)(client|http|guzzle)$")
  (#set! channel "http"))

; A client's base address.
([(scoped_call_expression name: (_) @_base arguments: (arguments . (argument (_) @path .)))
  (member_call_expression name: (_) @_base arguments: (arguments . (argument (_) @path .)))
  (object_creation_expression (arguments . (argument (array_creation_expression (_ . (string) @_base . (_) @path)))))] @mount
  (#match? @_base "^(baseUrl|.base_uri.)$"))
