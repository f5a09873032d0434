; when: \b(ObservableProperty|RelayCommand)\b

; The generator makes a property of a field, and a command of a method.
((field_declaration (attribute_list) @_on (variable_declaration type: (_) @type (variable_declarator name: (_) @name @member.field)))
  (#match? @_on "\\bObservableProperty\\b") (#set! key "^(?:m?_)?(?<name>\\w+)") (#set! names "{Capital}") (#set! value "@type new"))
((method_declaration (attribute_list) @_on name: (_) @name @member.field)
  (#match? @_on "\\bRelayCommand\\b") (#set! key "^(?:On)?(?<name>[A-Z]\\w*?)(?:Async)?$") (#set! names "{}Command"))
