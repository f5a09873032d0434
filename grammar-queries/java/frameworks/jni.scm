; when: \bnative\s[^;(){}]*\([^;(){}]*\)[^;(){}]*;
; JNI: a `native` method stands for the C function that is named after it.

((method_declaration (modifiers (modifier) @_native) name: (_) @key) @requests (#eq? @_native "native") (#set! channel jni) (#set! is alias))
