; with: django
; else: django|\.objects\.|models import
; when: \.a?(create|update|\w+_or_create)\([^)]*\*\*\w

; The keys of a literal dictionary that a later statement of its block hands to a query.
((block
   (expression_statement (assignment left: (identifier) @_name right: (dictionary (pair key: (string) @key @field))))
   [(_ (call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (dictionary_splat (identifier) @_given))))
    (_ (assignment right: (call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (dictionary_splat (identifier) @_given)))))])
  (#eq? @_name @_given) (#match? @_method "^a?(create|update|get_or_create)$") (#set! owner "@of model") (#set! is write))
((block
   [(expression_statement (assignment left: (subscript value: (identifier) @_name subscript: (string) @key @field)))
    (if_statement consequence: (_ (expression_statement (assignment left: (subscript value: (identifier) @_name subscript: (string) @key @field)))))]
   [(_ (call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (dictionary_splat (identifier) @_given))))
    (_ (assignment right: (call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (dictionary_splat (identifier) @_given)))))])
  (#eq? @_name @_given) (#match? @_method "^a?(create|update|get_or_create)$") (#set! owner "@of model") (#set! is write))
