; What a Nix file defines and imports.
;
; A file is one expression. The functions around its result open no scope here, so the names of the outer `let` are the
; file's own, and the attributes of the result are what importers see.

(comment) @comment

(source_code
  [(function_expression) (attrset_expression) (rec_attrset_expression)] @expr.unknown)
(source_code
  (_ body: [(function_expression) (attrset_expression) (rec_attrset_expression)] @expr.unknown))
(source_code
  (_ body: (_ body: [(attrset_expression) (rec_attrset_expression)] @expr.unknown)))
(source_code
  (_ body: (_ body: (_ body: [(attrset_expression) (rec_attrset_expression)] @expr.unknown))))

((source_code
   [(attrset_expression (binding_set (binding) @also))
    (_ body: [(attrset_expression (binding_set (binding) @also))
              (_ body: [(attrset_expression (binding_set (binding) @also)) (_ body: (attrset_expression (binding_set (binding) @also)))])])])
  (#set! is outward) (#set! visibility public))
((source_code
   [(attrset_expression (binding_set (_ attrs: (_ (identifier) @value @import))))
    (_ body: [(attrset_expression (binding_set (_ attrs: (_ (identifier) @value @import))))
              (_ body: [(attrset_expression (binding_set (_ attrs: (_ (identifier) @value @import))))
                        (_ body: (attrset_expression (binding_set (_ attrs: (_ (identifier) @value @import)))))])])])
  (#set! is outward))
(rec_attrset_expression (binding_set (binding) @also) (#set! visibility public))

; Imports

((apply_expression function: (_) @_import argument: [(path_expression) (spath_expression)] @module) @import @expr.module
  (#match? @_import "^([\\w.]+\\.)?(import|callPackages?)$"))
((binding attrpath: (_) @_key expression: (list_expression (path_expression) @module @import)) (#any-of? @_key "imports" "modules"))

; Definitions

(binding attrpath: (_) @name expression: (function_expression) @value) @definition.function
((binding attrpath: (_) @name expression: (_) @value) @binding (#set! is hoisted))
[(function_expression universal: (_) @name @parameter) (formal name: (_) @name) @parameter]
(inherit_from expression: (_) @of attrs: (_ (identifier) @expr.member))
(inherit attrs: (_ (identifier) @expr.name))
(let_expression (binding_set (inherit_from attrs: (_ (identifier) @name @value @binding (#set! is hoisted)))))
(binding expression: (let_expression) @scope)
