; when: \bexternal\s+(\w+\s+)*fun\b
; JNI: an `external` function stands for the C function that is named after it.

((function_declaration (modifiers (function_modifier) @_external) name: (_) @key) @requests (#eq? @_external "external") (#set! channel jni) (#set! is alias))
