; What a VB.NET file defines and imports. `src/languages/vbnet` translates it for TypeScript's grammar, with each modifier
; and keyword as a decorator, and each member as a field. A node's text is still that of the file.

(comment) @comment
(import_statement (import_clause (identifier) @alias) source: (_) @module) @import
((import_statement source: (_) @module) @import (#set! is glob))
; `Namespace Global` leaves the root namespace for one without a name.
(debugger_statement) @name @package
(internal_module name: (_) @name body: (_) @body) @definition.module

; Attributes and modifiers

((decorator (call_expression function: (_) @value)) @decorator
  (#match? @value "(?i)(^|\\.)(\\w*(Fact|Theory)|Test(Case|CaseSource|Method|Initialize|Cleanup)?|DataTestMethod|\\w*(SetUp|TearDown))$")
  (#set! is test entry))
(decorator (call_expression function: (_) @value) @expr.unknown) @decorator
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^private$") (#set! visibility private))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^protected$") (#set! visibility protected))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^friend$") (#set! visibility internal))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^public$") (#set! visibility public))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^shared$") (#set! is static))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^const$") (#set! is static constant))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^async$") (#set! is async))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^must(override|inherit)$") (#set! is abstract))
((decorator (identifier) @_word) @modifier (#match? @_word "(?i)^not(overridable|inheritable)$") (#set! is final))
(decorator (identifier) @ignore) @modifier

; Types. Only one part of a partial class has to say so, and a module's members are also those of its namespace.

([(class_declaration (decorator) @_word . name: (_) @name body: (_) @body) @definition.class
  (public_field_definition value: (class (decorator) @_word . name: (_) @name body: (_) @body) @definition.class) @extent]
  (#match? @_word "(?i)^class$") (#set! is partial))
((class_declaration (decorator) @_word . name: (_) @name body: (_) @body) @definition.class
  (#match? @_word "(?i)^module$") (#set! is partial static transparent hook))
([(class_declaration (decorator) @_word . name: (_) @name body: (_) @body) @definition.struct
  (public_field_definition value: (class (decorator) @_word . name: (_) @name body: (_) @body) @definition.struct) @extent]
  (#match? @_word "(?i)^structure$"))
([(class_declaration (decorator) @_word . name: (_) @name body: (_) @body) @definition.interface
  (public_field_definition value: (class (decorator) @_word . name: (_) @name body: (_) @body) @definition.interface) @extent]
  (#match? @_word "(?i)^interface$"))
([(class_declaration (decorator) @_word . name: (_) @name body: (_) @body) @definition.enum
  (public_field_definition value: (class (decorator) @_word . name: (_) @name body: (_) @body) @definition.enum) @extent]
  (#match? @_word "(?i)^enum$"))
[(class_declaration name: (_) @name) @definition.type (public_field_definition value: (class name: (_) @name) @definition.type) @extent]
[(class_declaration (class_heritage (implements_clause (_)* @base))) (class (class_heritage (implements_clause (_)* @base)))] @also
(type_parameter name: (_) @name constraint: (_ (_) @type)?) @type-parameter
([(class_declaration (decorator) @_word . name: (_) body: (_ (public_field_definition) @also))
  (class (decorator) @_word . name: (_) body: (_ (public_field_definition) @also))]
  (#match? @_word "(?i)^enum$") (#set! is static constant))
([(class_declaration (decorator) @_word . name: (_) body: (_ (public_field_definition value: (function_expression)) @also))
  (class (decorator) @_word . name: (_) body: (_ (public_field_definition value: (function_expression)) @also))]
  (#match? @_word "(?i)^interface$") (#set! is abstract))
((class_declaration (decorator) @_word . name: (_) body: (_ (public_field_definition) @also)) (#match? @_word "(?i)^module$") (#set! is static))

; Members. A property without code is a field.

((public_field_definition (decorator) @_shared name: (_) @name value: (_) @value) @definition.method
  (#match? @name "(?i)^new$") (#match? @_shared "(?i)^shared$") (#set! name ".cctor") (#set! is entry))
((public_field_definition (decorator) @_word . name: (_) @name value: (_) @value) @definition.method
  (#match? @name "(?i)^new$") (#match? @_word "(?i)^sub$") (#set! is constructor))
((public_field_definition (decorator) @_word . name: (_) @name value: (_) @value) @definition.method
  (#match? @_word "(?i)^operator$") (#set! spelled "operator{}"))
((public_field_definition (decorator) @_word . name: (_) @name value: (_) @value) @definition.method (#match? @_word "(?i)^(sub|function)$"))
((public_field_definition (decorator) @_word . name: (_) @name value: (function_expression) @value) @definition.method
  (#match? @_word "(?i)^property$") (#set! is property))
((public_field_definition (decorator) @_word name: (_) @name value: (function_expression) @value) @definition.method
  (#match? @_word "(?i)^custom$") (#set! is property))
((public_field_definition (decorator) @_word value: (function_expression)) @also (#match? @_word "(?i)^default$") (#set! synonym "this[]"))
((public_field_definition name: (_) @_name value: (function_expression)) @also (#match? @_name "(?i)^main$") (#set! is entry))
((public_field_definition value: (function_expression body: (_ . (with_statement)))) @also (#set! is hook))
((public_field_definition
   (decorator (call_expression function: (_) @_attribute))
   value: (function_expression parameters: (_ . (_ type: (_ (_) @receiver)))) @also)
  (#match? @_attribute "(?i)(^|\\.)Extension(Attribute)?$"))
((public_field_definition
   (decorator (call_expression function: (_) @_attribute))
   value: (function_expression parameters: (_ . (_) @also)))
  (#match? @_attribute "(?i)(^|\\.)Extension(Attribute)?$") (#set! is receiver))
((public_field_definition . (decorator) @_word . name: (_)) @also (#match? @_word "(?i)^dim$") (#set! visibility private))
(public_field_definition name: (_) @name type: (_ (_) @type)? value: (_)? @value) @binding

; Parameters and variables

((required_parameter pattern: (rest_pattern (_) @name) type: (_ [(array_type (_) @type) (_)])?) @parameter (#set! is rest))
(required_parameter pattern: (_) @name type: (_ (_) @type)? value: (_)? @value) @parameter
[(statement_block) (for_statement) (for_in_statement)] @scope
((for_in_statement kind: "var" left: (_) @name @binding right: (_) @value) (#set! via "GetEnumerator" "Current") (#set! reach function))
((for_in_statement left: (_) @name @binding right: (_) @value) (#set! via "GetEnumerator" "Current"))
(variable_declarator name: (_) @name type: (_ (_) @type)? value: (_)? @value) @binding
(expression_statement [(assignment_expression left: (_) @pattern) (augmented_assignment_expression left: (_) @pattern)] @assignment)
(return_statement (_) @value) @return
(labeled_statement label: (_) @ignore)
(continue_statement label: (_) @ignore)
