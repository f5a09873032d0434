; A shader is run by a program that asks its library for it by name. Its qualifier reads as `extern`.

((function_definition (storage_class_specifier) @_qualifier declarator: (function_declarator declarator: (identifier) @key)) @also @provides
  (#match? @_qualifier "^(kernel|vertex|fragme|\\[\\[)") (#set! channel "metal") (#set! is entry))
