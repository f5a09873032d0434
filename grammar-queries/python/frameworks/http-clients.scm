; when: (?m)^\s*(import|from) (requests|httpx|aiohttp|urllib3)\b|\bresource_path=|"method": "[a-z]+",\s+"url":

((call function: (attribute object: (_) @of attribute: (_) @method) arguments: (argument_list . [(keyword_argument name: (_) @_key value: (_) @path) (_) @path])) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options") (#eq? @_key "url")
  (#match? @of "^(requests|httpx|([\\w.]*[._])?(session|client|http)|s|(httpx|requests)\\.\\w+\\(.*\\))$") (#set! channel "http"))
((call function: (attribute object: (_) @of attribute: (_) @_send)
   arguments: (argument_list . [(keyword_argument value: (_) @method) (_) @method] . [(keyword_argument value: (_) @path) (_) @path])) @requests
  (#any-of? @_send "request" "stream") (#match? @of "^(requests|httpx|([\\w.]*[._])?(session|client|http))$") (#set! channel "http"))

; A client's base address.
((call function: (_) @_class arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @path))) @mount
  (#match? @_class "(Client|ClientSession)$") (#eq? @_key "base_url"))

; What OpenAPI Generator and openapi-python-client write.
((call arguments: (argument_list (keyword_argument name: (_) @_method value: (string) @method) (keyword_argument name: (_) @_path value: (string) @path))) @requests
  (#eq? @_method "method") (#eq? @_path "resource_path") (#set! channel "http") (#set! is abstract))
((dictionary . (pair key: (_) @_method value: (string) @method) . (pair key: (_) @_url value: (_) @path)) @requests
  (#eq? @_method "\"method\"") (#eq? @_url "\"url\"") (#set! channel "http") (#set! is abstract))

((call function: (_) @_join arguments: (argument_list (_)+ @item)) @text (#match? @_join "\\burljoin$"))
((call function: (attribute object: (_) @item attribute: (_) @_trim) arguments: (argument_list . (string) @_slash .)) @text
  (#eq? @_trim "lstrip") (#match? @_slash "^./.$"))
((call function: (attribute object: (_) @item attribute: (_) @_same)) @text (#any-of? @_same "rstrip" "upper" "lower") (#match? @item "(?i)(url|base|method)$"))
