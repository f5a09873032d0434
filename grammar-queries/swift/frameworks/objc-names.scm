; when: @(objc|_cdecl|cdecl|_silgen_name)\(
; The names that Swift's declarations state for Objective-C and for C.

([(class_declaration (modifiers (attribute) @key)) (protocol_declaration (modifiers (attribute) @key)) (property_declaration (modifiers (attribute) @key))
  (function_declaration (modifiers (attribute) @key)) (init_declaration (modifiers (attribute) @key)) (protocol_function_declaration (modifiers (attribute) @key))]
  @provides (#match? @key "^@objc\\(") (#set! channel objc) (#set! key "^@objc\\(\\s*(\\w+)") (#set! spelled "$1"))
((_ (modifiers (attribute) @_name)) @also (#match? @_name "^@objc\\(") (#set! is verbatim))

((function_declaration (modifiers (attribute (user_type) @_export (line_string_literal) @key)) body: (_)) @provides
  (#any-of? @_export "_cdecl" "cdecl" "_silgen_name") (#set! channel ffi))
((function_declaration (modifiers (attribute (user_type) @_import (line_string_literal) @key)) !body) @requests
  (#eq? @_import "_silgen_name") (#set! channel ffi) (#set! is alias))
