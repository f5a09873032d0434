; when: (page)
; in: **/*.cshtml

; A page without a model may hold its handlers itself, and is rendered after them.
((local_function_statement . (modifier) @route name: (_) @handler) (#match? @handler "^OnGet([A-Z]|$)") (#set! name "GET"))
((local_function_statement . (modifier) @route name: (_) @handler) (#match? @handler "^OnPost([A-Z]|$)") (#set! name "POST"))
((local_function_statement name: (_) @key @requests)
  (#set! key "^On(Get|Post)\\w*") (#set! channel "template") (#set! file "./{stem}.cshtml") (#set! is hidden))
