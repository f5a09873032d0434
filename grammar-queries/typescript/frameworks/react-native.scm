; when: \b(NativeModules|TurboModuleRegistry|requireNativeComponent|codegenNativeComponent)\b
; React Native's modules and views, as JavaScript gets hold of them. A name may leave off `RCT` or `RK`.

([(member_expression object: (_) @_modules property: (_) @key) @requests
  (subscript_expression object: (_) @_modules index: (_) @key) @requests
  (as_expression . (member_expression object: (_) @_modules property: (_) @key)) @requests]
  (#match? @_modules "\\bNativeModules$") (#set! channel react-native) (#set! is alias) (#set! edge references))
((variable_declarator value: [(identifier) (member_expression) (as_expression)] @_modules @requests)
  (#match? @_modules "^[^{]*\\bNativeModules(\\s+as\\s|$)") (#set! channel react-native) (#set! is alias))

; A TurboModule has all that its specification lists, with or without a mark in the native code.
([(call_expression function: (_) @_get arguments: (arguments . (_) @key)) @requests
  (as_expression . (call_expression function: (_) @_get arguments: (arguments . (_) @key))) @requests]
  (#match? @_get "\\bTurboModuleRegistry\\.get(Enforcing)?$") (#set! channel react-native) (#set! is alias glob) (#set! edge references))
((call_expression function: (_) @_get @ignore type_arguments: (type_arguments . (_) @type)) @expr.instance
  (#match? @_get "\\bTurboModuleRegistry\\.get(Enforcing)?$"))
((program
   [(interface_declaration name: (_) @_spec body: (_ [(method_signature name: (_) @key) (property_signature name: (_) @key)] @requests))
    (export_statement (interface_declaration name: (_) @_spec body: (_ [(method_signature name: (_) @key) (property_signature name: (_) @key)] @requests)))]
   (_ [(call_expression type_arguments: (_ (_) @_type) arguments: (arguments . (_) @prefix))
       (_ (call_expression type_arguments: (_ (_) @_type) arguments: (arguments . (_) @prefix)))
       (_ (_ (call_expression type_arguments: (_ (_) @_type) arguments: (arguments . (_) @prefix))))]))
  (#eq? @_spec @_type) (#set! channel react-native) (#set! is alias glob))

([(call_expression function: (_) @_get arguments: (arguments . (_) @key)) @requests
  (as_expression . (call_expression function: (_) @_get arguments: (arguments . (_) @key))) @requests]
  (#match? @_get "\\b(require|codegen)NativeComponent$") (#set! channel react-native-view) (#set! is alias) (#set! edge references))

((export_statement "default" . [(as_expression) (non_null_expression) (ternary_expression) (binary_expression) (parenthesized_expression)] @value) @import
  (#set! name "default") (#set! is outward))
