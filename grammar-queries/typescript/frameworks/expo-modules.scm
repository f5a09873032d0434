; when: \b(require(Optional)?Native(Module|View|ViewManager)|NativeModulesProxy)\b
; Expo's modules and their views, as JavaScript gets hold of them.

([(call_expression function: (_) @_get arguments: (arguments . (_) @key)) @requests
  (as_expression . (call_expression function: (_) @_get arguments: (arguments . (_) @key))) @requests]
  (#match? @_get "\\brequire(Optional)?NativeModule$") (#set! channel expo) (#set! is alias) (#set! edge references))
((call_expression function: (_) @_get @ignore type_arguments: (type_arguments . (_) @type)) @expr.instance
  (#match? @_get "\\brequire(Optional)?NativeModule$"))
((member_expression object: (_) @_modules property: (_) @key) @requests
  (#eq? @_modules "NativeModulesProxy") (#set! channel expo) (#set! is alias) (#set! edge references))
((call_expression function: (_) @_get arguments: (arguments . (_) @key .)) @requests
  (#match? @_get "\\brequireNativeView(Manager)?$") (#set! channel expo) (#set! spelled "{}.View") (#set! is alias) (#set! edge references))

((export_statement "default" . [(as_expression) (non_null_expression) (ternary_expression) (binary_expression) (parenthesized_expression)] @value) @import
  (#set! name "default") (#set! is outward))
