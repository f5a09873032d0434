; when: \blombok\.

; Accessors, for the fields of an annotated class or for an annotated field.
([(_ (modifiers) @_on body: (_ [(field_declaration type: (_) @type declarator: (_ name: (_) @name @member.method))
                                (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name @member.method)))]))
  (field_declaration (modifiers) @_on type: (_) @type declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?((Getter|Data)\\b|Value(\\s|$|\\(static))") (#set! names "get{Capital}") (#set! value "@type new"))
([(_ (modifiers) @_on body: (_ [(field_declaration type: (boolean_type) @type declarator: (_ name: (_) @name @member.method))
                                (enum_body_declarations (field_declaration type: (boolean_type) @type declarator: (_ name: (_) @name @member.method)))]))
  (field_declaration (modifiers) @_on type: (boolean_type) @type declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?((Getter|Data)\\b|Value(\\s|$|\\(static))")
  (#set! names "is{Capital}") (#set! value "@type new"))
([(class_declaration (modifiers) @_on body: (_ (field_declaration type: (boolean_type) @type declarator: (_ name: (_) @name @member.method))))
  (field_declaration (modifiers) @_on type: (boolean_type) @type declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?(Getter|Data|Value)\\b") (#match? @name "^is[A-Z]") (#set! names "{}") (#set! value "@type new"))
([(class_declaration (modifiers) @_on body: (_ (field_declaration declarator: (_ name: (_) @name @member.method))))
  (field_declaration (modifiers) @_on declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?(Setter|Data)\\b") (#set! names "set{Capital}") (#set! value "this") (#set! is write))
([(class_declaration (modifiers) @_on body: (_ (field_declaration type: (boolean_type) declarator: (_ name: (_) @name @member.method))))
  (field_declaration (modifiers) @_on type: (boolean_type) declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?(Setter|Data)\\b") (#set! key "^is(?<name>[A-Z]\\w*)") (#set! names "set{}") (#set! value "this") (#set! is write))
([(class_declaration (modifiers) @_on body: (_ (field_declaration declarator: (_ name: (_) @name @member.method))))
  (record_declaration (modifiers) @_on parameters: (_ (formal_parameter name: (_) @name @member.method)))
  (field_declaration (modifiers) @_on declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "@(lombok\\.)?With\\b") (#set! names "with{Capital}") (#set! value "this") (#set! is write))
([(class_declaration (modifiers) @_on body: (_ (field_declaration type: (_) @type declarator: (_ name: (_) @name @member.method))))
  (field_declaration (modifiers) @_on type: (_) @type declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "fluent *= *true") (#set! names "{}") (#set! value "@type new"))
([(class_declaration (modifiers) @_on body: (_ (field_declaration declarator: (_ name: (_) @name @member.method))))
  (field_declaration (modifiers) @_on declarator: (_ name: (_) @name @member.method))]
  (#match? @_on "fluent *= *true") (#set! names "{}") (#set! value "this") (#set! is write))

; Constructors, and the fields that they write.
((_ (modifiers) @_on name: (identifier) @name body: [(class_body) (enum_body)]) @member.method
  (#match? @_on "@(lombok\\.)?(All|Required|No)ArgsConstructor") (#set! names "{}") (#set! is constructor rest))
((class_declaration (modifiers (annotation arguments: (_ (element_value_pair key: (_) @_static value: (_) @alias)))) name: (_) @name) @member.method
  (#any-of? @_static "staticName" "staticConstructor") (#set! names "{}") (#set! value "own") (#set! is static rest))
((class_declaration (modifiers) @_on body: (_ (field_declaration declarator: (_ name: (_) @key)) @_field) @field)
  (#match? @_on "@(lombok\\.)?(AllArgsConstructor|Value(\\s|$|\\(static))") (#not-match? @_field "\\bstatic\\b") (#set! owner "own") (#set! is write))
((class_declaration (modifiers) @_on body: (_ (field_declaration (modifiers) @_field declarator: (_ name: (_) @key !value))) @field)
  (#match? @_on "@(lombok\\.)?(RequiredArgsConstructor|Data)\\b") (#match? @_field "\\bfinal\\b|@NonNull") (#not-match? @_field "\\bstatic\\b")
  (#set! owner "own") (#set! is write))

; A builder has a setter for each field.
((class_declaration (modifiers) @_on name: (_) @name superclass: (_ [(type_identifier) @key (generic_type . (_) @key)])) @member.class
  (#match? @_on "@SuperBuilder") (#set! names "{}Builder") (#set! value "class:{}Builder"))
([(_ (modifiers) @_on name: (identifier) @name body: (class_body)) (class_declaration name: (_) @name body: (_ (constructor_declaration (modifiers) @_on)))] @member.class
  (#match? @_on "@(lombok\\.)?(Super)?Builder\\b") (#set! names "{}Builder"))
([(_ (modifiers) @_on name: (identifier) @name @key body: (class_body)) (class_declaration name: (_) @name @key body: (_ (constructor_declaration (modifiers) @_on)))] @member.method
  (#match? @_on "@(lombok\\.)?(Super)?Builder\\b") (#set! names "builder" "toBuilder") (#set! value "class:{}Builder new") (#set! is static))
([(_ (modifiers) @_on name: (identifier) @name @key body: (class_body)) (class_declaration name: (_) @name @key body: (_ (constructor_declaration (modifiers) @_on)))] @member.method
  (#match? @_on "@(lombok\\.)?(Super)?Builder\\b") (#set! names "build") (#set! owner "class:{}Builder") (#set! value "own"))
([(class_declaration (modifiers) @_on name: (_) @key body: (_ (field_declaration declarator: (_ name: (_) @name @member.method))))
  (class_declaration name: (_) @key body: (_ (field_declaration declarator: (_ name: (_) @name @member.method)) (constructor_declaration (modifiers) @_on)))
  (record_declaration (modifiers) @_on name: (_) @key parameters: (_ (formal_parameter name: (_) @name @member.method)))]
  (#match? @_on "@(lombok\\.)?(Super)?Builder\\b") (#set! names "{}") (#set! owner "class:{}Builder") (#set! value "this") (#set! is write))
((class_declaration name: (_) @key body: (_ (field_declaration (modifiers) @_on declarator: (_ name: (_) @name @member.method))))
  (#match? @_on "@Singular") (#set! names "{one}" "clear{Capital}") (#set! owner "class:{}Builder") (#set! value "this") (#set! is write rest))

((_ (modifiers) @_on body: [(class_body) (enum_body)]) @member.field
  (#match? @_on "@Slf4j\\b") (#set! names "log") (#set! value "import:org.slf4j .Logger new") (#set! is static))
((_ (modifiers) @_on body: [(class_body) (enum_body)]) @member.field
  (#match? @_on "@Log4j2\\b") (#set! names "log") (#set! value "import:org.apache.logging.log4j .Logger new") (#set! is static))
((_ (modifiers) @_on body: [(class_body) (enum_body)]) @member.field
  (#match? @_on "@Log\\b") (#set! names "log") (#set! value "import:java.util.logging .Logger new") (#set! is static))

((local_variable_declaration type: (_) @_type @ignore declarator: (_ name: (_) @name value: (_) @value) @binding) (#eq? @_type "val"))
