; when: \bextern\s+("|\{|fn\b)
; Functions with C's linkage: those that an `extern` block declares, and those that Rust exports.

((foreign_mod_item body: (_ (attribute_item (attribute (identifier) @_link value: (_) @key)) . (attribute_item)? . (function_signature_item) @requests))
  (#eq? @_link "link_name") (#set! channel ffi) (#set! is alias))
((foreign_mod_item (extern_modifier) @_abi body: (_ (function_signature_item name: (_) @key) @requests))
  (#not-match? @_abi "Rust") (#set! channel ffi) (#set! is alias))

([(_ (attribute_item) @key . (function_item) @provides)
  (_ (attribute_item) @key . (attribute_item) . (function_item) @provides)]
  (#match? @key "^#.(unsafe.)?export_name") (#set! channel ffi) (#set! key "\"(\\w+)\"") (#set! spelled "$1"))
([(_ (attribute_item) @_export . (function_item name: (_) @key) @provides)
  (_ (attribute_item) @_export . [(attribute_item) (line_comment)] . (function_item name: (_) @key) @provides)
  (_ (attribute_item) @_export . (attribute_item) . (attribute_item) . (function_item name: (_) @key) @provides)]
  (#match? @_export "\\bno_mangle\\b") (#set! channel ffi))
