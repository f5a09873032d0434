; when: \bimport\s+"C"
; cgo: `C.name` is C's function, and `//export` makes one.

((selector_expression operand: (identifier) @_c @requests) (#eq? @_c "C") (#set! channel ffi) (#set! is alias))
((source_file (comment) @_export . (function_declaration name: (_) @key) @provides) (#match? @_export "^//export ") (#set! channel ffi))
