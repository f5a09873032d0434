; ES modules and CommonJS.

([(import_statement "type") (export_statement "type" source: (_))] @import-group (#set! is type-only))
([(import_specifier "type") (export_specifier "type")] @also (#set! is type-only))
; The grammar lacks `export type *`, so a mend takes the word out of the tree.
((export_statement "*" source: (_)) @also (#match? @also "^export\\s+type\\b") (#set! is type-only))
((export_statement (namespace_export) @also) @_all (#match? @_all "^export\\s+type\\b") (#set! is type-only))

((import_statement . source: (_) @module) @import (#set! is hidden))
(import_statement (import_clause (identifier) @alias @import) source: (_) @module (#set! name "default"))
(import_statement (import_clause (namespace_import (identifier) @alias) @import) source: (_) @module)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias) @import)) source: (_) @module)
(import_require_clause (identifier) @alias source: (_) @module) @import

(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @alias) @import) source: (_) @module (#set! is outward))
(export_statement (namespace_export (_) @alias) @import source: (_) @module (#set! is outward))
(export_statement "*" source: (_) @module (#set! is outward glob)) @import
(export_statement (export_clause (export_specifier name: (_) @value alias: (_)? @alias) @import) !source (#set! is outward))
(export_statement "default" declaration: (_ name: (_) @value) (#set! name "default") (#set! is outward)) @import
(export_statement ["default" "="] . [(identifier) (member_expression) (call_expression) (new_expression) (object) (as_expression)] @value
  (#set! name "default") (#set! is outward)) @import

((variable_declarator name: (identifier) @alias value: (call_expression function: (identifier) @_require @item arguments: (arguments . (string) @module))) @import
  (#eq? @_require "require"))
((variable_declarator
   name: (identifier) @alias
   value: (member_expression object: (call_expression function: (identifier) @_require @item arguments: (arguments . (string) @module)) property: (_) @name)) @import
  (#eq? @_require "require"))
((variable_declarator
   name: (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)] @import)
   value: (call_expression function: (identifier) @_require @item arguments: (arguments . (string) @module)))
  (#eq? @_require "require"))
((variable_declarator name: (object_pattern) @pattern.value value: (call_expression function: (identifier) @_require)) (#eq? @_require "require"))
((call_expression function: (identifier) @_require @item arguments: (arguments . (string) @module)) @import (#eq? @_require "require"))
((call_expression function: (import) arguments: (arguments . (string) @module)) @import (#set! is deferred))

; A module that is loaded and handed on may have any of its exports used.

([(arrow_function body: (call_expression function: (import)) @also)
  (arrow_function body: (await_expression (call_expression function: (import)) @also))
  (return_statement (call_expression function: (import)) @also)
  (return_statement (await_expression (call_expression function: (import)) @also))
  (arguments (call_expression function: (import)) @also)
  (arguments (await_expression (call_expression function: (import)) @also))
  (array (call_expression function: (import)) @also)
  (pair value: (call_expression function: (import)) @also)]
  (#set! is rest))

; Paths that stand for many files. `src/languages/ecmascript/globs.rs` reads the prefixes.

((call_expression function: (import) arguments: (arguments . (template_string) @module)) @import
  (#not-match? @module "\\$\\{") (#set! is deferred))
((call_expression function: (identifier) @_require @item arguments: (arguments . (template_string) @module)) @import
  (#eq? @_require "require") (#not-match? @module "\\$\\{"))
((call_expression function: [(import) (identifier)] @_load arguments: (arguments . [(template_string) (binary_expression)] @module)) @import
  (#any-of? @_load "import" "require") (#match? @module "^[\"'`][.@~$#][^\"'`{]*/[^\"'`]*(\\$\\{|[\"']\\s*\\+)")
  (#set! prefix "computed:") (#set! is deferred rest optional))
((call_expression
   function: (member_expression) @_glob
   arguments: (arguments . [(string) @module @import (array (string) @module @import)] (object (pair key: (_) @_key value: (string) @name))) @item)
  (#match? @_glob "^import\\.meta\\.glob$") (#not-match? @module "^.!") (#eq? @_key "import") (#set! prefix "glob:") (#set! is rest))
((call_expression function: (member_expression) @_glob arguments: (arguments . [(string) @module @import (array (string) @module @import)]) @item)
  (#match? @_glob "^(import\\.meta\\.glob(Eager)?|Astro\\.glob)$") (#not-match? @module "^.!") (#set! prefix "glob:") (#set! is rest))
((call_expression function: (member_expression) @_glob arguments: (arguments . [(string) @also (array (string) @also)]) @_options)
  (#eq? @_glob "import.meta.glob") (#not-match? @_options "eager\"?\\s*:\\s*true") (#set! is deferred))
((call_expression function: (member_expression) @_context arguments: (arguments . (string) @module @import) @item)
  (#any-of? @_context "require.context" "import.meta.webpackContext") (#set! prefix "context:") (#set! is rest))

; Scripts that are named in order to be run apart, or stood in for.

((new_expression constructor: (identifier) @_url arguments: (arguments . (string) @module @import . (member_expression) @_base))
  (#eq? @_url "URL") (#eq? @_base "import.meta.url") (#match? @module "^[^:]*\\.[cm]?[jt]sx?(\\?.*)?.$") (#set! prefix "./") (#set! is deferred))
([(new_expression constructor: (_) @_start arguments: (arguments . (string) @module @import))
  (call_expression function: (_) @_start arguments: (arguments . (string) @module @import))]
  (#match? @_start "^((Shared)?Worker|importScripts|(\\w+\\.)?fork|require\\.resolve|import\\.meta\\.resolve)$")
  (#match? @module "^.\\.\\.?/.*\\.[cm]?[jt]sx?.$") (#set! is deferred))
([(new_expression constructor: (_) @_start arguments: (arguments . (call_expression arguments: (arguments . (identifier) @_here . (string) @module @import .))))
  (call_expression function: (_) @_start arguments: (arguments . (call_expression arguments: (arguments . (identifier) @_here . (string) @module @import .))))]
  (#match? @_start "^(Worker|(\\w+\\.)?fork)$") (#eq? @_here "__dirname") (#set! prefix "./") (#set! is deferred))
((call_expression function: (member_expression) @_actual arguments: (arguments . (string) @module)) @import
  (#any-of? @_actual "jest.requireActual" "vi.importActual") (#set! is deferred))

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
