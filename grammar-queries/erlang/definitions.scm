; What an Erlang file defines and imports.

(comment) @comment
(spec) @comment @ignore
(fun_decl clause: (function_clause name: (atom) @name args: (expr_args (_)* @item) body: (_) @body)) @definition.function
((fun_decl clause: (function_clause name: (_) @_name)) @also (#match? @_name "_test_?$") (#set! is test entry))
((fun_decl clause: (function_clause name: (_) @_name)) @also (#eq? @_name "main") (#set! is entry))
((pp_define lhs: (macro_lhs name: (_) @name) replacement: (_)? @body) @definition.macro (#set! visibility public))
((record_decl name: (_) @name) @definition.struct (#set! visibility public))
(record_decl fields: (record_field name: (_) @name) @binding)
[(type_alias name: (type_name name: (_) @name)) (opaque name: (type_name name: (_) @name))] @definition.type
[(type_alias ty: (_) @ignore) (opaque ty: (_) @ignore) (field_type) @ignore (callback) @ignore]

(export_attribute funs: (fa fun: (atom) @value @expr.name arity: (_ value: (_) @item)) @import (#set! is outward) (#set! want method))
(export_type_attribute types: (fa fun: (atom) @value @expr.name) @import (#set! is outward) (#set! want type))
((source_file (compile_options_attribute options: (_) @_options) (fun_decl) @also) (#match? @_options "export_all") (#set! visibility public) (#set! is entry))
(import_attribute module: (_) @module funs: (fa fun: (_) @name) @import)
([(pp_include file: (string) @module) (pp_include_lib file: (string) @module)] @import (#set! is glob))
(behaviour_attribute name: (_) @module) @import
[(remote_module module: (atom) @module) (module name: (atom) @module)] @import @expr.module

; Variables hold no functions that could be followed, so only their number matters.
(function_clause args: (expr_args (_) @parameter))
