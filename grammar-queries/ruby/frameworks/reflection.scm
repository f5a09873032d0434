; when: \b(descendants|subclasses|self\.inherited)\b

; Code that asks for the subclasses of a class makes those that it finds.
((call receiver: [(constant) (scope_resolution)] @value method: (_) @_all) @requests
  (#any-of? @_all "descendants" "subclasses") (#set! channel "subtypes"))
; A base that asks for its own, or that keeps each new one.
((class name: (_) @value body: (_) @_body) @requests
  (#match? @_body "(self\\.|[^.\\w])(descendants|subclasses)\\.|def self\\.inherited\\b.*\\n(.*\\n){0,3}.*(<<|\\] =) ") (#set! channel "subtypes"))
