; when: \bcom\.facebook\.react\b|@React(Method|Module)\b|\bReactContextBaseJavaModule\b|ViewManager<|\bextends\s+Native\w+Spec\b
; React Native's modules, views and events in Java.

((class_declaration superclass: (_) @_base body: (_ (method_declaration name: (_) @_name body: (_ (return_statement (_) @key))))) @provides
  (#eq? @_name "getName") (#match? @_base "Manager") (#not-match? @_base "Spec$") (#set! channel react-native-view) (#set! via createViewInstance) (#set! is nearest))
((class_declaration body: (_ (method_declaration name: (_) @_name body: (_ (return_statement (_) @key))))) @provides
  (#eq? @_name "getName") (#set! channel react-native) (#set! is nearest))
((class_declaration (modifiers (annotation name: (_) @_module arguments: (_ (element_value_pair key: (_) @_name value: (_) @key))))) @provides
  (#eq? @_module "ReactModule") (#eq? @_name "name") (#set! channel react-native) (#set! is nearest))
; The generated base class has the name, and is seldom in the project.
((class_declaration superclass: (superclass (_) @key)) @provides @_class
  (#not-match? @_class "\\bString\\s+getName\\(|@ReactModule") (#set! channel react-native) (#set! key "^Native(\\w+)Spec$") (#set! spelled "$1") (#set! is nearest verbatim))

((method_declaration (modifiers [(marker_annotation name: (_) @_export) (annotation name: (_) @_export)]) name: (_) @key) @provides
  (#match? @_export "\\bReactMethod$") (#set! channel react-native) (#set! spelled ".{}"))

((method_invocation name: (_) @_send arguments: (argument_list . (_) @key)) @requests
  (#any-of? @_send "emit" "emitDeviceEvent") (#set! channel native-event) (#set! is optional))
((method_invocation name: (_) @_send arguments: (argument_list [(string_literal) (identifier) (field_access)] @key . (_) .)) @requests
  (#match? @_send "^(send|emit)\\w*Event$") (#set! channel native-event) (#set! is optional))
