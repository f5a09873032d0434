; when: \bcom\.facebook\.react\b|@React(Method|Module)\b|\bReactContextBaseJavaModule\b|ViewManager<|\bNative\w+Spec\(
; React Native's modules, views and events in Kotlin.

((class_declaration (delegation_specifiers . (_) @_base)
   (class_body (function_declaration name: (_) @_name (function_body [(block (return_expression (_) @key)) (_) @key])))) @provides
  (#eq? @_name "getName") (#match? @_base "^\\w*Manager\\w*(<|\\(\\))") (#set! channel react-native-view) (#set! via createViewInstance) (#set! is nearest))
((class_declaration (class_body (function_declaration name: (_) @_name (function_body [(block (return_expression (_) @key)) (_) @key])))) @provides
  (#eq? @_name "getName") (#set! channel react-native) (#set! is nearest))
((class_declaration (modifiers (annotation (constructor_invocation (user_type) @_module (value_arguments . (value_argument (_) @key .)))))) @provides
  (#eq? @_module "ReactModule") (#set! channel react-native) (#set! is nearest))
; The generated base class has the name, and is seldom in the project.
((class_declaration (delegation_specifiers . (_ (constructor_invocation (user_type) @key)))) @provides @_class
  (#not-match? @_class "\\bfun\\s+getName\\(|@ReactModule") (#set! channel react-native) (#set! key "^Native(\\w+)Spec$") (#set! spelled "$1") (#set! is nearest verbatim))

((function_declaration (modifiers (annotation) @_export) name: (_) @key) @provides
  (#match? @_export "^@ReactMethod\\b") (#set! channel react-native) (#set! spelled ".{}"))

((call_expression . (_) @_send (value_arguments . (value_argument (_) @key .))) @requests
  (#match? @_send "\\b(emit|emitDeviceEvent)$") (#set! channel native-event) (#set! is optional))
((call_expression . (_) @_send (value_arguments (value_argument (_) @key .) . (value_argument) .)) @requests
  (#match? @_send "\\b(send|emit)\\w*Event$") (#set! channel native-event) (#set! is optional))
