; What a Ruby file defines and requires.

(comment) @comment
((comment) @annotation (#match? @annotation "^# *@"))
(module name: (_) @name . (_)? @body) @definition.module
(class name: (_) @name body: (_)? @body) @definition.class
; A mixin's methods hide inherited ones, so it comes first.
([(class body: (_ (call !receiver method: (_) @_mix arguments: (_ [(constant) (scope_resolution)]* @interface))))
  (module body: (_ (call !receiver method: (_) @_mix arguments: (_ [(constant) (scope_resolution)]* @interface))))] @also
  (#any-of? @_mix "include" "prepend" "extend"))
; By custom, a class that includes a module is extended with the `ClassMethods` in it.
((module body: (_ (module name: (constant) @_inner @interface))) @also (#eq? @_inner "ClassMethods"))
(class superclass: (_ (_) @base)) @also
; These add to a class of the language, which is in use wherever its values are.
((program [(class name: (_) @_name !superclass) (module name: (_) @_name)] @also)
  (#any-of? @_name "Array" "BasicObject" "Class" "Comparable" "Date" "DateTime" "Delegator" "Dir" "Enumerable" "Exception" "FalseClass" "File" "Float" "Hash"
    "IO" "Integer" "Kernel" "Module" "NilClass" "Numeric" "Object" "Pathname" "Proc" "Range" "Regexp" "Set" "String" "Symbol" "Time" "TrueClass")
  (#set! is hook))

(method name: (_) @name body: (_)? @body) @definition.function
((singleton_method name: (_) @name body: (_)? @body) @definition.function (#set! is static))
; One that is put on a single object replaces a method of its class.
((singleton_method object: [(identifier) (instance_variable)]) @also (#set! is hook))
[(method body: (body_statement (_) @value .)) (singleton_method body: (body_statement (_) @value .))] @also
(singleton_class body: (_ (method) @also (#set! is static)))
((method name: (_) @_name) @also (#eq? @_name "initialize") (#set! is constructor))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @definition.function)
  (#any-of? @_macro "attr_reader" "attr") (#set! returns "@{}"))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @definition.function)
  (#eq? @_macro "attr_accessor") (#set! returns "@{}") (#set! synonym "{}="))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @definition.function)
  (#eq? @_macro "attr_writer") (#set! spelled "{}="))
(call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name . (simple_symbol) @value @expr.name)
  (#eq? @_macro "alias_method") (#set! is alias)) @definition.function
(call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name)
  (#any-of? @_macro "define_method" "scope" "has_many" "has_one" "belongs_to")) @definition.function
((alias name: (_) @name alias: (_) @value) @definition.function (#set! is alias))
(alias alias: [(simple_symbol) (operator) (setter)] @expr.name)
([(class body: (_ (identifier) @_word @label)) (module body: (_ (identifier) @_word @label))] (#any-of? @_word "private" "protected" "public"))
((singleton_class body: (_ (identifier) @_word (method) @also)) (#eq? @_word "private") (#set! visibility private))

[(method_parameters (identifier) @name @parameter) (block_parameters (identifier) @name @parameter) (lambda_parameters (identifier) @name @parameter)]
[(optional_parameter name: (_) @name value: (_) @value) (keyword_parameter name: (_) @name value: (_)? @value)] @parameter
((splat_parameter name: (_)? @name) @parameter (#set! is rest))
([(hash_splat_parameter name: (_)? @name) (block_parameter name: (_)? @name)] @parameter (#set! is keywords))
(block_parameters (destructured_parameter) @pattern @parameter)

([(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value)
  (operator_assignment left: [(instance_variable) (class_variable)] @name right: (_) @value)] @binding
  (#set! reach class) (#set! visibility private))
((assignment left: (constant) @name right: (_) @value) @binding (#set! is constant))
([(assignment left: [(identifier) (left_assignment_list)] @pattern right: (_) @value)
  (operator_assignment left: (identifier) @pattern "||=" right: (_) @value)] @binding
  (#set! is file-local))
(for pattern: (_) @pattern @binding (#set! is file-local))
(rescue exceptions: (_ . (_) @type)? variable: (_ (identifier) @name) @binding)
(return (_ . (_) @value)) @return
(identifier) @pattern.name
[(left_assignment_list (_)* @item) (destructured_parameter (_)* @item) (destructured_left_assignment (_)* @item)] @pattern.tuple
(rest_assignment (_) @of) @pattern.same

((call !receiver method: (_) @_require arguments: (_ . (string . (string_content) @module .))) @import
  (#eq? @_require "require_relative") (#set! prefix "./"))
((call !receiver method: (_) @_require arguments: (_ (string . (string_content) @module .) .)) @import
  (#any-of? @_require "require" "autoload"))
(program (call !receiver method: (_) @_include arguments: (_ . (constant) @value .) (#eq? @_include "include") (#set! is glob global)) @import)
