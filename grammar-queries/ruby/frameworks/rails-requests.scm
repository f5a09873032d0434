; when: rails_helper|IntegrationTest|SystemTestCase|type: :(request|system|feature)

((call !receiver method: (_) @method arguments: (_ . (_) @path)) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head") (#match? @path "^./|^[\\w.]+_(path|url)\\b") (#set! channel "http"))
((call !receiver method: (_) @_visit arguments: (_ . (_) @path)) @requests (#eq? @_visit "visit") (#set! channel "http") (#set! name "GET"))
