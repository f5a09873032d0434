; when: \b(form_with|form_for|link_to|button_to|redirect_to)\b

; A record stands for the route that is named after it, and a list for a nested one. A form creates or updates it.
([(call method: (_) @_form arguments: (_ (pair key: (_) @_model value: [(array (_)+ @key) (_) @key]))) @requests
  (call method: (_) @_for arguments: (_ . [(array (_)+ @key) (_) @key])) @requests] @_all
  (#eq? @_form "form_with") (#eq? @_model "model") (#match? @_for "form_for$") (#not-match? @_all "^.*\\burl:")
  (#set! key "^@?(\\w+)(?:\\.new)?$") (#set! spelled "{snake}") (#set! plural true) (#set! channel "http") (#set! name "POST") (#set! is optional))
([(call method: (_) @_form arguments: (_ (pair key: (_) @_model value: [(array (_)+ @key) (_) @key]))) @requests
  (call method: (_) @_for arguments: (_ . [(array (_)+ @key) (_) @key])) @requests] @_all
  (#eq? @_form "form_with") (#eq? @_model "model") (#match? @_for "form_for$") (#not-match? @_all "^.*\\burl:")
  (#set! key "^@?([a-z]\\w*)$") (#set! channel "http") (#set! name "PATCH") (#set! is optional))
((call method: (_) @_helper arguments: (_ [(pair key: (_) @_url value: [(identifier) (instance_variable)] @key) (identifier) @key (instance_variable) @key]
   (pair key: (_) @_how value: (_) @method))) @requests
  (#any-of? @_helper "form_with" "link_to" "button_to") (#eq? @_url "url") (#eq? @_how "method") (#not-match? @key "_(path|url)$")
  (#set! key "^@?(\\w+?)$") (#set! channel "http") (#set! is optional))
((call method: (_) @_form arguments: (_ (pair key: (_) @_url value: [(identifier) (instance_variable)] @key))) @_all @requests
  (#eq? @_form "form_with") (#eq? @_url "url") (#not-match? @key "_(path|url)$") (#not-match? @_all "^.*\\bmethod:")
  (#set! key "^@?(\\w+)$") (#set! plural true) (#set! channel "http") (#set! name "POST") (#set! is optional))
([(call method: (_) @_link arguments: (_ . (_) . [(identifier) @key (instance_variable) @key (array (_)+ @key)]))
  (call method: (_) @_go arguments: (_ . [(identifier) @key (instance_variable) @key (array (_)+ @key)]))] @_all @requests
  (#eq? @_link "link_to") (#eq? @_go "redirect_to") (#not-match? @key "_(path|url)$") (#not-match? @_all "^.*method:")
  (#set! key "^@?(\\w+?)$") (#set! channel "http") (#set! name "GET") (#set! is optional))
