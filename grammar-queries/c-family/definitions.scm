; What a C file defines and includes. The other grammars of the family read this file too, after their own.

(comment) @comment
([(translation_unit (_ (storage_class_specifier) @_text @modifier)) (declaration_list (_ (storage_class_specifier) @_text @modifier))]
  (#eq? @_text "static") (#set! is static file-local) (#set! visibility private))
(storage_class_specifier) @modifier
((declaration (storage_class_specifier) @_text declarator: (_) @_variable @also) (#eq? @_text "extern") (#not-match? @_variable "=") (#set! is prototype))
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @ignore

(preproc_include path: [(string_literal) (system_lib_string)] @module (#set! is glob)) @import
([(preproc_def name: (_) @name) (preproc_function_def name: (_) @name value: (_)? @body)] @definition.macro
  (#set! is file-local) (#set! reach file))
(preproc_params (identifier) @name @parameter)
((identifier) @_name @ignore (#any-of? @_name "__VA_ARGS__" "defined" "__func__" "__FILE__" "__LINE__"))

; Functions

; `TEST(name) {`: a macro defines a function, and hands it to something that calls it.
((function_definition type: (type_identifier) @_macro declarator: (parenthesized_declarator (identifier) @name) body: (_) @body) @definition.function
  (#match? @_macro "TEST") (#set! is hidden entry test))
((function_definition type: (type_identifier) declarator: (parenthesized_declarator (identifier) @name) body: (_) @body) @definition.function
  (#set! is hidden entry))
(function_definition type: (_)? @type declarator: (_) @name body: (_)? @body) @definition.function
(translation_unit (function_definition declarator: (function_declarator declarator: (identifier) @_name)) @also
  (#any-of? @_name "main" "wmain" "WinMain" "wWinMain" "DllMain" "LLVMFuzzerTestOneInput") (#set! is entry))
((function_definition (attribute_specifier) @_text) @also (#match? @_text "(con|de)structor") (#set! is entry))

; A prototype within a function says nothing new, and `(*name)(..)` is a variable.
(compound_statement (declaration declarator: [(function_declarator declarator: (identifier)) (pointer_declarator (function_declarator declarator: (identifier)))] @ignore))
([(declaration type: (_)? @type declarator: [
    (function_declarator declarator: (_) @_name)
    (_ (function_declarator declarator: (_) @_name))
    (pointer_declarator (_ (function_declarator declarator: (_) @_name)))] @name @definition.function)
  (field_declaration type: (_)? @type declarator: [
    (function_declarator declarator: (_) @_name)
    (_ (function_declarator declarator: (_) @_name))
    (pointer_declarator (_ (function_declarator declarator: (_) @_name)))] @name @definition.function)] @extent
  (#not-match? @_name "^\\([^)]*[*^&]") (#set! is prototype))

((parameter_declaration type: (primitive_type) @_void !declarator) @ignore (#eq? @_void "void"))
(parameter_declaration type: (_) @type declarator: (_)? @pattern) @parameter
((parameter_list _ @_dots @parameter .) (#eq? @_dots "...") (#set! is rest))
; The parameters of a function pointer are not those of the function around it.
[(function_declarator declarator: (parenthesized_declarator (pointer_declarator)) parameters: (_) @expr.closure)
 (abstract_function_declarator declarator: (_) parameters: (_) @expr.closure)]

; Types

([(struct_specifier name: (_) @name body: (_) @body) (union_specifier name: (_) @name body: (_) @body)] @definition.struct (#set! is file-local))
((enum_specifier name: (_) @name body: (_) @body) @definition.enum (#set! is file-local) (#set! members public))
((type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @definition.struct
   . declarator: (type_identifier) @name @ignore) @extent (#set! is file-local))
((type_definition type: (enum_specifier !name body: (_) @body) @definition.enum . declarator: (type_identifier) @name @ignore) @extent
  (#set! is file-local transparent) (#set! members public))
((enum_specifier name: (_) body: (_)) @_text @also (#not-match? @_text "^enum\\s+(class|struct)\\b") (#set! is transparent))
((enumerator name: (_) @name) @binding (#set! is file-local constant))
(type_definition type: (_ name: (_) body: (_)) @also) @extent

; `typedef struct node {..} node;` is one type, and without the body it is that type's prototype.
((type_definition type: (_ name: (_) @_tag body: (_)) declarator: (type_identifier) @_name @ignore) (#eq? @_tag @_name))
((type_definition type: [(struct_specifier name: (_) @_tag @ignore !body) (union_specifier name: (_) @_tag @ignore !body)]
   declarator: (type_identifier) @name @definition.struct) @extent (#eq? @_tag @name) (#set! is prototype file-local))
((type_definition type: (enum_specifier name: (_) @_tag !body) declarator: (type_identifier) @_name) @ignore (#eq? @_tag @_name))
((type_definition type: (_) @type declarator: (_) @name @definition.type) @extent (#set! is file-local))

; Variables

[(compound_statement) (for_statement)] @scope
(declaration type: (_) @type declarator: (init_declarator declarator: (_) @pattern value: (_) @value) @binding) @extent
[(declaration type: (_) @type declarator: (_) @pattern @binding) (field_declaration type: (_) @type declarator: (_) @pattern @binding)] @extent
((declaration (type_qualifier) @_text declarator: (init_declarator declarator: [(identifier) (array_declarator)]) @also)
  (#any-of? @_text "const" "constexpr") (#set! is constant))
[(assignment_expression left: (_) @pattern) (update_expression argument: (_) @pattern)] @assignment

[(field_identifier) (type_identifier) (primitive_type)] @pattern.name
[(pointer_declarator declarator: (_) @of) (array_declarator declarator: (_) @of) (function_declarator declarator: (_) @of)
 (parenthesized_declarator (_) @of .) (attributed_declarator . (_) @of)] @pattern.same
[(pointer_expression) (subscript_expression)] @pattern.value
