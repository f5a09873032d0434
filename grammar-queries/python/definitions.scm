; What a Python file defines and imports.

(comment) @comment
((comment) @annotation (#match? @annotation "^# *type: *\\(") (#set! is receiver))
((comment) @annotation (#match? @annotation "^# *type:") (#set! is hoisted))
((function_definition body: (block . (expression_statement (string (string_content) @annotation))))
  (#match? @annotation ":(type|rtype|param)") (#set! is receiver))
(module . (expression_statement (string (string_content) @doc))) @also

(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition superclasses: (argument_list (_)* @base)) @also
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @definition.function
(function_definition "async" @modifier)
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type) @definition.type

([(class_definition name: (_) @_name) (function_definition name: (_) @_name)] @also
  (#match? @_name "^_(.*[^_].?)?$") (#set! visibility private))
([(class_definition body: (block . (expression_statement (string (string_content) @doc))))
  (function_definition body: (block . (expression_statement (string (string_content) @doc))))] @also)
((function_definition name: (_) @_name) @also (#any-of? @_name "__init__" "__new__") (#set! is constructor))
((function_definition name: (_) @_name) @also
  (#any-of? @_name "__new__" "__init_subclass__" "__class_getitem__") (#set! is class-method))
(module (function_definition name: (_) @_name (#eq? @_name "main") (#set! is entry)) @also)

((decorator (_) @value) @decorator (#eq? @value "staticmethod") (#set! is static))
((decorator (_) @value) @decorator (#eq? @value "classmethod") (#set! is class-method))
((decorator (_) @value) @decorator (#match? @value "^[\\w.]*(property|\\.[gs]etter|\\.deleter)$") (#set! is property))
((decorator (_) @value) @decorator (#match? @value "^(\\w+\\.)?abstractmethod$") (#set! is abstract))
((decorator (_) @value) @decorator (#match? @value "^(\\w+\\.)?overload$") (#set! is prototype))
(decorator (_) @value) @decorator

; Type parameters

([(class_definition type_parameters: (type_parameter (type (identifier) @name) @type-parameter))
  (function_definition type_parameters: (type_parameter (type (identifier) @name) @type-parameter))
  (type_alias_statement left: (type (generic_type (type_parameter (type (identifier) @name) @type-parameter))))])
(constrained_type . (type (identifier) @name) (type) @type) @type-parameter
((assignment
   left: (identifier) @name
   right: (call
     function: (_) @_maker
     arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @type)?))) @binding
  (#match? @_maker "TypeVar$") (#eq? @_key "bound") (#set! is type-variable))

; Parameters

([(parameters (identifier) @name @parameter) (lambda_parameters (identifier) @name @parameter)])
(default_parameter name: (_) @name value: (_) @value) @parameter
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @parameter
(typed_parameter . (identifier) @name type: (_) @type) @parameter
((typed_parameter (list_splat_pattern (identifier) @name) type: (_) @type) @parameter (#set! is rest))
((typed_parameter (dictionary_splat_pattern (identifier) @name) type: (_) @type) @parameter (#set! is keywords))
([(parameters (list_splat_pattern (identifier) @name) @parameter)
  (lambda_parameters (list_splat_pattern (identifier) @name) @parameter)] (#set! is rest))
([(parameters (dictionary_splat_pattern (identifier) @name) @parameter)
  (lambda_parameters (dictionary_splat_pattern (identifier) @name) @parameter)] (#set! is keywords))
((parameters (keyword_separator) . (_) @also) (#set! is named-only))
((parameters (_) @also (positional_separator)) (#set! is positional-only))

; Variables

((assignment left: (attribute object: (identifier) @_self attribute: (_) @name) type: (_)? @type right: (_)? @value) @binding
  (#eq? @_self "self") (#set! reach class))
(assignment left: (_) @pattern type: (_)? @type right: (_)? @value) @binding
((assignment left: (identifier) @_name) @also (#match? @_name "^_*[A-Z][A-Z0-9_]+$") (#set! is constant))
((assignment left: [(identifier) @_name (attribute attribute: (_) @_name)]) @also
  (#match? @_name "^_(.*[^_].?)?$") (#set! visibility private))
(assignment left: (attribute) @assignment @pattern)
(assignment
  left: (pattern_list
    (attribute object: (identifier) @_self attribute: (_) @name (#eq? @_self "self") (#set! reach class)) @binding))
(augmented_assignment left: (_) @pattern) @assignment
((named_expression name: (_) @name value: (_) @value) @binding (#set! reach function))
(for_statement left: (_) @pattern @binding right: (_) @value (#set! via "__iter__" "__next__"))
((for_in_clause left: (_) @pattern right: (_) @value) @binding (#set! via "__iter__" "__next__") (#set! is hoisted))
(with_item (as_pattern . (_) @value alias: (_) @pattern @binding (#set! via "__aenter__" "__enter__")))
(except_clause (as_pattern . (_) @type alias: (_) @pattern) @binding)
[(global_statement (identifier)* @name) (nonlocal_statement (identifier)* @name)] @nonlocal
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(return_statement (_) @value) @return

[(pattern_list (_)* @item) (tuple_pattern (_)* @item) (list_pattern (_)* @item)] @pattern.tuple
(as_pattern_target [(tuple (_)* @item) (list (_)* @item)] @pattern.tuple)
[(as_pattern_target (_) @of) (list_splat_pattern (_) @of)] @pattern.same

; `match` binds the plain names in a case.
(case_pattern (dotted_name . (identifier) @name .) @binding)
(case_pattern (as_pattern (case_pattern (class_pattern (dotted_name) @type))? (identifier) @name) @binding)
(keyword_pattern . (identifier) @ignore)
(keyword_pattern (dotted_name . (identifier) @name .) @binding)
(splat_pattern (identifier) @name) @binding

; Imports

(import_statement name: (dotted_name) @module @import)
(import_statement name: (dotted_name . (identifier) @module @alias @import))
(import_statement name: (aliased_import name: (_) @module alias: (_) @alias) @import)
(import_from_statement module_name: (_) @module name: (dotted_name) @name @import)
(import_from_statement module_name: (_) @module name: (aliased_import name: (_) @name alias: (_) @alias) @import)
(import_from_statement module_name: (_) @module (wildcard_import) @import (#set! is glob))
(import_from_statement) @import-group
(future_import_statement) @ignore
; Each name that `__all__` lists is declared as `__all__.name`, and `__all__.*` says that it has more than are written.
([(assignment left: (identifier) @_all right: [(list (string) @alias @import) (tuple (string) @alias @import)])
  (augmented_assignment left: (identifier) @_all right: [(list (string) @alias @import) (tuple (string) @alias @import)])]
  (#eq? @_all "__all__") (#set! prefix "__all__"))
([(assignment left: (identifier) @_all right: (_) @_names) (augmented_assignment left: (identifier) @_all right: (_) @_names)] @import
  (#eq? @_all "__all__") (#not-match? @_names "^[\\[(](\\s|,|#.*|\"\\w+\"|'\\w+')*[\\])]$") (#set! name "__all__.*"))
((attribute object: (identifier) @_all) @import (#eq? @_all "__all__") (#set! name "__all__.*"))
(if_statement condition: (_) @_test consequence: (_) @body @import-group
  (#match? @_test "^(\\w+\\.)?TYPE_CHECKING$") (#set! is type-only))
