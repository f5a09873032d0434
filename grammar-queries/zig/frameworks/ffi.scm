; when: \b(extern|export)\b|@cImport
; Functions with C's linkage: those that Zig declares, imports from a header, or exports.

((function_declaration "extern" name: (_) @key !body) @requests (#set! channel ffi) (#set! is alias))
((builtin_function (builtin_identifier) @_import) @requests (#eq? @_import "@cImport") (#set! channel ffi) (#set! is alias))
((function_declaration "export" name: (_) @key) @provides (#set! channel ffi))
