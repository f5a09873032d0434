; when: \bRCT_(EXPORT|EXTERN|REMAP)_|sendEventWithName|ComponentDescriptor>
; React Native's modules and views in Objective-C++. The macros are rewritten, so their names are read from the text.

; A module has the name that it states, or else that of its class. A view's manager may add `Manager`.
((union_specifier) @provides @key
  (#set! channel react-native) (#set! key "\\bRCT_(?:EXPORT_MODULE\\w*|EXPORT_PRE_REGISTERED_MODULE|EXTERN_REMAP_MODULE)\\s*\\(\\s*@?\"?(?:RCT|RK)?(\\w+)") (#set! spelled "$1") (#set! is nearest verbatim))
((union_specifier name: (_) @key) @provides @_class
  (#match? @_class "\\bRCT_EXPORT_MODULE\\s*\\(\\s*\\)|^@interface\\s+RCT_EXTERN_MODULE") (#set! channel react-native) (#set! key "^(?:RCT|RK)?(\\w+)") (#set! spelled "$1") (#set! is nearest verbatim))
((union_specifier) @provides @key
  (#set! channel react-native-view) (#set! key "\\bRCT_(?:EXPORT_MODULE|EXTERN_REMAP_MODULE)\\s*\\(\\s*@?\"?(\\w+?)(?:Manager)?\\b") (#set! spelled "$1") (#set! via view) (#set! is nearest verbatim))
((union_specifier name: (_) @key) @provides @_class
  (#match? @_class "\\bRCT_(EXPORT|EXTERN)_MODULE\\b") (#set! channel react-native-view) (#set! key "^(\\w+)Manager$") (#set! spelled "$1") (#set! via view) (#set! is nearest verbatim))
((union_specifier) @provides @key
  (#set! channel react-native-view) (#set! key "\\bconcreteComponentDescriptorProvider<\\s*(?:\\w+::)*(\\w+)ComponentDescriptor") (#set! spelled "$1") (#set! is nearest verbatim))

([(function_definition) (field_declaration declarator: (_))] @provides @key
  (#set! channel react-native) (#set! key "^_?RCT_\\w*METHOD\\s*\\((?:\\s*[\\w ]+\\*\\s*,)?\\s*(\\w+)") (#set! spelled ".$1") (#set! is verbatim))
([(function_definition type: (template_type) @ignore) (field_declaration type: (template_type) @ignore)] @_method (#match? @_method "^_?RCT_"))

((call_expression function: (field_expression field: (_) @_send) arguments: (argument_list . (_) @key)) @requests
  (#any-of? @_send "sendEventWithName" "sendDeviceEventWithName" "sendAppEventWithName") (#set! channel native-event) (#set! is optional))
