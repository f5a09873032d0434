; ES modules and CommonJS.

([(import_statement "type") (export_statement "type" source: (_))] @import-group (#set! is type-only))
([(import_specifier "type") (export_specifier "type")] @also (#set! is type-only))

(import_statement . source: (_) @module) @import
(import_statement (import_clause (identifier) @alias @import) source: (_) @module (#set! name "default"))
(import_statement (import_clause (namespace_import (identifier) @alias) @import) source: (_) @module)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias) @import)) source: (_) @module)
(import_require_clause (identifier) @alias source: (_) @module) @import

(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @alias) @import) source: (_) @module (#set! is outward))
(export_statement (namespace_export (_) @alias) @import source: (_) @module (#set! is outward))
(export_statement "*" source: (_) @module (#set! is outward glob)) @import
(export_statement (export_clause (export_specifier name: (_) @value alias: (_)? @alias) @import) !source (#set! is outward))
(export_statement "default" declaration: (_ name: (_) @value) (#set! name "default") (#set! is outward)) @import
(export_statement ["default" "="] . [(identifier) (member_expression) (call_expression) (new_expression) (object)] @value
  (#set! name "default") (#set! is outward)) @import

((variable_declarator name: (identifier) @alias value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module))) @import
  (#eq? @_require "require"))
((variable_declarator
   name: (identifier) @alias
   value: (member_expression object: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module)) property: (_) @name)) @import
  (#eq? @_require "require"))
((variable_declarator
   name: (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)] @import)
   value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module)))
  (#eq? @_require "require"))
((variable_declarator name: (object_pattern) @pattern.value value: (call_expression function: (identifier) @_require)) (#eq? @_require "require"))
((call_expression function: (identifier) @_require arguments: (arguments . (string) @module)) @import @expr.module (#eq? @_require "require"))
((call_expression function: (import) arguments: (arguments . (string) @module)) @import @expr.module (#set! is deferred))

((assignment_expression
   left: (_) @_exports
   right: (object [(shorthand_property_identifier) @value (pair key: (_) @alias value: (identifier) @value)] @import))
  (#eq? @_exports "module.exports") (#set! is outward))
((assignment_expression left: (member_expression) @_exports @ignore right: (_) @value) @import
  (#eq? @_exports "module.exports") (#set! name "default") (#set! is outward))
((assignment_expression
   left: (member_expression object: (_) @_exports property: (_) @alias)
   right: [(identifier) (member_expression) (call_expression) (new_expression) (object) (class)] @value) @import
  (#any-of? @_exports "exports" "module.exports") (#set! is outward))
((assignment_expression left: (member_expression object: (_) @_exports) @ignore) (#any-of? @_exports "exports" "module.exports"))
