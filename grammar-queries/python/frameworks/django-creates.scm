; with: django
; when: create\(

((call function: (attribute object: (attribute object: (_) @key) attribute: (_) @_create)) @requests
  (#match? @_create "^a?(get_or_|update_or_)?create$") (#set! channel "save") (#set! is hidden))
