; The blocks of an HCL file, under the names by which Terraform's expressions know them.

(comment) @comment

((block . (identifier) @_kind . (string_lit (template_literal) @name) (body)? @body) @definition.variable
  (#eq? @_kind "variable") (#set! prefix "var"))
((block . (identifier) @_kind (body (attribute . (identifier) @name) @definition.variable)) (#eq? @_kind "locals") (#set! prefix "local"))
((block . (identifier) @prefix . (string_lit (template_literal) @name) (body)? @body) @definition.constant
  (#eq? @prefix "output") (#set! is entry))
((block . (identifier) @prefix . (string_lit (template_literal) @name)
        (body (attribute (identifier) @_key (expression (literal_value (string_lit) @value)))) @body) @definition.variable
  (#eq? @prefix "module") (#eq? @_key "source") (#set! is entry))
((block . (identifier) @_kind (body (attribute (identifier) @_key (expression (literal_value (string_lit) @module @expr.module @import)))))
  (#eq? @_kind "module") (#eq? @_key "source"))
((block . (identifier) @_kind . (string_lit (template_literal) @prefix) . (string_lit (template_literal) @name) (body)? @body) @definition.struct
  (#eq? @_kind "resource") (#set! is entry))
(config_file
  (body (block . (identifier) @prefix . (string_lit (template_literal) @prefix) . (string_lit (template_literal) @name) (body)? @body) @definition.struct))
(config_file (body (block . (identifier) @prefix . (string_lit (template_literal) @name) (body)? @body) @definition.struct (#set! is entry)))
((block (body (attribute (identifier) @_key (expression (literal_value (string_lit (template_literal) @doc)))))) @also (#eq? @_key "description"))

; Only the dotted names that can mean a block are uses. A resource's type always has a `_`.

((_ (variable_expr) @_root @prefix . (get_attr (identifier) @prefix) . (get_attr (identifier) @name) @expr.name) (#eq? @_root "data"))
((_ (variable_expr) @prefix . (get_attr (identifier) @name) @expr.name) (#any-of? @prefix "var" "local" "module"))
((_ (variable_expr) @prefix . (get_attr (identifier) @name) @expr.name) (#match? @prefix "_") (#not-any-of? @name "key" "value"))
((_ (variable_expr) @_root . (get_attr) @of . (index)? . (get_attr (identifier) @name) @expr.member) (#eq? @_root "module") (#set! prefix "output"))
(function_call . (identifier) @name) @expr.call
