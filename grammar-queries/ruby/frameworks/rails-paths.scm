; when: \w_(path|url)\b|\b(link_to|button_to|form_with|form_tag)\b[^\n]*["']/

; `story_path` is the address of the route named `story`. It is read, unless what it is handed to has another method.
([(call !receiver method: (identifier) @key) (call receiver: (_) @_owner method: (identifier) @key)] @callee @requests
  (#match? @key "_(path|url)$") (#match? @_owner "(?i)(helpers|routes|main_app|view_context|^h)$")
  (#set! key "^(.*)_(?:path|url)$") (#set! channel "http") (#set! name "GET"))
([(argument_list (identifier) @key @callee @requests) (pair value: (identifier) @key @callee @requests) (interpolation (identifier) @key @callee @requests)
  (assignment right: (identifier) @key @callee @requests) (binary (identifier) @key @callee @requests) (conditional (identifier) @key @callee @requests)
  (program (identifier) @key @callee @requests) (body_statement (identifier) @key @callee @requests) (then (identifier) @key @callee @requests)
  (block_body (identifier) @key @callee @requests) (else (identifier) @key @callee @requests) (parenthesized_statements (identifier) @key @callee @requests)]
  (#match? @key "_(path|url)$") (#set! key "^(.*)_(?:path|url)$") (#set! channel "http") (#set! name "GET"))

((call method: (_) @_helper arguments: (_ [(pair key: (_) @_url value: (_) @path) (call method: (_) @_path) @path (identifier) @_path @path] (pair key: (_) @_key value: (_) @method))) @requests
  (#any-of? @_helper "link_to" "button_to" "form_with" "form_for" "form_tag") (#match? @_url "^:?url$") (#match? @_path "_(path|url)$") (#match? @_key "^:?method$")
  (#set! channel "http"))
((call method: (_) @_helper arguments: (_ [(pair key: (_) @_url value: (_) @path) (call method: (_) @_path) @path (identifier) @_path @path])) @requests
  (#any-of? @_helper "button_to" "form_with" "form_for" "form_tag") (#match? @_url "^:?url$") (#match? @_path "_(path|url)$") (#set! channel "http") (#set! name "POST"))
((call method: (_) @_helper arguments: (_ (string) @path (pair key: (_) @_key value: (_) @method))) @requests
  (#any-of? @_helper "link_to" "button_to" "form_tag") (#match? @path "^./") (#match? @_key "^:?method$") (#set! channel "http"))
((call method: (_) @_helper arguments: (_ (string) @path)) @requests
  (#any-of? @_helper "button_to" "form_tag") (#match? @path "^./") (#set! channel "http") (#set! name "POST"))
((call method: (_) @_link arguments: (_ (string) @path)) @_all @requests
  (#eq? @_link "link_to") (#match? @path "^./") (#not-match? @_all "method\\b") (#set! channel "http") (#set! name "GET"))
