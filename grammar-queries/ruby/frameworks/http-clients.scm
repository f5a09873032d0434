; when: Faraday|HTTParty|Net::HTTP|RestClient|\bHTTP\.

((call receiver: (_) @of method: (_) @method arguments: (_ . (_) @path)) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "get_response" "post_form")
  (#match? @of "^(Faraday|HTTParty|Net::HTTP|RestClient|HTTP\\b.*|self\\.class|@?(\\w+_)?(conn|connection|client|http))$") (#set! channel "http"))
((call receiver: (scope_resolution scope: (_) @_http name: (_) @method) arguments: (_ . (_) @path)) @requests (#eq? @_http "Net::HTTP") (#set! channel "http"))

((call receiver: (_) @_class method: (_) @_new arguments: (_ . [(pair key: (_) @_key value: (_) @path) (string) @path])) @mount
  (#eq? @_class "Faraday") (#eq? @_new "new") (#match? @_key "^:?url$"))
([(call !receiver method: (_) @_uri arguments: (_ . (_) @item .)) (call receiver: (_) @_uri arguments: (_ . (_) @item .))] @text (#eq? @_uri "URI"))
